"""Twists and Reserve being spent, earned and given."""

from bot.cogs.effects import EffectAction
from bot.cogs.plots import PlotAction
from bot.cogs.shared import display, receipts
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.cogs.twists import TwistAction
from bot.ui import Button, CustomId, Style, Tone, esc, small, text
from engine.records import events
from engine.records.base import Words
from engine.rules import Kind, Payout
from engine.rules.sheet import is_self_preservation
from engine.rules.twists import OVERRULE_BONUS, STRONG_CORE_VALUE


def _softens(complication: Words | None) -> str:
    return f"Softens “{esc(complication, 200)}”" if complication else ""


def _frying_pan(receipt: AnyReceipt) -> str:
    """It shows only on a spend whose words are like those of a Complication that the player took willingly."""
    taken = text.names((f"“{words}”" for words in receipt.willing), 80, first=1)
    return small(f"🍳 This can't soften {taken}.") if taken else ""


def _no_bonus(payout: Payout, core_value: Words | None) -> str:
    if core_value is None or payout.bonus:
        return ""
    if is_self_preservation(core_value.text):
        return small("Self-Preservation adds nothing.")
    return small(f"{esc(core_value)} is under {STRONG_CORE_VALUE}, and adds nothing.")


@event_text.register
def _theme_used(event: events.ThemeUsed, receipt: AnyReceipt) -> EventText:
    effect = display.effect_name(event.level, event.kind)
    if event.target is None:
        deed = f"creates a {effect}"
    elif event.kind is Kind.COMPLICATION:
        deed = f"creates a {effect} on {esc(event.target)}"
    elif event.target == event.who:
        deed = f"gains a {effect}"
    else:
        deed = f"creates a {effect} for {esc(event.target)}"
    return EventText(
        icon="✨",
        headline=f"{esc(event.who)} {deed}",
        quote=event.description,
        story=[_softens(event.counters)],
        details=[*display.spent_through(esc(event.theme), event.twists), _frying_pan(receipt)],
        balances=[display.purse(event.twists)],
        tone=Tone.SPEND,
        buttons=receipts.overrule_button(event),
    )


@event_text.register
def _overruled(event: events.Overruled, receipt: AnyReceipt) -> EventText:
    details = [
        "The Twist that it cost comes back." if event.refund else "",
        "This scene's free Effect is back." if event.free_effect_back else "",
        f"+{OVERRULE_BONUS} for the session's first overrule" if event.first else "",
    ]
    return EventText(
        icon="✋",
        headline=f"The GM overrules {esc(event.who)}",
        quote=event.description,
        story=[f"💀 {esc(event.in_peril)} is in peril again." if event.in_peril else ""],
        details=details,
        balances=[display.purse(event.twists)],
        tone=Tone.GAIN,
    )


@event_text.register
def _taken(event: events.ComplicationTaken, receipt: AnyReceipt) -> EventText:
    paid = event.payout
    verb = "accepts Bad Luck:" if event.bad_luck else "takes"
    nothing = "" if paid.amount else small("At that Tech, it earns nothing.")
    bonus = [Button("Plot bonus", CustomId(PlotAction.BONUS, event.effect_id))] if receipt.plots_open else []
    return EventText(
        icon="🔥",
        headline=f"{esc(event.who)} {verb} a {display.effect_name(paid.level, Kind.COMPLICATION)}",
        quote=event.description,
        details=[display.payout(paid, event.core_value), _no_bonus(paid, event.core_value) or nothing],
        balances=[display.purse(event.twists)],
        tone=Tone.GAIN,
        buttons=[Button("Fill in", CustomId(EffectAction.FILL_IN, event.effect_id)), *bonus],
    )


@event_text.register
def _immunity(event: events.ImmunityBought, receipt: AnyReceipt) -> EventText:
    return EventText(
        icon="🛡️",
        headline=f"{esc(event.who)} has Plot Immunity",
        quote=event.hazard,
        story=[_softens(event.counters)],
        details=[small(f"Through {esc(event.through)}"), _frying_pan(receipt)],
        balances=[display.purse(event.twists)],
        tone=Tone.SPEND,
    )


@event_text.register
def _reserve_spent(event: events.ReserveSpent, receipt: AnyReceipt) -> EventText:
    balance = event.balance
    story = [display.reserve(balance.change.after, balance.most)]
    what = f"the Bonus Reserve for {esc(event.bonus_for)}" if event.bonus_for else "Reserve"
    return EventText("🔋", f"{esc(balance.who)} spends {what}", event.reason, story, tone=Tone.SPEND)


@event_text.register
def _gift(event: events.Gift, receipt: AnyReceipt) -> EventText:
    size, first, several = abs(event.amount), event.balances[0], len(event.balances) > 1
    what = f"{size} Reserve" if event.of_reserve else text.count(size, "Twist")
    verb, preposition = ("gives", "to") if event.amount > 0 else ("takes", "from")
    headline = f"The GM {verb} {what} " + ("each" if several else f"{preposition} {esc(first.who)}")
    shortfall = display.shortfall(event.balances)
    if not event.of_reserve:
        balances = display.purses(event.balances) if several else [display.purse(first.change)]
        return EventText("🎁", headline, event.reason, balances=balances, tone=Tone.GAIN, shortfall=shortfall)
    if several:
        story = [f"{esc(one.who)}: {display.reserve(one.change.after, one.most)}" for one in event.balances]
    else:
        story = [f"{display.reserve(first.change.after, first.most)} (was {first.change.before})"]
    return EventText("🔋", headline, event.reason, story, tone=Tone.GAIN, shortfall=shortfall)


def offer_buttons(offer_id: str) -> list[Button]:
    return [
        Button("Accept", CustomId(TwistAction.OFFER, offer_id, detail="yes"), Style.MAIN),
        Button("Decline", CustomId(TwistAction.OFFER, offer_id, detail="no")),
    ]


@event_text.register
def _offered(event: events.BadLuckOffered, receipt: AnyReceipt) -> EventText:
    paid = event.payout
    headline = f"Bad Luck for {esc(event.who)}? A {display.effect_name(paid.level, Kind.COMPLICATION)}"
    details = [display.offered(paid, event.core_value), _no_bonus(paid, event.core_value)]
    buttons = offer_buttons(event.offer_id)
    return EventText("🍀", headline, event.description, (), details, (), Tone.GAIN, buttons, bookkeeping=True)


@event_text.register
def _declined(event: events.BadLuckDeclined, receipt: AnyReceipt) -> EventText:
    return EventText("🍀", f"{esc(event.who)} declines Bad Luck", event.description)
