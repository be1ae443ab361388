"""Notes, and undoing."""

from dataclasses import dataclass
from enum import StrEnum

from engine.records.base import Id, OwnText, Snowflake, Who, Words
from engine.records.events.base import Event, Undo


@dataclass(frozen=True)
class MessageLink:
    guild_id: Snowflake
    channel_id: Snowflake
    message_id: Snowflake


class NoteState(StrEnum):
    AS_WRITTEN = "as-written"
    EDITED = "edited"
    REMOVED = "removed"
    # A private note whose words have gone into a public one.
    REVEALED = "revealed"


class Noted(Event):
    """A note as it stands now: an edit or a removal rewrites this event in the log.

    One that was made of a message has its `link`, and the seat of whoever said it, if they have one.
    """

    text: Words
    link: MessageLink | None = None
    speaker_id: Id | None = None
    state: NoteState = NoteState.AS_WRITTEN

    @property
    def has_words(self) -> bool:
        return self.state in (NoteState.AS_WRITTEN, NoteState.EDITED)


class NoteRevealed(Noted, undo=Undo.NEVER):
    """A public note that was private. It enters the story at the moment when the table learns it."""


class NoteEdited(Event):
    """`note_id` is the note's action. This event has none of the words, so that a removal leaves no copy."""

    note_id: Id


class NoteRemoved(Event):
    note_id: Id


class Undone(Event, undo=Undo.NOTE):
    """`kind` names the event that was taken back, and `concerns` the characters in it."""

    kind: OwnText
    concerns: tuple[Who, ...]
