"""What an undo says."""

from bot.cards import conflict, text
from bot.cards.model import Card, Place
from bot.cards.tellings import tell
from bot.cards.tellings.effects import cutscene_buttons
from bot.cards.tellings.twists import offer_buttons
from bot.cards.text import esc
from engine.play.undo import TakenBack


def taken_back(result: TakenBack) -> list[Card]:
    told, original = result.receipt, tell(result.original.event, result.original)
    balances = [f"{esc(told.name(move.seat_id))}: {text.pips(move.after)} · was {move.before}" for move in result.moves]
    lines = text.lines(
        f"↩️ **Undone** by {esc(told.name(told.action.seat_id))}",
        f"{original.icon} ~~{original.headline}~~",
        text.quote(original.quote),
        "The offer stands again." if result.offer_id else "",
        "They are in peril again." if result.cutscene_id else "",
        balances,
    )
    buttons = offer_buttons(result.offer_id) if result.offer_id else []
    buttons += cutscene_buttons(result.cutscene_id) if result.cutscene_id else []
    card = Card(lines, controls=[buttons], private=told.action.secret)
    if result.conflict:
        return [card, conflict.card(result.conflict, Place.HOME)]
    if told.action.secret:
        return [card]
    # The receipt whose button was pressed mustn't go on reading as if it had happened.
    return [card, Card([f"{original.icon} ~~{original.headline}~~ (undone)"], place=Place.REFRESH)]
