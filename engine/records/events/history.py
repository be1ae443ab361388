"""What is about the log itself."""

from dataclasses import dataclass

from engine.records.base import Id, OwnText, Snowflake, Who, Words
from engine.records.events.base import Event, Undo


@dataclass(frozen=True)
class MessageLink:
    guild_id: Snowflake
    channel_id: Snowflake
    message_id: Snowflake


class Noted(Event):
    """A note made of a message has its `link`, and the seat of whoever said it, if they have one."""

    text: Words
    link: MessageLink | None = None
    speaker_id: Id | None = None


class Undone(Event, undo=Undo.NOTE):
    """`kind` names the event that was taken back, and `concerns` the characters in it."""

    kind: OwnText
    concerns: tuple[Who, ...]
