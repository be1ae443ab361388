"""The board, which the whole table sees, and each person's own page of it."""

from dataclasses import dataclass

from engine.play import plots, scenes
from engine.play.board.waits import in_game
from engine.play.runner import query
from engine.play.shared import naming, open_effects
from engine.play.shared.open_effects import EffectView
from engine.play.shared.table import Table
from engine.play.shared.waits import Wait
from engine.play.twists.hands import Hand
from engine.play.twists.hands import hands as hands_of
from engine.records.base import Words
from engine.records.conflicts import Conflict, ConflictState
from engine.records.rows import Character, Plot, Scene, Session
from engine.records.subjects import Shown, Subject
from engine.rules import Sheet
from engine.rules.names import Choice
from engine.store import counts
from engine.store import effects as stored_effects

# How many conflicts the board looks into, and how many Effects someone's own page lists.
_CONFLICTS, _EFFECTS = 3, 8


@dataclass(frozen=True)
class Board:
    """It holds nothing secret. `subject` says whether it is a session's or a channel's.

    `apart` is each seat's scene while the party is split, and `hands` are then in the order of their scenes.
    """

    subject: Subject
    game: Words
    guild_id: int
    session: Session | None
    scene: Scene | None
    hands: list[Hand]
    waits: list[Wait]
    open: counts.Open
    apart: dict[str, Scene]


@dataclass(frozen=True)
class SessionOver:
    game: Words
    session: Session


@dataclass(frozen=True)
class Me:
    """No `hand` means no character. `more_effects`: there are older ones than these. `proposals` need a price."""

    guild_id: int
    gm: bool
    hand: Hand | None
    waits: list[Wait]
    effects: list[EffectView]
    more_effects: bool
    proposals: list[Plot]


@dataclass(frozen=True)
class More:
    """`waits` name each thing whose card can be called up. `sheet` is the caller's active character's."""

    gm: bool
    in_session: bool
    sheet: Sheet | None
    party: list[Character]
    plots: list[plots.PlotView]
    waits: list[Wait]


def _count_ahead(table: Table) -> None:
    if session := table.session:
        counts.count_ahead(table.ledger, session.number)


def view(table: Table, subject: Subject) -> Board:
    table = table.public
    _count_ahead(table)
    still_open = counts.still_open(table.ledger)
    conflicts = table.ledger.find(Conflict, newest=_CONFLICTS, state=ConflictState.OPEN) if still_open.conflicts else []
    where, party, waits = table.scenes, table.party, in_game(table, conflicts)
    apart = {one.seat_id: where.of(one.seat_id) for one in party} if where and where.split else {}
    hands = hands_of(table, sorted(party, key=lambda one: apart[one.seat_id].number) if apart else party)
    scene, guild_id = where.main if where else None, table.caller.guild_id or 0
    return Board(subject, table.game.name, guild_id, table.session, scene, hands, waits, still_open, apart)


@query
def here(table: Table) -> Board:
    return view(table, Subject(Shown.STATUS, str(table.caller.channel_id)))


def of_session(table: Table, number: int) -> Board | SessionOver:
    session = table.need(Session, number)
    return SessionOver(table.game.name, session) if session.ended_at else view(table, Subject(Shown.BOARD, str(number)))


sessions_own = query(of_session)


@query
def me(table: Table, character: str | None = None) -> Me:
    """The GM who names a character sees that player's page."""
    own = naming.acting(table, character) if character else table.active
    _count_ahead(table)
    mine = own is None or table.owns(own)
    seat_ids = {own.seat_id if own else "", *([None] if table.is_gm and mine else [])}
    theirs = {other.id for other in table.characters if other.seat_id in seat_ids}
    conflicts = [
        conflict
        for conflict in table.ledger.find(Conflict, state=ConflictState.OPEN)
        if None in seat_ids or not theirs.isdisjoint(conflict.mentions)
    ]
    waits = [wait for wait in in_game(table, conflicts) if wait.seat_id in seat_ids]
    effects = stored_effects.newest(table.ledger.public, own, _EFFECTS + 1) if own else []
    views = open_effects.views(table.public, effects[:_EFFECTS])
    hand = hands_of(table, [own])[0] if own else None
    proposals = plots.proposed(table) if None in seat_ids else []
    return Me(table.caller.guild_id or 0, table.is_gm, hand, waits, views, len(effects) > _EFFECTS, proposals)


def _more(table: Table) -> More:
    waits = in_game(table, table.ledger.find(Conflict, state=ConflictState.OPEN), linked=False)
    sheet = table.active.sheet if table.active else None
    return More(table.is_gm, table.session is not None, sheet, table.party, plots.views(table), waits)


more = query(_more)


@query
def for_gm(table: Table) -> More:
    table.require_gm("do that")
    return _more(table)


@query
def to_open_scene(table: Table) -> tuple[list[Character], list[Choice[Scene]]]:
    """Who could go, and while the party is split the scenes that they could join."""
    table.require_gm("open a scene")
    return table.party, scenes.choices(table) if table.require_scenes().split else []
