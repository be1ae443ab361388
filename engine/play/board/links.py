"""Finding the public message that shows a thing or an action, in order to link to it."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from engine.play.shared.table import Table
from engine.records.actions import Action
from engine.records.conflicts import Conflict
from engine.records.events import SessionStarted
from engine.records.rows import Offer, Peril
from engine.records.rows.projects import Project
from engine.records.subjects import Posted, Shown, Subject
from engine.store import cards
from engine.store.ledger import RowChange

# The bot can't see people's messages, so a card counts as scrolled away by its age, or by our own messages below it.
SCROLLED_AFTER, SCROLLED_BELOW = timedelta(minutes=5), 3
_DISCORD_EPOCH = 1_420_070_400


def live_cards(table: Table, subjects: Collection[Subject]) -> dict[Subject, Posted]:
    """The newest message that shows each of these, where there is one."""
    posted = sorted(cards.showing(table.ledger, {subject.ref for subject in subjects}), key=lambda one: one.message_id)
    found = {}
    for one in posted:
        found[Subject(one.subject.kind, one.subject.ref)] = one
        found[Subject(Shown.PLOT, one.subject.watch)] = one
    return {subject: found[subject] for subject in subjects if subject in found}


def subject_of(action: Action, changes: Sequence[RowChange]) -> Subject:
    """The thing that an action was about, if that has a card of its own; or else the action's receipt."""
    if isinstance(action.event, SessionStarted):
        return Subject(Shown.BOARD, str(action.event.number))
    for row in (change.versions[0] for change in changes):
        match row:
            case Conflict():
                return Subject(Shown.CONFLICT, row.id)
            case Offer():
                return Subject(Shown.OFFER, row.id)
            case Peril():
                return Subject(Shown.CUTSCENE, row.cutscene_id)
            case Project():
                return Subject(Shown.PROJECT, row.id)
    return Subject(Shown.RECEIPT, action.id)


def card_of(table: Table, action: Action, subject: Subject) -> Posted | None:
    """The action's own receipt if it has one, or else the card of its `subject`."""
    receipt = Subject(Shown.RECEIPT, action.id)
    live = live_cards(table, {receipt, subject})
    return live.get(subject if subject.kind is Shown.BOARD else receipt) or live.get(subject)


def is_in_view(table: Table, card: Posted | None, channel_id: int | None, at: datetime) -> bool:
    """Whether people in this channel probably had the card on their screens at that moment."""
    if card is None or card.channel_id != channel_id:
        return False
    # A Discord id begins with its time, in milliseconds.
    age = at.timestamp() - _DISCORD_EPOCH - (card.message_id >> 22) / 1000
    return age <= SCROLLED_AFTER.total_seconds() and cards.count_below(table.ledger, card) < SCROLLED_BELOW
