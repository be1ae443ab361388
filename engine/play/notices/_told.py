"""Who is told of an action because of what it did to them. Who is told because they are awaited is `_awaited`'s job."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.play.board import links
from engine.play.conflicts.view import ConflictView, ParticipantView, view_of
from engine.play.receipt import Receipt
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.records import events
from engine.records.actions import Action
from engine.records.base import Who, parts
from engine.records.conflicts import Conflict, Intent
from engine.records.events import Event, Step
from engine.records.events.downtime import TimePassed
from engine.records.rows import Contribution, Effect, EffectState, Pace, Plot, PlotState
from engine.records.subjects import Posted, Shown, Subject
from engine.rules import Level
from engine.store import log
from engine.store.ledger import RowChange

# These name players who need no telling, or whom the wait that they begin will find.
_QUIET = (
    events.BadLuckOffered,
    events.CutsceneOpened,
    events.EffectsCleared,
    events.Described,
    events.ConflictRetold,
    TimePassed,
)
_STEPS_DONE_TO_SOMEONE = (Step.ADDED, Step.LEFT)


class _Stake(NamedTuple):
    participant: ParticipantView
    suffered: Level | None
    suffers_more: bool


@dataclass(frozen=True)
class News:
    """An action as a notice tells of it, with the seats that it concerns."""

    receipt: Receipt[Event]
    subject: Subject
    card: Posted | None
    seat_ids: frozenset[str] = frozenset()
    # Those whose stakes it worsened, and what each would now suffer.
    stakes: dict[Who, Level | None] = field(default_factory=dict)
    # The open Complication that it softens, for the GM to rule on.
    softened: Effect | None = None
    # It ended something whose card is far up the channel, so the table needs a line even if nobody is pinged.
    out_of_view: bool = False
    # For an undo, the action that it undid.
    taken_back: Receipt[Event] | None = None
    # Those in `stakes` who would suffer no more than before.
    no_worse: frozenset[Who] = frozenset()


def news_of(table: Table, logged: log.Logged, channel_id: int | None) -> News:
    """`channel_id` is where the action was asked for."""
    action = logged.action
    changes = log.changes(table.ledger, action)
    subject = links.subject_of(action, changes)
    card = links.card_of(table, action, subject)
    out_of_view = _only_ends_a_card(action, subject) and not links.is_in_view(table, card, channel_id, action.at)
    softened = _softened(table, action.event)
    seat_ids = _affected(table, action) | _contributors(table, action.event)
    if not out_of_view and _ends_a_quick_conflict(table, action, changes):
        seat_ids = set()
    stakes: dict[Who, Level | None] = {}
    no_worse: set[Who] = set()
    has_totals = any(isinstance(change.after, Conflict) and change.after.ready for change in changes)
    for participant, level, suffers_more in _worse_off(table, action, changes):
        theirs = {participant.seat_id} if participant.seat_id else _gms(table)
        # A live table's GM runs the conflict from its card, and hears only of an escalation.
        watching = not participant.seat_id and table.game.pace is Pace.LIVE and not is_escalation(action.event)
        if theirs != {action.seat_id} and not watching:
            seat_ids |= theirs
            # Someone can escalate before there are totals, and so before there are stakes to give.
            stakes |= {participant.who: level} if has_totals else {}
            no_worse |= set() if suffers_more else {participant.who}
    offer_answered = subject.kind is Shown.OFFER and _only_ends_a_card(action, subject)
    if softened or (offer_answered and (out_of_view or table.game.pace is Pace.BY_POST)):
        seat_ids |= _gms(table)
    undid = log.get(table.ledger, action.undoes) if action.undoes else None
    return News(
        receipt=Receipt(action, table.people, undone=logged.undone),
        subject=subject,
        card=card,
        seat_ids=frozenset(seat_ids - {action.seat_id}),
        stakes=stakes,
        softened=softened,
        out_of_view=out_of_view,
        taken_back=Receipt(undid.action, table.people) if undid else None,
        no_worse=frozenset(no_worse),
    )


def is_escalation(event: Event) -> bool:
    return isinstance(event, events.ConflictStep) and event.step is Step.ESCALATED


def _ends_a_quick_conflict(table: Table, action: Action, changes: list[RowChange]) -> bool:
    """At a live table, everyone in a conflict that opened minutes ago has just acted in it or been told of it."""
    if table.game.pace is Pace.BY_POST or not isinstance(action.event, events.ConflictResolved):
        return False
    while_open = next((change.before for change in changes if isinstance(change.before, Conflict)), None)
    opening = log.numbered(table.ledger, while_open.turn) if while_open else None
    return opening is not None and action.at - opening.action.at <= links.SCROLLED_AFTER


def _gms(table: Table) -> set[str]:
    return {seat.id for seat in table.gms}


def _affected(table: Table, action: Action) -> set[str]:
    """The players whose characters, Twists or proposed Plot it concerns."""
    event = action.event
    if isinstance(event, _QUIET) or (isinstance(event, events.SceneOpened) and not event.summoned):
        return set()
    if isinstance(event, events.ConflictStep) and event.step not in _STEPS_DONE_TO_SOMEONE:
        return set()
    named = {who.id for who in parts(event, Who)}
    naming.loaded(table, named)
    seat_ids = {character.seat_id for character in table.characters_at_hand if character.id in named}
    seat_ids |= {move.seat_id for move in action.moves}
    if isinstance(event, events.PlotManaged) and event.was and event.was.state is PlotState.PROPOSED:
        seat_ids |= _proposer(table, event.plot)
    if isinstance(event, events.CharacterGiven):
        seat_ids.add(event.from_seat_id)
    return seat_ids


def _proposer(table: Table, progress: events.Progress) -> set[str]:
    """The author of its name won't do, since a GM may have renamed it."""
    plot = table.ledger.get(Plot, progress.id) if progress.id else None
    proposal = log.numbered(table.ledger, plot.turn) if plot else None
    return {proposal.action.seat_id} if proposal else set()


def _contributors(table: Table, event: Event) -> set[str]:
    plot = events.completed_plot(event)
    return {paid.seat_id for paid in table.ledger.find(Contribution, plot_id=plot.id)} if plot and plot.id else set()


def _softened(table: Table, event: Event) -> Effect | None:
    effect_id = event.counters_id if isinstance(event, events.ThemeUsed | events.ImmunityBought) else None
    effect = table.ledger.get(Effect, effect_id) if effect_id else None
    return effect if effect and effect.state is EffectState.OPEN else None


def _worse_off(table: Table, action: Action, changes: list[RowChange]) -> list[_Stake]:
    """Those who faced an escalation, or who stand to suffer more or inflict less."""
    event = action.event
    change = next((change for change in changes if isinstance(change.after, Conflict)), RowChange(None, None))
    if not (
        isinstance(event, events.ConflictStep)
        and isinstance(change.before, Conflict)
        and isinstance(change.after, Conflict)
    ):
        return []
    before, after = view_of(table, change.before), view_of(table, change.after)
    old = {one.id: one for one in before.opposed}
    escalating = {one.side for one in after.opposed if one.escalated and one.id in old and not old[one.id].escalated}
    found = []
    for one in after.opposed:
        known = one.id in old and bool(before.pairings and after.pairings)
        worse = known and _suffered(after, one) > _suffered(before, one)
        weaker = known and _inflicted(after, one) < _inflicted(before, one) and event.step is not Step.DECLARED
        if worse or weaker or escalating - {one.side}:
            heaviest = next((level for level in Level if level.price == max(_suffered(after, one), default=0)), None)
            found.append(_Stake(one, heaviest, suffers_more=worse))
    return found


def _suffered(view: ConflictView, one: ParticipantView) -> list[int]:
    """The price of each Complication that they would suffer, the heaviest first."""
    on_them = (strike for strike in view.strikes if strike.on.id == one.id and strike.intent is Intent.COMPLICATION)
    return sorted((strike.price for strike in on_them if strike.price), reverse=True)


def _inflicted(view: ConflictView, one: ParticipantView) -> int:
    return max((strike.price for strike in view.strikes if strike.by.id == one.id), default=0)


def _only_ends_a_card(action: Action, subject: Subject) -> bool:
    """These get no receipt: all that the table sees of them is an edit of a card."""
    event = action.event
    if subject.kind is Shown.OFFER:
        return isinstance(event, events.ComplicationTaken | events.BadLuckDeclined)
    cancelled = isinstance(event, events.ConflictStep) and event.step is Step.CANCELLED
    return cancelled or isinstance(event, events.ConflictResolved)
