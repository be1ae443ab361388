"""What reaches back over a game's history: undo, export and import, erasure."""

import re
from dataclasses import is_dataclass, replace
from pathlib import Path

from engine.play import characters, games, privacy
from engine.play.games import transfer
from engine.play.history import undo
from engine.play.uploads import Upload
from engine.records.conflicts import Conflict
from engine.records.events import Undo
from engine.records.rows import Channel, Character, Scene, Seat
from engine.store.tables import metadata
from tests.campaign import checks, moves
from tests.campaign.moves import move
from tests.campaign.world import THREADS, caller, marker, person

NEVER_UNDONE = {"reveal_effect", "reveal_note", "reveal_npc", "reveal_plot", "read"}
# Once totals show, only the GM may take these back.
LOCKING = {"approach", "join"}


def upload(data):
    async def download():
        return data

    return Upload(len(data), download)


@move("link", "unlink", weight=0.3)
def channel(w, what):
    user, allowed = w.gm()
    if what == "link":
        game_id = w.call(user, games.overview()).id
        w.attempt(user, allowed, games.link(f"id:{game_id}", False), lambda m: 0, channel=10_000 + w.step)
    else:
        spare = w.pick(row.id for row in w.rows(Channel) if row.id != w.channel)
        w.attempt(user, allowed, games.unlink(), lambda m: 0, channel=spare)


def _standing(w):
    """A private note stands in nobody's way."""
    return [deed for deed in w.deeds if not (deed.undone or deed.action.private) and deed.name != "read"]


def _obstacle(w, user, deed):
    """Why the undo must be refused. Whether a later action stands in its way is left to the replay."""
    later = [one for one in _standing(w) if one.action.number > deed.action.number]
    left = w.model.running and deed.action.scene != w.model.scene_of(user)
    if deed.undone or deed.sealed or deed.name in NEVER_UNDONE:
        return "it can't be undone"
    if deed.action.private and deed.user != user:
        return "not theirs to know of"
    if user not in w.model.gms and (deed.user != user or deed.as_gm or left):
        return "not theirs to undo"
    if later and any(one.name.startswith("session") for one in (deed, *later)):
        return "too late"
    if deed.name.startswith("scene") and any(
        one.name.startswith("scene") or one.action.scene == deed.action.scene for one in later
    ):
        return "the scene has begun"
    return None


def take_back(w, user, deed, *, by_button=True, thread=None):
    w.doing = f"undo of action {deed.action.number}, {deed.name}"
    last, newest = _standing(w)[-1:] == [deed], w.game.actions[-1].id == deed.action.id
    sure = last and (user in w.model.gms or deed.name not in LOCKING)
    use_case = undo.undo(deed.action.id if by_button else None)
    result = w.submit(user, use_case, _obstacle(w, user, deed), sure, channel=thread)
    if result is None:
        return
    assert result.original.action.id == deed.action.id
    deed.undone = True
    for other, was_away in deed.away_before.items():
        w.away = w.away | {other} if was_away else w.away - {other}
    w.tally[f"undo {deed.name}"] += 1
    w.tally["undo out of order"] += not last
    w.replay()
    if newest:
        # What was entered for a resolve outlasts its undoing.
        kept = Conflict if deed.name in ("resolve", "resolve_secret_conflict") else ()
        now, before = (
            [row for row in _in_play(rows) if not isinstance(row, kept)] for rows in (w.game.rows, deed.rows_before)
        )
        assert now == before


def _in_play(rows):
    """An empty seat is no part in the game, so undo leaves it. Nor does it restore a nudge, or who was away."""
    seated = [row for row in rows if not isinstance(row, Seat) or row.gm or row.active_id]
    unlogged = {Seat: {"away": False}, Conflict: {"nudged_at": None}}
    return [replace(row, **unlogged[type(row)]) if type(row) in unlogged else row for row in seated]


def undo_any_receipt(w):
    deed = w.pick(w.deeds[-w.pick([5, 15, 40]) : -1], lambda deed: not (deed.undone or deed.sealed))
    take_back(w, w.pick(w.users, lambda user: user == deed.user or user in w.model.gms), deed)


def undo_command(w):
    user = w.pick(w.users)
    own = [deed for deed in _standing(w) if user in w.model.gms or (deed.user == user and not deed.action.secret)]
    own += [deed for deed in w.deeds if deed.action.private and deed.user == user and not deed.undone]
    model, thread = w.model, w.pick([None, *THREADS])
    if user in model.gms and model.split and model.scene_in(thread) in model.running_scenes():
        here = [(model.session, scene) for scene in model.scenes_in(thread)]
        typed_here = [deed for deed in own if (deed.user, deed.channel) == (user, thread or w.channel)]
        own = typed_here + [deed for deed in own if (deed.action.session, deed.action.scene) in here]
    # The command would take back a retyped sheet, which is no deed.
    own = [deed for deed in own if deed.action.number > w.retyped_at]
    take_back(w, user, w.pick(sorted(own, key=lambda deed: deed.action.number)[-1:]), by_button=False, thread=thread)


def _pair_ids(old, new, renamed):
    """Walk two records in step. They may differ only in ids, each always renamed the same way."""
    assert type(old) is type(new)
    if is_dataclass(old):
        for name in getattr(type(old), "__match_args__", ()):
            _pair_ids(getattr(old, name), getattr(new, name), renamed)
    elif isinstance(old, tuple):
        for pair in zip(old, new, strict=True):
            _pair_ids(*pair, renamed)
    elif old != new:
        assert len(old) == len(new) == 12
        assert renamed.setdefault(old, new) == new


def _ids(rows):
    return [row.id for row in rows if isinstance(getattr(row, "id", None), str)]


def move_house(w):
    """Export, import into another server, and play on there."""
    user, there, old = w.pick(sorted(w.model.gms)), 1_000 + w.step, w.game
    w.story.append(f"{w.step}: {user} exports and imports")
    export = w.call(user, transfer.export(w.pick([2**23, 2**23, 60_000])))
    w.guild, w.in_private_thread = w.guild + 1, set()
    w.call(user, transfer.restore(upload(export.data), False), there)
    assert w.read() == old
    w.channel, w.game = there, w.read(there)
    seat_id = next(row.id for row in old.rows if isinstance(row, Seat) and row.user_id == person(user).user_id)
    known = [action for action in old.actions if not action.private or action.seat_id == seat_id]
    history = tuple(replace(action, undo=Undo.NEVER) if action.undo is Undo.POSSIBLE else action for action in known)
    # No thread comes along, and a split party's main scene is played in the new channel.
    model = w.model
    model.homes = {model.main: None} if model.split and model.main in model.running_scenes() else {}
    homes = {(model.session, number): there for number in model.homes}
    rows = [replace(row, channel_id=homes.get(row.key)) if isinstance(row, Scene) else row for row in old.rows]
    rows = [replace(row, away=False) if getattr(row, "id", None) == seat_id else row for row in rows]
    renamed = _same_game(rows, history, w.game)
    w.ids = {key: renamed.get(found, found) for key, found in w.ids.items()}
    w.deeds = [deed for deed in w.deeds if deed.action.id in renamed]
    for deed in w.deeds:
        deed.action = replace(deed.action, id=renamed[deed.action.id])
    w.seal()
    w.tally["import"] += 1
    w.run(checks.can_be_shown(w.runner, caller(user, there)))


def _same_game(rows, history, copy):
    renamed = {}
    _pair_ids(history, copy.actions[:-1], renamed)
    old, new = ([row for row in some if not isinstance(row, Channel)] for some in (rows, copy.rows))
    # Rows made by one action are ordered by their random ids, so those are paired by their contents.
    for kind in dict.fromkeys(map(type, old)):
        left = [row for row in new if type(row) is kind]
        for row in (row for row in old if type(row) is kind):
            left.remove(next(other for other in left if _twins(row, other, renamed)))
        assert not left
    assert len(old) == len(new)
    assert len(set(renamed.values())) == len(renamed)
    assert set(_ids((*old, *history))) <= renamed.keys()
    assert not renamed.keys() & set(re.findall("[0-9a-f]{12}", repr(copy)))
    return renamed


def _twins(old, new, renamed):
    trial = dict(renamed)
    try:
        _pair_ids(old, new, trial)
    except (AssertionError, ValueError, TypeError):
        return False
    renamed.update(trial)
    return True


def _everything_stored(w):
    def dump(connection):
        return repr([connection.execute(table.select()).all() for table in metadata.sorted_tables]).encode()

    path = w.database.path
    files = Path(path).parent.glob(f"{Path(path).name}*") if path else []
    return w.run(w.database.read(dump)) + b"".join(file.read_bytes() for file in files)


def _retype_sheets(w):
    """What the leaver typed on another's sheet is blanked, and the moves go by those names. Its player mends it."""
    for key, hero in w.model.cast.items():
        if not (hero.npc or hero.gone) and not w.row(Character, key).sheet.core_values[1].name.startswith("Hope"):
            text, tech, import_ = moves.sheet(w, key, hero.owner)
            w.retyped_at = w.call(hero.owner, characters.edit(w.named(Character, key), text)).receipt.action.number
            w.model.edit(key, tech=tech, import_=import_)
    w.game = w.read()


def erase(w):
    """One person leaves for good, and a newcomer takes their place."""
    seats = {w.user_of(seat): seat for seat in w.rows(Seat) if seat.user_id}
    user = w.pick(sorted(seats) if len(seats) > 1 else [])
    w.story.append(f"{w.step}: {user} erases")
    user_id = person(user).user_id
    traces = [marker(user).encode(), str(user_id).encode(), user_id.to_bytes(8)]
    assert all(trace in _everything_stored(w) for trace in traces[:2])
    w.ids[Seat, user] = seats[user].id
    w.call(user, privacy.erase())
    stored = _everything_stored(w)
    assert not [stored[max(0, at - 200) : at + 50] for trace in traces if (at := stored.find(trace)) >= 0]
    w.game = w.read()
    heirs = {w.user_of(seat) for seat in w.rows(Seat) if seat.gm} if w.model.gms == {user} else set()
    assert len(heirs) == (w.model.gms == {user})
    w.model.erase(user, heirs)
    w.away.discard(user)
    w.users = [*(other for other in w.users if other != user), max(w.users) + 1]
    _retype_sheets(w)
    w.seal()
    w.tally["erasure"] += 1
    w.run(checks.can_be_shown(w.runner, caller(w.users[0], w.channel)))
