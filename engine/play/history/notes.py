"""Notes: clues and lines of story, kept in the log."""

from dataclasses import dataclass, replace

from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.runner import action, query
from engine.play.shared.table import Table
from engine.records.events import MessageLink, Noted
from engine.rules.refusals import NotAllowed


@dataclass(frozen=True)
class Said:
    """A message in the caller's channel, and the user who sent it."""

    message_id: int
    user_id: int


def _require_a_part(table: Table) -> None:
    if not (table.is_gm or table.active):
        raise NotAllowed("Only the GM and the players can keep notes here. `/character create` makes you a player.")


@query
def may_note(table: Table) -> None:
    """Before a form, so that nobody types for nothing."""
    _require_a_part(table)


@action
def note(table: Table, text: str, private: bool = False, said: Said | None = None) -> Receipt[Noted]:
    _require_a_part(table)
    event, caller = Noted(table.words(text, "note", limits.NARRATION)), table.caller
    if said and caller.guild_id:
        event = replace(event, link=MessageLink(caller.guild_id, caller.channel_id, said.message_id))
        if speaker := table.seat_of(said.user_id):
            # The words are the speaker's too, so either one's erasure takes them.
            event = replace(event, text=replace(event.text, also=(speaker.id,)), speaker_id=speaker.id)
    return table.record(event, publish=not private, private=private)
