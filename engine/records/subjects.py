"""What a public message shows, and where such a message is."""

from dataclasses import dataclass
from enum import StrEnum


class Shown(StrEnum):
    """The kinds of thing that a public card can show. The values are stored.

    A `Subject`'s `ref` is the id of the thing itself, unless a comment here names something else.
    """

    RECEIPT = "receipt"  # the action
    CONFLICT = "conflict"
    OFFER = "offer"
    CUTSCENE = "cutscene"
    PROJECT = "project"
    SHEET = "sheet"  # the character
    BOARD = "board"  # the session's number
    STATUS = "status"  # the channel
    PLOTS = "plots"  # the channel
    PLOT = "plot"  # It has no card of its own, and links to the receipt that proposed it.


# What can wait for someone, and so can be linked to and called up.
AWAITING = (Shown.CONFLICT, Shown.OFFER, Shown.CUTSCENE, Shown.PROJECT)


@dataclass(frozen=True, slots=True)
class Subject:
    """What one card shows. For a receipt, `watch` is the id of a row whose changes also redraw it."""

    kind: Shown
    ref: str
    watch: str = ""


@dataclass(frozen=True, slots=True)
class Posted:
    """A public message of the bot's, and what it shows.

    `pinned` is None where the bot may not pin. `missed` is true if the message couldn't be reached for an edit.
    """

    message_id: int
    channel_id: int
    subject: Subject
    pinned: bool | None = None
    missed: bool = False
