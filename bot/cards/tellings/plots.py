"""Plots."""

from bot.cards import text
from bot.cards.model import Tone
from bot.cards.tellings.base import Telling, Told, tell
from bot.cards.text import esc, small
from engine.records import events


@tell.register
def _started(event: events.PlotStarted, told: Told) -> Telling:
    details = [small("`/plot add` pays in. Each session one player leads; the others can add 1 each.")]
    return Telling(
        "🧩", f"A new Plot: {esc(event.plot.name)}", None, [text.progress(event.plot)], details, tone=Tone.STORY
    )


@tell.register
def _fed(event: events.PlotFed, told: Told) -> Telling:
    payer = event.payer
    return Telling(
        "🧩",
        f"{esc(payer.who) if payer else 'The GM'} puts {text.count(event.amount, 'Twist')} into {esc(event.plot.name)}",
        story=[text.progress(event.plot)],
        details=[small(*map(esc, event.ties), "leads it this session" if event.lead else "")],
        balances=[text.purse(payer.change)] if payer else [],
        tone=Tone.SPEND,
    )


@tell.register
def _bonus(event: events.PlotBonus, told: Told) -> Telling:
    headline = f"Plot bonus: 1 Twist to {esc(event.balance.who)}, and 1 to {esc(event.plot.name)}"
    return Telling(
        "🧩", headline, story=[text.progress(event.plot)], balances=[text.purse(event.balance.change)], tone=Tone.GAIN
    )


@tell.register
def _managed(event: events.PlotManaged, told: Told) -> Telling:
    return Telling(
        "🧩",
        f"The GM rules on {esc(event.plot.name)}",
        story=[text.progress(event.plot)],
        details=["What was paid in this session comes back."] if event.refunds else [],
        balances=[text.named_purse(one) for one in event.refunds],
        tone=Tone.STORY,
    )
