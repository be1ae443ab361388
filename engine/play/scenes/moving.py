"""Opening scenes, and splitting, moving and reuniting the party."""

from dataclasses import replace

from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.runner import action
from engine.play.shared import naming
from engine.play.shared.questions import AskFirst, ask
from engine.play.shared.suggestions import Choices
from engine.play.shared.table import Table
from engine.records.base import Who
from engine.records.events import SceneJoined, SceneOpened, SceneRehomed
from engine.records.rows import Character, FreeEffect, LeftBehind, Scene
from engine.rules.names import Choice, name_key, pick, suggest
from engine.rules.refusals import BadInput, NotNow

_NO_SCENE_HERE = (
    "The party is split, and no scene is played here. Say `who` goes to the new scene, "
    "or bring a running one here with `/scene` and `join` alone."
)


@action
def next_scene(
    table: Table, title: str | None, who: str | None = None, join: str | None = None
) -> Receipt[SceneOpened | SceneJoined | SceneRehomed]:
    """Open a scene for `who`, or else for whoever is in the scene that is played here.

    With `join`, they go to a scene that exists instead. `join` alone makes this channel that scene's home.
    """
    table.require_gm("open a scene")
    who = who if who and name_key(who) else None
    if not join:
        return _open(table, title, who)
    if title:
        raise BadInput("To move someone to a scene that exists, say who goes, and leave the title empty.")
    table.require_session()
    scene = pick(join, choices(table), "scene in this session")
    return _join(table, who, scene) if who else _rehome(table, scene)


def _open(table: Table, title: str | None, who: str | None) -> Receipt[SceneOpened]:
    where, ledger = table.require_scenes(), table.ledger
    was_split = where.split
    previous = None if who else _scene_to_advance(table)
    named, switched = _bring_into_play(table, who) if who else ([], ())
    going = table.in_scene(previous) if previous else named
    apart = len(going) < len(table.party)
    # A group's next scene is played where its last one was, wherever the GM types.
    home = previous.channel_id if previous else table.caller.channel_id
    scene = Scene(
        session=where.session.number,
        number=ledger.find(Scene, newest=1, session=where.session.number)[0].number + 1,
        title=table.any_words(title, "title", limits.TITLE),
        channel_id=home if apart else None,
    )
    _move(table, going, ledger.add(scene), previous)
    group = tuple(character.who for character in going) if apart or was_split else ()
    event = SceneOpened(
        number=scene.number,
        title=scene.title,
        group=group,
        apart=apart,
        summoned=bool(named and group),
        switched=switched,
    )
    return table.record(event, scene=scene)


def _scene_to_advance(table: Table) -> Scene:
    """The scene that is played here. Elsewhere it is the main one, unless that is empty or another could be meant."""
    where = table.require_scenes()
    homeless = any(scene.channel_id is None and scene != where.main for scene in where.running)
    if where.here not in where.running or (homeless and where.here.channel_id != table.caller.channel_id):
        raise NotNow(_NO_SCENE_HERE)
    return where.here


def _join(table: Table, who: str, scene: Scene) -> Receipt[SceneJoined]:
    """Move players to any scene of this session. Its free Effect is as they left it."""
    where = table.require_scenes()
    named, switched = _bring_into_play(table, who)
    going = [character for character in named if where.number_of(character.seat_id) != scene.number]
    if not going:
        raise NotNow("{} already in scene {}.", f"{named[0].name} is" if len(named) == 1 else "They are", scene.number)
    if scene.channel_id is None and scene != where.main:
        scene = table.ledger.update(replace(scene, channel_id=table.caller.channel_id))
    _move(table, going, scene)
    spent = {row.seat_id for row in table.ledger.find(FreeEffect, session=scene.session, scene=scene.number)}
    event = SceneJoined(
        number=scene.number,
        title=scene.title,
        group=tuple(character.who for character in going),
        used=tuple(character.who for character in going if character.seat_id in spent),
        switched=switched,
    )
    return table.record(event, scene=scene)


def _rehome(table: Table, scene: Scene) -> Receipt[SceneRehomed]:
    where, channel_id = table.require_scenes(), table.caller.channel_id
    if not where.split or scene not in where.running or scene.channel_id == channel_id:
        raise BadInput("To move someone to scene {}, say who goes.", scene.number)
    if scene.channel_id:
        # The GM may have meant to send someone there, and left out who.
        question = "You named nobody to go to scene {}. Is it to be played in this channel from now on?"
        ask(table.caller, AskFirst(question, scene.number, answers={"Play it here": {}}))
    scene = table.ledger.update(replace(scene, channel_id=channel_id))
    return table.record(SceneRehomed(number=scene.number, title=scene.title, channel_id=channel_id), scene=scene)


def _bring_into_play(table: Table, who: str) -> tuple[list[Character], tuple[Who, ...]]:
    """The named characters, one for each player, and those of them to whom this has switched their player."""
    party, ledger = table.party, table.ledger
    by_seat: dict[str, Character] = {}
    for character in naming.several(table, who, party=party):
        if character.seat_id not in by_seat or character in party:
            by_seat[character.seat_id] = character
    switched = [character for character in by_seat.values() if character not in party]
    for character in switched:
        ledger.update(replace(table.player(character), active_id=character.id))
        if left := ledger.get(LeftBehind, table.require_session().number, character.id):
            ledger.remove(left)
    return list(by_seat.values()), tuple(character.who for character in switched)


def _move(table: Table, going: list[Character], scene: Scene, previous: Scene | None = None) -> None:
    """Put these players in `scene`. It takes the place of the `previous` one, if there is one."""
    where, ledger = table.require_scenes(), table.ledger
    places = where.places | {character.seat_id: scene.number for character in going}
    together = set(places.values()) <= {scene.number}
    main = scene if together or previous == where.main else where.main
    if together:
        places = dict.fromkeys([*places, *where.away], scene.number)
    elif main.channel_id is None:
        ledger.update(replace(main, channel_id=table.caller.parent_id or table.caller.channel_id))
    if where.session.scene != main.number:
        ledger.update(replace(where.session, scene=main.number))
        where = table.require_scenes()
    for seat_id, number in sorted(places.items()):
        where.put(seat_id, number)
    for left in ledger.find(LeftBehind, session=scene.session):
        if together:
            ledger.remove(left)
        elif previous and left.scene == previous.number:
            ledger.update(replace(left, scene=scene.number))


def choices(table: Table) -> list[Choice[Scene]]:
    """This session's scenes: the running ones, and then the rest from the latest back."""
    where = table.scenes
    if where is None:
        return []
    latest = sorted(table.ledger.find(Scene, session=where.session.number), key=lambda scene: -scene.number)
    groups = {scene: ", ".join(character.name for character in table.in_scene(scene)) for scene in where.running}
    found = []
    for scene in dict.fromkeys([*groups, *latest]):
        name, group = f"Scene {scene.number}", groups.get(scene) or "over"
        label = f"{name}: {scene.title} ({group})" if scene.title else f"{name} ({group})"
        found.append(Choice(scene, str(scene.title or name), naming.shorten(label), str(scene.number)))
    return found


def scene_names(table: Table, typed: str, _: str | None) -> Choices:
    return suggest(typed, choices(table))
