"""`notice`, which the second release offered to library users. The bot now uses `engine.play.notices`."""

from dataclasses import dataclass

from engine.play.board import links
from engine.play.conflicts.waits import in_conflicts
from engine.play.receipt import Receipt
from engine.play.runner import query
from engine.play.shared.table import Table
from engine.play.shared.waits import Need, Wait, users
from engine.records.actions import Action
from engine.records.conflicts import Conflict
from engine.records.events import ConflictStep, Described, Event, Step
from engine.records.subjects import Posted, Shown, Subject
from engine.store import cards, log


@dataclass(frozen=True)
class Notice:
    """`need` is what the turn has passed on for; without one, this tells of a result."""

    receipt: Receipt[Event]
    need: Need | None
    user_ids: tuple[int, ...]
    guild_id: int
    subject: Subject
    card: Posted | None


def _newly_awaited(table: Table, action: Action) -> list[Wait]:
    for change in log.changes(table.ledger, action)[::-1]:
        if isinstance(change.before, Conflict) and isinstance(change.after, Conflict):
            known = {(wait.need, wait.seat_id) for wait in in_conflicts(table, [change.before])}
            return [wait for wait in in_conflicts(table, [change.after]) if (wait.need, wait.seat_id) not in known]
    return []


@query
def notice(table: Table, action: Action, subject: Subject, affected: tuple[int, ...], fresh_from: int) -> Notice | None:
    """For an action that only edits its thing's card, and so would go unnoticed.

    `affected` are the players that it was done to. A message whose id is below `fresh_from` is too old to be in view.
    """
    event, receipt = action.event, table.receipt(action)
    awaited = _newly_awaited(table, action)
    user_ids = users(table, awaited)
    result = event.step is Step.CANCELLED if isinstance(event, ConflictStep) else not isinstance(event, Described)
    if action.secret or not (user_ids or result):
        return None
    guild_id, card = table.caller.guild_id or 0, cards.newest(cards.standing(table.ledger)).get(subject)
    if user_ids:
        return Notice(receipt, awaited[0].need, user_ids, guild_id, subject, card)
    in_view = (
        card is not None
        and card.channel_id == table.caller.channel_id
        and card.message_id >= fresh_from
        and cards.count_below(table.ledger, card) < links.SCROLLED_BELOW
    )
    if subject.kind is Shown.OFFER and not in_view:
        affected += tuple(seat.user_id for seat in table.gms if seat.user_id and seat != table.me)
    return Notice(receipt, None, affected, guild_id, subject, card) if affected or not in_view else None
