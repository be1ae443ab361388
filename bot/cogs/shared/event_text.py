"""An event in words. Receipts, the log and the recap all draw on it, and each feature registers its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import singledispatch

from bot.ui import Button, Tone
from engine.play.receipt import Receipt
from engine.records.base import Words
from engine.records.events import Event

AnyReceipt = Receipt[Event]


@dataclass(frozen=True)
class EventText:
    """`story` lines belong in the log too; `details` and `balances` only on the receipt. All but `quote` are escaped.

    `bookkeeping` is left out of a recap.
    """

    icon: str
    headline: str
    quote: Words | None = None
    story: Sequence[str] = ()
    details: Sequence[str] = ()
    balances: Sequence[str] = ()
    tone: Tone = Tone.PLAIN
    buttons: Sequence[Button] = ()
    bookkeeping: bool = False


@singledispatch
def event_text(event: Event, receipt: AnyReceipt) -> EventText:
    raise NotImplementedError(f"{type(event).__name__} has no wording")
