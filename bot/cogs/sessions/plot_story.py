"""Each Plot told once, as it stands, with who paid into it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.cogs.shared.event_text import AnyReceipt
from bot.ui import esc, text
from engine.records import events
from engine.records.base import Who
from engine.records.rows import PlotState
from engine.rules.plots import PLOT_BONUS

PlotEvent = events.PlotStarted | events.PlotFed | events.PlotBonus | events.PlotManaged | events.PlotConcluded


@dataclass
class PlotStory:
    """`last_action` is the number of the last action that moved the Plot.

    `paid` and the payers' latest `names` go by character. `earlier` is what it held before this part of the story.
    """

    plot: events.Progress
    last_action: int = 0
    paid: Counter[str] = field(default_factory=Counter)
    names: dict[str, str] = field(default_factory=dict)
    earlier: int = 0

    def lines(self, most_payers: int | None = None, most_quoted: int = 4_000) -> list[str]:
        plot, name = self.plot, esc(self.plot.name, 120)
        if plot.state is PlotState.VETOED:
            return [f"🧩 The Plot “{name}” is vetoed"]
        if plot.state is PlotState.COMPLETE:
            state = f"🧩 The Plot “{name}” is complete"
        elif plot.state is PlotState.PROPOSED:
            state = f"🧩 The Plot “{name}” is proposed"
        else:
            delayed = "" if plot.state is PlotState.OPEN else f", {plot.state}"
            state = f"🧩 The Plot “{name}” has {plot.twists} of {plot.price} Twists{delayed}"
        shares = [f"{esc(self.names[payer], 60)} ({amount})" for payer, amount in self.paid.most_common(most_payers)]
        if others := len(self.paid) - len(shares):
            shares.append(f"and {others} more")
        paid = (
            [f"Paid by {', '.join(shares)}", f"Paid earlier: {self.earlier}" if self.earlier else ""] if shares else []
        )
        bought = f"> {esc(plot.outcome, most_quoted)}" if plot.outcome else ""
        return text.lines(state, paid, bought)


def _payment(event: PlotEvent) -> tuple[Who | None, int]:
    """Who paid in, with None for the GM, and how much."""
    if isinstance(event, events.PlotFed):
        return event.payer.who if event.payer else None, event.amount
    return (event.balance.who, PLOT_BONUS) if isinstance(event, events.PlotBonus) else (None, 0)


class PlotStories:
    """Follows Plots through their events, which must come in order."""

    def __init__(self, receipts: Iterable[AnyReceipt] = ()) -> None:
        self.stories: list[PlotStory] = []
        self.follow(receipts)

    def follow(self, receipts: Iterable[AnyReceipt]) -> None:
        for receipt in receipts:
            if isinstance(event := receipt.event, PlotEvent):
                story = None if isinstance(event, events.PlotStarted) else self.find(event.plot)
                payer, amount = _payment(event)
                if story is None:
                    self.stories.append(story := PlotStory(event.plot, earlier=event.plot.twists - amount))
                story.plot, story.last_action = event.plot, receipt.action.number
                if amount:
                    key = (payer.id or str(payer)) if payer else ""
                    story.paid[key] += amount
                    story.names[key] = str(payer or "the GM")

    def find(self, plot: events.Progress) -> PlotStory | None:
        """The first two releases' events have no id, so there the latest Plot of that name is meant."""
        for story in reversed(self.stories):
            known = story.plot
            if known.id == plot.id if known.id and plot.id else known.name.text == plot.name.text:
                return story
        return None
