"""The card of an offer of Bad Luck, and the way on from a spend that the rules refuse."""

from dataclasses import replace

from bot.cogs.shared import display, receipts
from bot.cogs.shared.event_text import AnyReceipt, event_text
from bot.cogs.shared.live import draw
from bot.cogs.twists import TwistAction
from bot.runtime import errors
from bot.ui import Button, Card, CustomId, Place, Tone
from engine.play.twists.complications import Offered, OfferView
from engine.records.events import BadLuckOffered
from engine.records.subjects import Shown, Subject
from engine.rules import MOST_TWISTS
from engine.rules.refusals import CannotAfford, DirectHit, NoReserve


@draw.register
def offer_card(view: OfferView) -> Card:
    shows, event = Subject(Shown.OFFER, view.id), view.receipt.event
    if view.over:
        wording = event_text(event, view.receipt)
        return Card([f"{wording.icon} ~~{wording.headline}~~ (lapsed)"], Tone.PLAIN, shows=shows)
    cap = display.cap_warning(view.twists, event.payout.amount) if isinstance(event, BadLuckOffered) else ""
    return replace(receipts.card(view.receipt, cap), shows=shows)


def answered(offer_id: str, receipt: AnyReceipt) -> Card:
    return replace(offer_card(OfferView(offer_id, receipt)), place=Place.LIVE)


def offer(offered: Offered) -> list[Card]:
    return [offer_card(OfferView(offered.receipt.event.offer_id, offered.receipt, twists=offered.twists))]


def _complication_button(refused: CustomId) -> Button:
    """It is for the character whose spend was refused, since the GM may be acting for them."""
    character_id = refused.ref if refused.action in (TwistAction.THEME, TwistAction.IMMUNITY) else ""
    return Button("Complication", CustomId(TwistAction.COMPLICATION, character_id))


errors.button_for("/take-complication", _complication_button)
errors.form_labels(TwistAction.THEME, {"target": "For whom"})


@errors.explain.register
def _cannot_afford(refusal: CannotAfford, custom_id: CustomId | None) -> list[Card]:
    advice = "`/take-complication` earns more." if refusal.twists < MOST_TWISTS else ""
    return [errors.cause(refusal, advice, custom_id)]


@errors.explain.register
def _no_reserve(refusal: NoReserve, custom_id: CustomId | None) -> list[Card]:
    return [errors.cause(refusal, "" if custom_id else "`/gm reserve` does that.")]


@errors.explain.register
def _direct_hit(refusal: DirectHit, custom_id: CustomId | None) -> list[Card]:
    return [errors.cause(refusal, "Leave `target` empty for that.", custom_id)]
