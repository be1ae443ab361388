"""Which public cards a game's changes have put out of date, and what each should show now."""

from collections.abc import Collection, Container
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial

from sqlalchemy import Connection

from engine.play import board, cutscenes, plots, projects
from engine.play.board.views import MOST_PLAYERS
from engine.play.caller import NOBODY, Caller
from engine.play.conflicts.view import view_of
from engine.play.refusals import Gone
from engine.play.runner import Runner, query
from engine.play.shared.roster import view_with_effects
from engine.play.shared.table import Table
from engine.play.twists import complications
from engine.records.conflicts import Conflict
from engine.records.events import ComplicationTaken, PlotStarted, Saved, ThemeUsed
from engine.records.rows import Character, Effect, EffectState, Plot, PlotState
from engine.records.subjects import AWAITING, Posted, Shown, Subject
from engine.store import cards, games, log

# For one look at a game: the writes read, and the cards drawn. The rest wait for the next.
_MOST_TURNS, _MOST_CARDS = 200, 10
_WHOLE_TABLE = (Shown.BOARD, Shown.STATUS, Shown.PLOTS)
# The tables that a card shows something of, beside its own row. Names, retirements and the session's end show on all.
_DRAWN_FROM = {
    Shown.CONFLICT: ("character", "session", "effect", "seat", "game"),
    Shown.OFFER: ("character", "session", "purse"),
    Shown.CUTSCENE: ("character", "session"),
    Shown.PROJECT: ("character",),
    Shown.SHEET: ("character", "session", "effect"),
}


@dataclass(frozen=True)
class Withdrawn:
    """The thing's making was undone."""

    kind: Shown


@dataclass(frozen=True)
class Moved:
    kind: Shown
    guild_id: int
    to: Posted


@dataclass(frozen=True)
class PlotList:
    plots: list[plots.PlotView]
    channel: str


@dataclass(frozen=True)
class Stale:
    """`views` are in the order to draw them, and those `left` are messages still to be looked at.

    `missed` can't be reached. `turn` is how far the game's writes were read, and `more` says that there are others.
    Cards from before `oldest_session` can be forgotten.
    """

    guild_id: int
    turn: int
    more: bool
    views: list[tuple[Posted, object]]
    left: set[int]
    missed: list[Posted]
    oldest_session: int | None


@dataclass
class Updates:
    """What is to be stored about cards, by game. It is gathered, so that one commit serves many answers."""

    added: list[tuple[str, Posted]] = field(default_factory=list)
    changed: list[tuple[str, Posted]] = field(default_factory=list)
    removed: list[tuple[str, int]] = field(default_factory=list)
    oldest_sessions: dict[str, int] = field(default_factory=dict)
    turns: dict[str, int] = field(default_factory=dict)


def _receipt(table: Table, subject: Subject, *, erased: bool) -> object:
    """None while it is as it was posted."""
    found = log.get(table.ledger, subject.ref)
    if found is None or not (found.undone or subject.watch or erased):
        return None
    event = found.action.event
    made = event.effect_id if isinstance(event, ThemeUsed | Saved) else None
    effect = table.ledger.get(Effect, made) if made else None
    overruled = bool(effect and effect.state is EffectState.OVERRULED)
    plot = table.ledger.get(Plot, subject.watch) if isinstance(event, PlotStarted) and subject.watch else None
    return replace(
        table.receipt(found.action),
        undone=found.undone,
        overruled=overruled,
        ruled_on=bool(plot and plot.state is not PlotState.PROPOSED),
        plots_open=isinstance(event, ComplicationTaken) and complications.plots_open(table),
    )


def _view(table: Table, subject: Subject, *, erased: bool = False) -> object:
    try:
        match subject.kind:
            case Shown.RECEIPT:
                return _receipt(table, subject, erased=erased)
            case Shown.CONFLICT:
                return view_of(table, table.need(Conflict, subject.ref))
            case Shown.OFFER:
                return complications.offer_view(table, subject.ref)
            case Shown.CUTSCENE:
                return cutscenes.view(table, subject.ref)
            case Shown.PROJECT:
                return projects.view(table, subject.ref)
            case Shown.SHEET:
                character = table.need(Character, subject.ref)
                return Withdrawn(subject.kind) if character.npc else view_with_effects(table, character)
            case Shown.BOARD:
                return board.of_session(table, int(subject.ref), MOST_PLAYERS)
            case Shown.STATUS:
                return board.view(table, subject, MOST_PLAYERS)
            case Shown.PLOTS | Shown.PLOT:
                return PlotList(plots.views(table), subject.ref)
    except Gone:
        return Withdrawn(subject.kind)


def _public(table: Table) -> Table:
    """As someone with no seat sees it, whoever asks."""
    return Table(table.ledger.public, replace(table.caller, person=NOBODY, manager=False))


@query
def view(table: Table, subject: Subject) -> object:
    return _view(_public(table), subject)


@query
def call_up(table: Table, subject: Subject) -> object:
    found = _view(_public(table), subject)
    if isinstance(found, Withdrawn):
        raise Gone(subject.kind)
    return found


def _touched(subject: Subject, changed: cards.Changed) -> bool:
    if subject.kind in _WHOLE_TABLE or subject.ref in changed.ids:
        return True
    return not changed.tables.isdisjoint(_DRAWN_FROM.get(subject.kind, ()))


def _stale(
    connection: Connection,
    game_id: str,
    after: int | None,
    since: int | None,
    recheck: Collection[int],
    blocked: Container[int],
) -> Stale | None:
    # The turn is read first, so that all that follows is at least as new.
    cursor = cards.cursor(connection, game_id)
    ledger = games.open_game(connection, game_id, lock=False, user_id=NOBODY.user_id) if cursor else None
    if ledger is None:
        return None
    after = min(cursor.drawn_turn if after is None else after, cursor.turn if since is None else since)
    turn = min(cursor.turn, after + _MOST_TURNS)
    changed, standing = cards.changed(ledger, after, turn), cards.standing(ledger)
    live = cards.newest([posted for posted in standing if posted.subject.kind is not Shown.RECEIPT])
    # A board links to the live card of whatever it waits for.
    relinked = any(
        posted.subject.kind in AWAITING and (posted.message_id in recheck or live[posted.subject] != posted)
        for posted in standing
    )
    wanted = [
        posted
        for posted in standing
        if posted.missed
        or (relinked and posted.subject.kind in _WHOLE_TABLE)
        or live.get(posted.subject, posted) != posted
        or (turn > after and _touched(posted.subject, changed))
    ]
    wanted += (
        cards.every(ledger)
        if changed.erased
        else cards.showing(ledger, changed.ids) + cards.in_messages(ledger, recheck)
    )
    # What people are looking at comes first: the boards, then the newest.
    wanted = sorted(set(wanted), key=lambda posted: (posted.subject.kind not in _WHOLE_TABLE, -posted.message_id))
    reachable = [posted for posted in wanted if posted.channel_id not in blocked]
    table = Table(ledger, Caller(NOBODY, cursor.guild_id, 0, datetime.now(UTC)))
    views: list[tuple[Posted, object]] = []
    for posted in reachable[:_MOST_CARDS]:
        subject, newest = posted.subject, live.get(posted.subject, posted)
        if newest != posted:
            views.append((posted, Moved(subject.kind, cursor.guild_id, newest)))
        else:
            views.append(
                (posted, _view(table, subject, erased=changed.erased or posted.missed or subject.ref in changed.ids))
            )
    left = reachable[_MOST_CARDS:]
    # After an erasure a receipt is redrawn though it stands, and the mark is how a later look knows that.
    missed = [posted for posted in wanted if posted.channel_id in blocked or (changed.erased and posted in left)]
    oldest = table.session.number - 1 if table.session and "session" in changed.tables else None
    unmarked = [replace(posted, missed=True) for posted in missed if not posted.missed]
    return Stale(
        cursor.guild_id, turn, turn < cursor.turn, views, {posted.message_id for posted in left}, unmarked, oldest
    )


async def stale(
    runner: Runner,
    game_id: str,
    after: int | None,
    since: int | None,
    recheck: Collection[int],
    blocked: Container[int],
) -> Stale | None:
    """The cards that the writes `after` a turn affect, and the messages to `recheck`. None if the game is gone.

    Without `after` it starts where the stored cursor is. `since` goes back further, for a receipt that arrived late.
    """
    return await runner.database.read(lambda connection: _stale(connection, game_id, after, since, recheck, blocked))


async def store(runner: Runner, updates: Updates) -> None:
    def write(connection: Connection) -> None:
        if updates.turns:
            cards.set_drawn(connection, updates.turns)
        # Removals go first, since a message can be forgotten and then be put to use again.
        for game_id, message_id in updates.removed:
            cards.remove(connection, game_id, message_id)
        if updates.added:
            cards.add(connection, updates.added)
        for game_id, posted in updates.changed:
            cards.change(connection, game_id, posted)
        for game_id, session in updates.oldest_sessions.items():
            cards.forget_before(connection, game_id, session)

    await runner.database.write(write)


async def behind(runner: Runner) -> dict[str, int]:
    return await runner.database.read(cards.behind)


async def warn_once(runner: Runner, game_id: str, key: str) -> bool:
    """True the first time that a game is to get the warning with this key."""
    return await runner.database.write(partial(cards.set_warned, game_id=game_id, key=key))


async def game_in(runner: Runner, channel_id: int, parent_id: int | None) -> str | None:
    ledger = await runner.database.read(
        lambda connection: games.open_here(connection, channel_id, parent_id, lock=False, user_id=NOBODY.user_id)
    )
    return ledger.game_id if ledger else None
