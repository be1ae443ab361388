"""The board, which the whole table sees, and each person's own page of it."""

from dataclasses import dataclass

from engine.play import plots, scenes
from engine.play.board.catching_up import Missed, since_last_action
from engine.play.board.waits import count_ahead, in_game
from engine.play.characters import has_draft
from engine.play.conflicts import prepared
from engine.play.conflicts.view import ConflictView, private_view
from engine.play.runner import query
from engine.play.shared import naming, open_effects
from engine.play.shared.open_effects import EffectView
from engine.play.shared.table import Table
from engine.play.shared.waits import Need, Wait
from engine.play.twists.hands import Hand
from engine.play.twists.hands import hands as hands_of
from engine.records.base import Words
from engine.records.conflicts import Conflict, ConflictState
from engine.records.rows import Character, Pace, Plot, Scene, Seat, Session
from engine.records.subjects import Shown, Subject
from engine.rules import Sheet
from engine.rules.names import Choice
from engine.store import counts
from engine.store import effects as stored_effects

# How many conflicts the board looks into, and how many Effects someone's own page lists.
_CONFLICTS, _EFFECTS = 3, 6
# The players that a board has room for.
MOST_PLAYERS = 12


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
    # The seats of those who are away.
    away: frozenset[str] = frozenset()
    # The names of the GMs who are away and have no hand to be marked on.
    gms_away: tuple[str, ...] = ()
    # How many players there are beyond `hands`.
    more_players: int = 0


@dataclass(frozen=True)
class SessionOver:
    game: Words
    session: Session


@dataclass(frozen=True)
class Me:
    """One person's own page. Someone with no character has no `hand`."""

    guild_id: int
    gm: bool
    hand: Hand | None
    waits: list[Wait]
    effects: list[EffectView]
    # How many older Effects there are than these.
    more_effects: int
    # The Plots that wait for a price. They are among the `waits` too.
    proposals: list[Plot]
    seat: Seat | None = None
    missed: Missed | None = None
    has_draft: bool = False


@dataclass(frozen=True)
class More:
    """`waits` name each thing whose card can be called up. `sheet` is the caller's active character's."""

    gm: bool
    in_session: bool
    sheet: Sheet | None
    party: list[Character]
    plots: list[plots.PlotView]
    waits: list[Wait]
    prepared: bool = False
    # The open conflicts that only GMs know of.
    secret: tuple[ConflictView, ...] = ()


def view(table: Table, subject: Subject, most_players: int | None = None) -> Board:
    table = table.public
    count_ahead(table)
    still_open = counts.still_open(table.ledger)
    conflicts = table.ledger.find(Conflict, newest=_CONFLICTS, state=ConflictState.OPEN) if still_open.conflicts else []
    where, apart = table.scenes, {}
    if where and where.split:
        apart = {one.seat_id: where.of(one.seat_id) for one in table.party}
        party = sorted(table.party, key=lambda one: apart[one.seat_id].number)[:most_players]
    else:
        party = table.first_of_party(most_players)
    players = len(table.people) - table.ledger.count(Seat, active_id=None) if len(party) == most_players else len(party)
    away = [seat for seat in table.absent if seat.away]
    return Board(
        subject=subject,
        game=table.game.name,
        guild_id=table.caller.guild_id or 0,
        session=table.session,
        scene=where.main if where else None,
        hands=hands_of(table, party),
        waits=in_game(table, conflicts),
        open=still_open,
        apart=apart,
        away=frozenset(seat.id for seat in away),
        gms_away=tuple(seat.name for seat in away if seat.gm and not seat.active_id),
        more_players=players - len(party),
    )


@query
def here(table: Table, most_players: int | None = None) -> Board:
    return view(table, Subject(Shown.STATUS, str(table.caller.channel_id)), most_players)


def of_session(table: Table, number: int, most_players: int | None = None) -> Board | SessionOver:
    session = table.need(Session, number)
    if session.ended_at:
        return SessionOver(table.game.name, session)
    return view(table, Subject(Shown.BOARD, str(number)), most_players)


sessions_own = query(of_session)


@query
def me(table: Table, character: str | None = None) -> Me:
    """The caller's page or, for a GM who names a character, that player's."""
    own = naming.acting(table, character) if character else table.active
    seat = table.player(own) if own else table.me
    public = table.public
    count_ahead(public)
    # The page is private, so a GM's own has what waits in secret too.
    as_gm = table.is_gm and seat == table.me
    waits = _waits_for(table if as_gm else public, seat, as_gm=as_gm)
    effects = stored_effects.newest(public.ledger, own, _EFFECTS + 1) if own else []
    older = stored_effects.count_theirs(public.ledger, own) - _EFFECTS if own and len(effects) > _EFFECTS else 0
    return Me(
        guild_id=table.caller.guild_id or 0,
        gm=table.is_gm,
        hand=hands_of(table, [own])[0] if own else None,
        waits=waits,
        effects=open_effects.views(public, effects[:_EFFECTS]),
        more_effects=older,
        proposals=plots.proposed(table) if any(wait.need is Need.PRICE for wait in waits) else [],
        seat=seat,
        has_draft=not character and has_draft(table),
        missed=since_last_action(public, seat) if seat and table.game.pace is Pace.BY_POST else None,
    )


def _waits_for(table: Table, seat: Seat | None, *, as_gm: bool) -> list[Wait]:
    """A GM answers for the NPCs, and for the players who are away."""
    seat_ids: set[str | None] = {seat.id} if seat else set()
    conflicts = table.ledger.find(Conflict, state=ConflictState.OPEN)
    if as_gm:
        seat_ids |= {None, *(other.id for other in table.absent)}
    else:
        theirs = {character.id for character in table.characters_at_hand if character.seat_id in seat_ids}
        conflicts = [conflict for conflict in conflicts if not theirs.isdisjoint(conflict.mentions)]
    return [wait for wait in in_game(table, conflicts) if wait.seat_id in seat_ids]


def _more(table: Table, most_players: int | None = None) -> More:
    conflicts = table.ledger.find(Conflict, state=ConflictState.OPEN)
    return More(
        gm=table.is_gm,
        in_session=table.session is not None,
        sheet=table.active.sheet if table.active else None,
        party=table.first_of_party(most_players),
        plots=plots.views(table),
        waits=in_game(table.public, conflicts, linked=False),
        prepared=prepared.any_kept(table),
        secret=tuple(private_view(table, conflict) for conflict in conflicts if conflict.secret),
    )


more = query(_more)


@query
def for_gm(table: Table) -> More:
    table.require_gm("do that")
    return _more(table)


@query
def party_for_gm(table: Table) -> list[Character]:
    table.require_gm("do that")
    return table.party


@query
def seats_for_gm(table: Table) -> list[Seat]:
    """Those who can be away."""
    table.require_gm("do that")
    return [seat for seat in table.seats if seat.user_id and (seat.active_id or seat.gm)]


@query
def to_open_scene(table: Table) -> tuple[list[Character], list[Choice[Scene]]]:
    """Who could go, and while the party is split the scenes that they could join."""
    table.require_gm("open a scene")
    return table.party, scenes.choices(table) if table.require_scenes().split else []
