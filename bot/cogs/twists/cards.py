"""An offer of Bad Luck, and the way on from a spend that the rules refuse."""

from dataclasses import replace

from bot.cogs.shared import receipts
from bot.cogs.shared.event_text import AnyReceipt, event_text
from bot.cogs.shared.live import draw
from bot.runtime.errors import cause, explain
from bot.ui import Card, CustomId, Place, Tone, note
from engine.play.twists.complications import Offered, OfferView
from engine.records.subjects import Shown, Subject
from engine.rules import MOST_TWISTS
from engine.rules.refusals import CannotAfford, DirectHit, NoReserve, Refusal

_ADVICE: dict[type[Refusal], str] = {
    CannotAfford: "`/take-complication` earns more.",
    NoReserve: "`/gm reserve` does that.",
    DirectHit: "Leave `target` empty for that.",
}


@draw.register
def offer_card(view: OfferView) -> Card:
    card = replace(receipts.card(view.receipt), shows=Subject(Shown.OFFER, view.id))
    if view.over:
        wording = event_text(view.receipt.event, view.receipt)
        return replace(
            card, text=[f"{wording.icon} ~~{wording.headline}~~ (lapsed)"], tone=Tone.PLAIN, controls=(), picture=""
        )
    return card


def answered(offer_id: str, receipt: AnyReceipt) -> Card:
    return replace(offer_card(OfferView(offer_id, receipt)), place=Place.LIVE)


def offer(offered: Offered) -> list[Card]:
    card = offer_card(OfferView(offered.receipt.event.offer_id, offered.receipt))
    card = replace(card, pings=[offered.user_id] if offered.user_id else [])
    return [card, note(*receipts.immunity_warnings(offered.warnings))] if offered.warnings else [card]


@explain.register(CannotAfford | NoReserve | DirectHit)
def _with_advice(refusal: Refusal, custom_id: CustomId | None) -> list[Card]:
    full = isinstance(refusal, CannotAfford) and refusal.twists == MOST_TWISTS
    return [cause(refusal, "" if full else _ADVICE[type(refusal)])]
