"""Opening scenes, and splitting, moving and reuniting the party."""

from dataclasses import replace

from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.runner import action
from engine.play.shared import naming
from engine.play.shared.suggestions import Choices
from engine.play.shared.table import Table
from engine.records.events import SceneJoined, SceneOpened
from engine.records.rows import Character, FreeEffect, Presence, Scene
from engine.rules.names import Choice, name_key, pick, suggest
from engine.rules.refusals import BadInput, NotNow

_LISTED = 25


@action
def next_scene(
    table: Table, title: str | None, who: str | None = None, join: str | None = None
) -> Receipt[SceneOpened | SceneJoined]:
    """For those named, or else for whoever is in the scene that lives here. They can `join` one instead."""
    table.require_gm("open a scene")
    if not join:
        return _open(table, title, who)
    if title or not who:
        raise BadInput("To move someone to a scene that exists, say who goes, and leave the title empty.")
    return _join(table, who, join)


def _open(table: Table, title: str | None, who: str | None) -> Receipt[SceneOpened]:
    where, ledger = table.require_scenes(), table.ledger
    session, old, was_split = where.session, where.here, where.split
    named = _named(table, who) if who and name_key(who) else []
    going = named or table.in_scene(old)
    apart = len(going) < len(table.party)
    number = ledger.find(Scene, newest=1, session=session.number)[0].number + 1
    words, home = table.any_words(title, "title", limits.TITLE), table.caller.channel_id if apart else None
    scene = ledger.add(Scene(session.number, number, words, home))
    if not named and old == where.main:
        ledger.update(replace(session, scene=number))
    _move(table, going, scene)
    group = tuple(character.who for character in going) if apart or was_split else ()
    return table.record(SceneOpened(number, words, group, apart, bool(named and group)), scene=scene)


def _join(table: Table, who: str, scene_name: str) -> Receipt[SceneJoined]:
    """To any scene of this session. Its free Effect is as they left it."""
    where = table.require_scenes()
    scene, named = pick(scene_name, choices(table), "scene in this session"), _named(table, who)
    going = [character for character in named if where.number_of(character.seat_id) != scene.number]
    if not going:
        raise NotNow("{} already in scene {}.", f"{named[0].name} is" if len(named) == 1 else "They are", scene.number)
    if scene.channel_id is None and scene != where.main:
        scene = table.ledger.update(replace(scene, channel_id=table.caller.channel_id))
    _move(table, going, scene)
    spent = {row.seat_id for row in table.ledger.find(FreeEffect, session=scene.session, scene=scene.number)}
    used = (character.who for character in going if character.seat_id in spent)
    event = SceneJoined(scene.number, scene.title, tuple(character.who for character in going), tuple(used))
    return table.record(event, scene=scene)


def choices(table: Table) -> list[Choice[Scene]]:
    """This session's scenes: the running ones, and then the latest."""
    where = table.scenes
    if where is None:
        return []
    latest = sorted(table.ledger.find(Scene, _LISTED, session=where.session.number), key=lambda scene: -scene.number)
    found = []
    for scene in dict.fromkeys([*where.running, *latest]):
        name = f"Scene {scene.number}"
        group = ", ".join(character.name for character in table.in_scene(scene)) or "over"
        label = f"{name}: {scene.title} ({group})" if scene.title else f"{name} ({group})"
        found.append(Choice(scene, str(scene.title or name), naming.shorten(label), str(scene.number)))
    return found[:_LISTED]


def _named(table: Table, who: str) -> list[Character]:
    """A player goes as a whole, whichever of their characters is named."""
    return list({one.seat_id: one for one in naming.several(table, who, party=table.party)}.values())


def _move(table: Table, going: list[Character], scene: Scene) -> None:
    where, ledger, seat_ids = table.require_scenes(), table.ledger, {character.seat_id for character in going}
    session, away = where.session, where.away
    if all(other.seat_id in seat_ids or where.number_of(other.seat_id) == scene.number for other in table.party):
        # Together, so this is the main scene.
        seat_ids = set(away)
        if session.scene != scene.number:
            session = ledger.update(replace(session, scene=scene.number))
    elif where.main.channel_id is None:
        ledger.update(replace(where.main, channel_id=table.caller.parent_id or table.caller.channel_id))
    for seat_id in sorted(seat_ids):
        if scene.number != session.scene:
            (ledger.update if seat_id in away else ledger.add)(Presence(session.number, seat_id, scene.number))
        elif seat_id in away:
            ledger.remove(away[seat_id])


def scene_names(table: Table, typed: str, _: str | None) -> Choices:
    return suggest(typed, choices(table))
