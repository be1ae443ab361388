"""Twists and Reserve being spent, earned and given."""

from bot.cards import text
from bot.cards.model import Button, Style, Tone
from bot.cards.presses import Do, Press
from bot.cards.tellings.base import Telling, Told, tell
from bot.cards.text import esc, small
from engine.records import events
from engine.records.base import Words
from engine.rules import Kind, Level, Payout
from engine.rules.twists import STRONG_CORE_VALUE


def _softens(counters: Words | None) -> str:
    return f"Softens “{esc(counters, 200)}”; the GM decides if that clears it." if counters else ""


def _frying_pan(told: Told) -> str:
    taken = ", ".join(f"“{esc(one, 80)}”" for one in told.willing[-3:])
    more = " and more" if len(told.willing) > 3 else ""
    return small(f"🍳 Frying Pan Rule: this can't soften {taken}{more}.") if taken else ""


def _no_bonus(payout: Payout, core_value: Words | None) -> str:
    if core_value is None or payout.bonus:
        return ""
    return small(f"{esc(core_value)} adds nothing: that takes {STRONG_CORE_VALUE} or more, and not Self-Preservation.")


@tell.register
def _theme_used(event: events.ThemeUsed, told: Told) -> Telling:
    cost = -event.twists.amount
    gains = event.target == event.who and event.kind is Kind.ADVANTAGE
    target = None if gains else event.target
    on = f" {'for' if event.kind is Kind.ADVANTAGE else 'on'} {esc(target)}" if target else ""
    price = f"costs {cost}" if cost else "this scene's free Effect"
    return Telling(
        "✨",
        f"{esc(event.who)} {'gains' if gains else 'creates'} a {text.effect_name(event.level, event.kind)}{on}",
        event.description,
        story=[_softens(event.counters)],
        details=[small(esc(event.theme), price), _frying_pan(told)],
        balances=[text.purse(event.twists)],
        tone=Tone.SPEND,
        buttons=[Button("Overrule", Press(Do.OVERRULE, event.effect_id))] if event.level is Level.TRIVIAL else [],
    )


@tell.register
def _overruled(event: events.Overruled, told: Told) -> Telling:
    details = [
        "The Twist that it cost comes back." if event.refund else "",
        "This scene's free Effect is back." if event.free_effect_back else "",
        "+1 Twist for the first overrule this session."
        if event.first
        else small("Only the first overrule of a session pays a Twist."),
    ]
    headline = f"The GM overrules {esc(event.who)}"
    return Telling(
        "✋", headline, event.description, details=details, balances=[text.purse(event.twists)], tone=Tone.GAIN
    )


@tell.register
def _taken(event: events.ComplicationTaken, told: Told) -> Telling:
    paid = event.payout
    verb = "accepts Bad Luck:" if event.bad_luck else "takes"
    nothing = (
        ""
        if paid.amount
        else small(f"It earns nothing: Tech {paid.tech} shrugs off a {paid.level.title()} Complication.")
    )
    bonus = [Button("Plot bonus", Press(Do.PLOT_BONUS, event.effect_id))] if told.plots_open else []
    return Telling(
        "🔥",
        f"{esc(event.who)} {verb} a {text.effect_name(paid.level, Kind.COMPLICATION)}",
        event.description,
        details=[text.payout(paid, event.core_value), nothing, _no_bonus(paid, event.core_value)],
        balances=[text.purse(event.twists)],
        tone=Tone.GAIN,
        buttons=[Button("Fill in", Press(Do.FILL_IN, event.effect_id)), *bonus],
    )


@tell.register
def _immunity(event: events.ImmunityBought, told: Told) -> Telling:
    return Telling(
        "🛡️",
        f"{esc(event.who)} has Plot Immunity",
        event.hazard,
        story=[_softens(event.counters)],
        details=[
            small(esc(event.through), f"costs {-event.twists.amount}", "until the session ends"),
            _frying_pan(told),
        ],
        balances=[text.purse(event.twists)],
        tone=Tone.SPEND,
    )


@tell.register
def _reserve_spent(event: events.ReserveSpent, told: Told) -> Telling:
    balance = event.balance
    story = [text.reserve(balance.change.after, balance.most)]
    return Telling("🔋", f"{esc(balance.who)} spends Reserve", event.reason, story, tone=Tone.SPEND)


@tell.register
def _gift(event: events.Gift, told: Told) -> Telling:
    size = abs(event.amount)
    what = f"{size} Reserve" if event.of_reserve else text.count(size, "Twist")
    whom = esc(event.balances[0].who) if len(event.balances) == 1 else f"each of {len(event.balances)} characters"
    headline = f"The GM gives {what} to {whom}" if event.amount > 0 else f"The GM takes {what} from {whom}"
    if event.of_reserve:
        story = [
            f"{esc(one.who)}: {text.reserve(one.change.after, one.most)} · was {one.change.before}"
            for one in event.balances
        ]
        return Telling("🔋", headline, event.reason, story, tone=Tone.GAIN)
    balances = [text.named_purse(one) if len(event.balances) > 1 else text.purse(one.change) for one in event.balances]
    return Telling("🎁", headline, event.reason, balances=balances, tone=Tone.GAIN)


def offer_buttons(offer_id: str) -> list[Button]:
    return [
        Button("Accept", Press(Do.OFFER, offer_id, detail="yes"), Style.MAIN),
        Button("Decline", Press(Do.OFFER, offer_id, detail="no")),
    ]


@tell.register
def _offered(event: events.BadLuckOffered, told: Told) -> Telling:
    paid = event.payout
    return Telling(
        "🍀",
        f"Bad Luck for {esc(event.who)}? A {text.effect_name(paid.level, Kind.COMPLICATION)}",
        event.description,
        details=[f"If accepted: {text.payout(paid, event.core_value)}", _no_bonus(paid, event.core_value)],
        tone=Tone.GAIN,
        buttons=offer_buttons(event.offer_id),
        bookkeeping=True,
    )


@tell.register
def _declined(event: events.BadLuckDeclined, told: Told) -> Telling:
    return Telling("🍀", f"{esc(event.who)} declines Bad Luck", event.description)
