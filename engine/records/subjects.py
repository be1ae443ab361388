"""What a public message shows, and where such a message is."""

from dataclasses import dataclass
from enum import StrEnum


class Shown(StrEnum):
    """With what each one's `ref` is. The values are stored."""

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
    """`watch` is another row whose change shows on a receipt."""

    kind: Shown
    ref: str
    watch: str = ""


@dataclass(frozen=True, slots=True)
class Posted:
    """`pinned` is None where the bot may not pin."""

    message_id: int
    channel_id: int
    subject: Subject
    pinned: bool | None = None
    missed: bool = False
