"""Notes: clues and lines of story, kept in the log. Their author can edit, remove or reveal them."""

from dataclasses import dataclass, replace

from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.refusals import Gone
from engine.play.runner import action, query
from engine.play.shared.table import Table
from engine.records.actions import Action
from engine.records.base import Words
from engine.records.events import Event, MessageLink, Noted, NoteEdited, NoteRemoved, NoteRevealed, NoteState, Undo
from engine.rules.refusals import NotAllowed, NotNow
from engine.store import amendments, log


@dataclass(frozen=True)
class Said:
    """A message in the caller's channel, and the user who sent it."""

    message_id: int
    user_id: int


@dataclass(frozen=True)
class NoteChanged:
    """`receipt` is for the change, and `note` is the note after it."""

    receipt: Receipt[Event]
    note: Receipt[Noted]


def _require_a_part(table: Table) -> None:
    if not (table.is_gm or table.active):
        raise NotAllowed("Only the GM and the players can keep notes here. `/character create` makes you a player.")


@query
def may_note(table: Table) -> None:
    """Refuse before the form opens, so that nobody types for nothing."""
    _require_a_part(table)


@action
def note(table: Table, text: str, private: bool = False, said: Said | None = None) -> Receipt[Noted]:
    _require_a_part(table)
    caller = table.caller
    link = MessageLink(caller.guild_id, caller.channel_id, said.message_id) if said and caller.guild_id else None
    speaker = table.seat_of(said.user_id) if said else None
    speaker_id = speaker.id if speaker else None
    event = Noted(text=_words(table, text, speaker_id), link=link, speaker_id=speaker_id)
    return table.record(event, publish=not private, private=private)


def _words(table: Table, text: str, speaker_id: str | None) -> Words:
    words = table.words(text, "note", limits.NARRATION)
    # The words are the speaker's too, so either one's erasure takes them.
    return replace(words, also=(speaker_id,)) if speaker_id else words


def _own(table: Table, note_id: str) -> Receipt[Noted]:
    found, me = log.get(table.ledger, note_id), table.me
    if found is None or not isinstance(found.action.event, Noted):
        raise Gone("note")
    if me is None or found.action.seat_id != me.id:
        raise NotAllowed("Only {}, who made that note, can change it.", table.people[found.action.seat_id])
    return Receipt(found.action, table.people, undone=found.undone)


def _changeable(table: Table, note_id: str) -> Receipt[Noted]:
    found = _own(table, note_id)
    if found.undone or not found.event.has_words:
        raise NotNow("That note has been {}, so nothing changed.", "undone" if found.undone else found.event.state)
    return found


show = query(_own)
to_edit = query(_changeable)


@action
def edit(table: Table, note_id: str, text: str) -> NoteChanged:
    old = _changeable(table, note_id)
    words = _words(table, text, old.event.speaker_id)
    if words.text == old.event.text.text:
        raise NotNow("The note says that already, so nothing changed.")
    new = replace(old.action, event=replace(old.event, text=words, state=NoteState.EDITED))
    changed = _record(table, NoteEdited(note_id), old.action, new, private=new.private)
    # An action keeps what was typed for it, and that copy would outlast a removal.
    recorded = changed.receipt.action
    amendments.rewrite(table.ledger, [(recorded, replace(recorded, typed=()))])
    return changed


@action
def remove(table: Table, note_id: str) -> NoteChanged:
    old = _changeable(table, note_id)
    emptied = _emptied(old, NoteState.REMOVED)
    return _record(table, NoteRemoved(note_id), old.action, emptied, private=emptied.private)


@action
def reveal(table: Table, note_id: str) -> NoteChanged:
    old = _changeable(table, note_id)
    _require_a_part(table)
    if not old.action.private:
        raise NotNow("The table can read that note already.")
    # The table reads these words for the first time, so they are checked as if they had just been typed.
    table.typed.append(old.event.text)
    event = NoteRevealed(text=old.event.text, link=old.event.link, speaker_id=old.event.speaker_id)
    return _record(table, event, old.action, _emptied(old, NoteState.REVEALED), private=False)


def _emptied(old: Receipt[Noted], state: NoteState) -> Action:
    """What is left of a note without its words: a line in the log, which `/undo` and the recap pass over."""
    event = replace(old.event, text=Words(""), link=None, speaker_id=None, state=state)
    return replace(old.action, event=event, undo=Undo.NOTE)


def _record(table: Table, event: Event, old: Action, new: Action, *, private: bool) -> NoteChanged:
    # While this change stands, neither the note nor an earlier change to it can be undone.
    table.ledger.relied_on.add(old.id)
    receipt = table.record(event, publish=not private, private=private)
    amendments.amend(table.ledger, receipt.action, [(old, new)])
    return NoteChanged(receipt=receipt, note=Receipt(new, table.people))
