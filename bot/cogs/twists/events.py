"""Twists and Reserve being spent, earned and given."""

from dataclasses import replace

from bot.cogs.effects import EffectAction
from bot.cogs.plots import PlotAction
from bot.cogs.shared import display
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.cogs.twists import TwistAction
from bot.ui import Button, CustomId, Style, Tone, esc, small, text
from engine.records import events
from engine.records.base import Words
from engine.rules import Kind, Payout
from engine.rules.twists import OVERRULE_BONUS, STRONG_CORE_VALUE

Spend = events.ThemeUsed | events.ImmunityBought


def _spend(icon: str, headline: str, quote: Words, event: Spend, receipt: AnyReceipt, *terms: str) -> EventText:
    softens = f"Softens “{esc(event.counters, 200)}”; the GM decides if that clears it." if event.counters else ""
    taken = ", ".join(f"“{esc(words, 80)}”" for words in receipt.willing[-3:])
    more = " and more" if len(receipt.willing) > 3 else ""
    details = [small(*terms), small(f"🍳 Frying Pan Rule: this can't soften {taken}{more}.") if taken else ""]
    return EventText(icon, headline, quote, [softens], details, [display.purse(event.twists)], Tone.SPEND)


def _no_bonus(payout: Payout, core_value: Words | None) -> str:
    if core_value is None or payout.bonus:
        return ""
    return small(f"{esc(core_value)} adds nothing: that takes {STRONG_CORE_VALUE} or more, and not Self-Preservation.")


@event_text.register
def _theme_used(event: events.ThemeUsed, receipt: AnyReceipt) -> EventText:
    cost = -event.twists.amount
    gains = event.target == event.who and event.kind is Kind.ADVANTAGE
    target = None if gains else event.target
    on = f" {'for' if event.kind is Kind.ADVANTAGE else 'on'} {esc(target)}" if target else ""
    price = f"costs {cost}" if cost else "this scene's free Effect"
    headline = (
        f"{esc(event.who)} {'gains' if gains else 'creates'} a {display.effect_name(event.level, event.kind)}{on}"
    )
    overrule = [] if event.level.lasts else [Button("Overrule", CustomId(TwistAction.OVERRULE, event.effect_id))]
    return replace(_spend("✨", headline, event.description, event, receipt, esc(event.theme), price), buttons=overrule)


@event_text.register
def _overruled(event: events.Overruled, receipt: AnyReceipt) -> EventText:
    details = [
        "The Twist that it cost comes back." if event.refund else "",
        "This scene's free Effect is back." if event.free_effect_back else "",
        f"+{OVERRULE_BONUS} Twist for the first overrule this session."
        if event.first
        else small("Only the first overrule of a session pays a Twist."),
    ]
    headline = f"The GM overrules {esc(event.who)}"
    return EventText(
        "✋", headline, event.description, details=details, balances=[display.purse(event.twists)], tone=Tone.GAIN
    )


@event_text.register
def _taken(event: events.ComplicationTaken, receipt: AnyReceipt) -> EventText:
    paid = event.payout
    verb = "accepts Bad Luck:" if event.bad_luck else "takes"
    nothing = (
        ""
        if paid.amount
        else small(f"It earns nothing: Tech {paid.tech} shrugs off a {paid.level.title()} Complication.")
    )
    bonus = [Button("Plot bonus", CustomId(PlotAction.BONUS, event.effect_id))] if receipt.plots_open else []
    headline = f"{esc(event.who)} {verb} a {display.effect_name(paid.level, Kind.COMPLICATION)}"
    details = [display.payout(paid, event.core_value), nothing, _no_bonus(paid, event.core_value)]
    buttons = [Button("Fill in", CustomId(EffectAction.FILL_IN, event.effect_id)), *bonus]
    return EventText("🔥", headline, event.description, (), details, [display.purse(event.twists)], Tone.GAIN, buttons)


@event_text.register
def _immunity(event: events.ImmunityBought, receipt: AnyReceipt) -> EventText:
    terms = esc(event.through), f"costs {-event.twists.amount}", "until the session ends"
    return _spend("🛡️", f"{esc(event.who)} has Plot Immunity", event.hazard, event, receipt, *terms)


@event_text.register
def _reserve_spent(event: events.ReserveSpent, receipt: AnyReceipt) -> EventText:
    balance = event.balance
    story = [display.reserve(balance.change.after, balance.most)]
    what = f"the Bonus Reserve for {esc(event.bonus_for)}" if event.bonus_for else "Reserve"
    return EventText("🔋", f"{esc(balance.who)} spends {what}", event.reason, story, tone=Tone.SPEND)


@event_text.register
def _gift(event: events.Gift, receipt: AnyReceipt) -> EventText:
    size = abs(event.amount)
    what = f"{size} Reserve" if event.of_reserve else text.count(size, "Twist")
    whom = esc(event.balances[0].who) if len(event.balances) == 1 else f"each of {len(event.balances)} characters"
    headline = f"The GM gives {what} to {whom}" if event.amount > 0 else f"The GM takes {what} from {whom}"
    if event.of_reserve:
        story = [
            f"{esc(balance.who)}: {display.reserve(balance.change.after, balance.most)} · was {balance.change.before}"
            for balance in event.balances
        ]
        return EventText("🔋", headline, event.reason, story, tone=Tone.GAIN)
    balances = [
        display.named_purse(balance) if len(event.balances) > 1 else display.purse(balance.change)
        for balance in event.balances
    ]
    return EventText("🎁", headline, event.reason, balances=balances, tone=Tone.GAIN)


def offer_buttons(offer_id: str) -> list[Button]:
    return [
        Button("Accept", CustomId(TwistAction.OFFER, offer_id, detail="yes"), Style.MAIN),
        Button("Decline", CustomId(TwistAction.OFFER, offer_id, detail="no")),
    ]


@event_text.register
def _offered(event: events.BadLuckOffered, receipt: AnyReceipt) -> EventText:
    paid = event.payout
    headline = f"Bad Luck for {esc(event.who)}? A {display.effect_name(paid.level, Kind.COMPLICATION)}"
    details = [f"If accepted: {display.payout(paid, event.core_value)}", _no_bonus(paid, event.core_value)]
    buttons = offer_buttons(event.offer_id)
    return EventText("🍀", headline, event.description, (), details, (), Tone.GAIN, buttons, bookkeeping=True)


@event_text.register
def _declined(event: events.BadLuckDeclined, receipt: AnyReceipt) -> EventText:
    return EventText("🍀", f"{esc(event.who)} declines Bad Luck", event.description)
