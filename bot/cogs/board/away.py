"""**Away** and **Back**: the buttons, the GM's menu of who is away, and the receipt."""

from typing import Any

from bot.cogs.board import BoardAction
from bot.cogs.board.me import away_id
from bot.cogs.shared import receipts
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.runtime.routing import Click, Route, on_click
from bot.ui import Card, CustomId, Menu, Option, Place, esc, small, text
from bot.ui.paging import paginate
from engine.play.board.away import set_away
from engine.play.board.views import seats_for_gm
from engine.records.events import AwayChanged
from engine.records.rows import Seat


def _set(click: Click) -> Route[Any]:
    state, _, seat_id = click.who.partition(".")
    return set_away(state == "away", seat_id), receipts.card


def _who_is_away(seats: list[Seat], number: int) -> Card:
    page = paginate(
        seats,
        CustomId(BoardAction.WHO_IS_AWAY),
        number,
        lambda seat: f"{esc(seat.name)}{' is **away**' if seat.away else ' is here'}",
    )
    options = [
        Option(away_id(seat.id, away=not seat.away).who, f"{seat.name} is {'back' if seat.away else 'away'}")
        for seat in page.items
    ]
    return Card(
        ["### Who is away", *page.lines],
        controls=[Menu("Say that…", CustomId(BoardAction.AWAY), options), page.buttons],
        private=True,
        place=Place.HERE,
        again=CustomId(BoardAction.WHO_IS_AWAY, detail=str(number)),
    )


on_click(BoardAction.AWAY, _set)
on_click(BoardAction.WHO_IS_AWAY, lambda click: (seats_for_gm(), lambda seats: _who_is_away(seats, click.page)))


@event_text.register
def _away_changed(event: AwayChanged, receipt: AnyReceipt) -> EventText:
    name = esc(receipt.name(event.seat_id))
    if not event.away:
        return EventText("👋", f"{name} is back", bookkeeping=True)
    details = text.lines(small("They keep their Twists.") if event.who else "", small("Acting brings them back."))
    return EventText("💤", f"{name} is away", details=details, bookkeeping=True)
