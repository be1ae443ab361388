"""Each Plot told once, as it stands, with who paid into it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.cogs.shared.event_text import AnyReceipt
from bot.ui import esc, text
from engine.records import events
from engine.records.rows import PlotState
from engine.rules.plots import PLOT_BONUS

PlotEvent = events.PlotStarted | events.PlotFed | events.PlotBonus | events.PlotManaged | events.PlotConcluded


@dataclass
class PlotStory:
    """`last_action` is the number of the last action that moved the Plot, and `paid` is by payer's name."""

    plot: events.Progress
    last_action: int = 0
    paid: Counter[str] = field(default_factory=Counter)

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
        shares = [f"{esc(payer, 60)} ({amount})" for payer, amount in self.paid.most_common(most_payers)]
        if others := len(self.paid) - len(shares):
            shares.append(f"and {others} more")
        if shares and self.paid.total() < plot.twists and plot.state is PlotState.COMPLETE:
            # The rest was paid in another part of the story.
            shares.append(f"of {plot.twists} in all")
        bought = f"> {esc(plot.outcome, most_quoted)}" if plot.outcome else ""
        return text.lines(state, f"Paid by {', '.join(shares)}" if shares else "", bought)


class PlotStories:
    """Follows Plots through their events, which must come in order."""

    def __init__(self, receipts: Iterable[AnyReceipt] = ()) -> None:
        self.stories: list[PlotStory] = []
        self.follow(receipts)

    def follow(self, receipts: Iterable[AnyReceipt]) -> None:
        for receipt in receipts:
            if isinstance(event := receipt.event, PlotEvent):
                story = None if isinstance(event, events.PlotStarted) else self.find(event.plot)
                if story is None:
                    self.stories.append(story := PlotStory(event.plot))
                story.plot, story.last_action = event.plot, receipt.action.number
                if isinstance(event, events.PlotFed):
                    story.paid[str(event.payer.who) if event.payer else "the GM"] += event.amount
                elif isinstance(event, events.PlotBonus):
                    story.paid[str(event.balance.who)] += PLOT_BONUS

    def find(self, plot: events.Progress) -> PlotStory | None:
        """The first two releases' events have no id, so there the latest Plot of that name is meant."""
        for story in reversed(self.stories):
            known = story.plot
            if known.id == plot.id if known.id and plot.id else known.name.text == plot.name.text:
                return story
        return None
