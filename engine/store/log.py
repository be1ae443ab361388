"""Writing and reading a game's actions."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Select,
    and_,
    bindparam,
    func,
    insert,
    select,
    true,
)

from engine.records.actions import Action
from engine.records.base import Row, Who, adapter, field_names, once, parts
from engine.records.events import EVENTS, EffectAdded, EffectChanged, EffectsCleared, Event, Undo
from engine.records.rows import Scene, Session
from engine.records.secrecy import Reader
from engine.store import searching, terms
from engine.store.ledger import Ledger, RowChange
from engine.store.searching import PageKind
from engine.store.secrecy import known_actions, without_seat
from engine.store.tables import TABLES, action

_KINDS = {table.name: kind for kind, table in TABLES.items()}
_PLAIN = [name for name in field_names(Action) if name != "event"]
_undoing = action.alias("undoing")
_UNDOER = select(_undoing.c.undoes).where(_undoing.c.game_id == action.c.game_id, _undoing.c.undoes == action.c.id)
# Not EXISTS: as a column, PostgreSQL may answer that by hashing every game's actions.
_UNDONE = _UNDOER.scalar_subquery().is_not(None)
_COLUMNS = [*(action.c[name] for name in _PLAIN), action.c.kind, action.c.event, _UNDONE.label("undone")]
_SELECT = select(*_COLUMNS).where(action.c.game_id == bindparam("game"))
# An action "stands" if it changed the game and hasn't been undone.
_STANDING = (action.c.undo != Undo.NOTE, ~_UNDOER.exists())
_PAST_THE_LAST = 2**31 - 1
_INSERT = insert(action)
_CHANGES = select(action.c.changes).filter_by(game_id=bindparam("game"), number=bindparam("number"))
_ON_EFFECTS = [kind.__name__ for kind in (EffectAdded, EffectChanged, EffectsCleared)]
# How many actions are fetched at a time when the log is read through.
_STREAMED = 500


@dataclass(frozen=True, slots=True)
class Logged:
    """An action from the log, and whether it has been undone since."""

    action: Action
    undone: bool


def values(entry: Action, game_id: str) -> dict[str, Any]:
    event = entry.event
    return {name: getattr(entry, name) for name in _PLAIN} | {
        "game_id": game_id,
        "kind": type(event).__name__,
        "event": adapter(type(event)).dump_json(event).decode(),
    }


def append(ledger: Ledger, entry: Action, interaction_id: int | None, channel_id: int | None, *, untold: bool) -> None:
    """Log `entry` with all that the ledger has changed and relied on. The ids say where it was asked for.

    What the table is owed is stored with it: a receipt if it is public, and notices if it is `untold`.
    """
    stored = values(entry, ledger.game_id)
    touched = (mark for change in ledger.changes for row in change.versions for mark in (*row.marks, *row.mentions))
    marks = ledger.relied_on.union(touched, (who.id for who in parts(entry.event, Who) if who.id))
    changes = [
        [TABLES[type(change.versions[0])].name, _plain(change.before), _plain(change.after)]
        for change in ledger.changes
    ]
    stored |= {"marks": "\n".join(marks), "changes": json.dumps(changes, ensure_ascii=False, separators=(",", ":"))}
    unsent_in = channel_id if interaction_id and not entry.secret else None
    stored |= {"interaction_id": interaction_id, "channel_id": channel_id, "unsent_in": unsent_in}
    stored["untold_since"] = entry.at if untold else None
    ledger.connection.execute(_INSERT, stored)
    terms.add_later(ledger.connection, ledger.game_id, entry)


def _plain(row: Row | None) -> Any:
    return row and adapter(type(row)).dump_python(row, mode="json")


def _read(ledger: Ledger, query: Executable, **parameters: Any) -> list[Logged]:
    result = ledger.connection.execute(query, parameters | {"game": ledger.game_id, "reader": ledger.reader.seat_id})
    return [
        Logged(
            Action(
                **{name: row[name] for name in _PLAIN}, event=adapter(EVENTS[row["kind"]]).validate_json(row["event"])
            ),
            row["undone"],
        )
        for row in result.mappings()
    ]


@once
def _known(reader: Reader) -> Select[Any]:
    return _SELECT.where(known_actions(reader))


def known(ledger: Ledger) -> Select[Any]:
    """The start of every query for actions: those that the ledger's reader may know."""
    return _known(without_seat(ledger.reader))


@once
def _by(reader: Reader, column: str) -> Executable:
    return _known(reader).where(action.c[column] == bindparam("value"))


def get(ledger: Ledger, action_id: str) -> Logged | None:
    return next(iter(_read(ledger, _by(without_seat(ledger.reader), "id"), value=action_id)), None)


def with_ids(ledger: Ledger, action_ids: Collection[str]) -> list[Logged]:
    return _read(ledger, known(ledger).where(action.c.id.in_(action_ids))) if action_ids else []


def numbered(ledger: Ledger, number: int) -> Logged | None:
    return next(iter(_read(ledger, _by(without_seat(ledger.reader), "number"), value=number)), None)


def stored_changes(ledger: Ledger, entry: Action) -> list[Any]:
    """For each thing that an action changed: its table's name, and its before and after as JSON."""
    stored = ledger.connection.execute(_CHANGES, {"game": ledger.game_id, "number": entry.number}).scalar_one()
    return list(json.loads(stored or "[]"))


def changes(ledger: Ledger, entry: Action) -> list[RowChange]:
    """The rows that an action changed. `amendments` has the earlier actions that it changed."""
    return [
        RowChange(*(row and adapter(_KINDS[name]).validate_python(row) for row in versions))
        for name, *versions in stored_changes(ledger, entry)
        if name != action.name
    ]


def last_standing(ledger: Ledger, own: tuple[str, int | None] | None = None) -> Action | None:
    """The game's last action that hasn't been undone or, given a seat and a session, that seat's last in it."""
    query = known(ledger).where(*_STANDING)
    if own:
        query = query.where(action.c.seat_id == own[0], action.c.session == own[1])
    return _first(ledger, query.order_by(action.c.number.desc()))


def last_in_scenes(ledger: Ledger, scenes: Sequence[Scene]) -> Action | None:
    """The last action that hasn't been undone in these scenes of one session."""
    numbers = [scene.number for scene in scenes]
    query = known(ledger).where(*_STANDING, action.c.session == scenes[0].session, action.c.scene.in_(numbers))
    return _first(ledger, query.order_by(action.c.number.desc()))


def last_command(ledger: Ledger, seat_id: str, channel_id: int, after: Action, *, standing: bool) -> Action | None:
    """The last thing but an undo that this seat did in this channel since `after`, or the last that is `standing`."""
    query = known(ledger).where(
        action.c.number > after.number,
        action.c.seat_id == seat_id,
        # Earlier releases didn't store the channel, so their actions may have been done here.
        func.coalesce(action.c.channel_id, channel_id) == channel_id,
        *(_STANDING if standing else [action.c.undoes.is_(None)]),
    )
    return _first(ledger, query.order_by(action.c.number.desc()))


def _standing_after(ledger: Ledger, number: int, kinds: Collection[type[Event]]) -> Select[Any]:
    of_those_kinds = action.c.kind.in_([kind.__name__ for kind in kinds])
    return known(ledger).where(action.c.number > number, of_those_kinds, *_STANDING).order_by(action.c.number)


def next_standing(ledger: Ledger, after: Action, kinds: Collection[type[Event]]) -> Action | None:
    return _first(ledger, _standing_after(ledger, after.number, kinds))


def standing_after(ledger: Ledger, number: int, kinds: Collection[type[Event]]) -> list[Action]:
    """The actions of these kinds since that `number` that haven't been undone, oldest first."""
    return [found.action for found in _read(ledger, _standing_after(ledger, number, kinds))]


def _first(ledger: Ledger, query: Select[Any]) -> Action | None:
    return next((found.action for found in _read(ledger, query.limit(1))), None)


def last_sharing(ledger: Ledger, after: Action, marks: set[str]) -> str | None:
    """The id of the last standing action since `after`, secret or not, that changed or relied on any of `marks`."""
    query = select(action.c.id, action.c.marks).where(
        action.c.game_id == ledger.game_id, action.c.number > after.number, *_STANDING
    )
    if not ledger.reader.gm:
        # A secret Effect needs only that its holder exists, which a foreign key checks. A refusal would give it away.
        query = query.where(~and_(action.c.secret, action.c.kind.in_(_ON_EFFECTS)))
    for action_id, theirs in ledger.connection.execute(query.order_by(action.c.number.desc())).all():
        if not marks.isdisjoint((theirs or "").split("\n")):
            return str(action_id)
    return None


@once
def _paging(kind: PageKind, *, among: bool) -> Executable:
    """The statement for one page of the log. With `among`, it keeps only the actions whose `numbers` it is given."""
    numbered = action.c.number.in_(bindparam("numbers", expanding=True)) if among else true()
    return kind.from_edge(_SELECT.where(kind.wanted, numbered), action.c.number)


def page(
    ledger: Ledger,
    most: int,
    *,
    edge: int | None = None,
    newer: bool = False,
    session: int | None = None,
    character_id: str | None = None,
    words: Sequence[str] = (),
    only_notes: bool = False,
) -> list[Logged]:
    """Up to `most` actions that are older than number `edge`, or else `newer`, with the nearest first.

    With no `edge`, it starts from the log's end, or for `newer` from its beginning. `words` come from `terms.words_in`.
    """
    kind = PageKind(
        reader=without_seat(ledger.reader), one_session=session is not None, newer=newer, only_notes=only_notes
    )
    if edge is None:
        edge = 0 if newer else _PAST_THE_LAST
    parameters = {
        "game": ledger.game_id,
        "reader": ledger.reader.seat_id,
        "session": session,
        "edge": edge,
        "most": most,
    }
    if not (words or character_id):
        return _read(ledger, _paging(kind, among=False), **parameters)
    numbers = searching.numbers(ledger, kind, parameters, words, character_id)
    return _read(ledger, _paging(kind, among=True), numbers=numbers, **parameters) if numbers else []


def pages(
    ledger: Ledger, *, after: int | None = None, session: int | None = None, character_id: str | None = None
) -> Iterator[list[Logged]]:
    """The log from its start, or from `after` that number, a page at a time. Other games are answered in between."""
    while found := page(ledger, _STREAMED, edge=after, newer=True, session=session, character_id=character_id):
        yield found
        after = found[-1].action.number


def whole(ledger: Ledger, *, session: int | None = None, character_id: str | None = None) -> list[Logged]:
    """All of `pages` at once, oldest first."""
    return [entry for found in pages(ledger, session=session, character_id=character_id) for entry in found]


def before_session(ledger: Ledger, number: int) -> list[Logged]:
    """What was done outside any session, since the one before this and until this one began. Oldest first.

    If session `number` hasn't begun, that is all since the last one ended.
    """
    after = _last_in_session(ledger, number - 1) if number > 1 else 0
    before = func.coalesce(_last_in_session(ledger, number), _PAST_THE_LAST)
    query = known(ledger).where(action.c.session.is_(None), action.c.number > after, action.c.number < before)
    # Ordering by the session too leads PostgreSQL to the index in which these actions lie together.
    return _read(ledger, query.order_by(action.c.session, action.c.number))


def _last_in_session(ledger: Ledger, number: int) -> ColumnElement[int]:
    """The number of a session's last action. It is NULL if the session never began, or its start was undone."""
    filed, begun = action.alias(), TABLES[Session]
    numbers = select(filed.c.number).where(filed.c.game_id == ledger.game_id, filed.c.session == number)
    last = numbers.order_by(filed.c.number.desc()).limit(1)
    query = select(last.scalar_subquery()).where(begun.c.game_id == ledger.game_id, begun.c.number == number)
    return query.scalar_subquery()


def has_interaction(connection: Connection, interaction_id: int) -> bool:
    return connection.execute(select(action.c.id).where(action.c.interaction_id == interaction_id)).first() is not None
