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

    `bookkeeping` is left out of a recap. `shortfall` corrects a headline's amount wherever the balances aren't shown.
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
    shortfall: str = ""

    @property
    def in_brief(self) -> str:
        """The headline, for a place that shows nothing else."""
        return f"{self.headline} ({self.shortfall})" if self.shortfall else self.headline


@singledispatch
def event_text(event: Event, receipt: AnyReceipt) -> EventText:
    raise NotImplementedError(f"{type(event).__name__} has no wording")
