"""The receipt for an action, and its entry in the log."""

from dataclasses import replace

from bot.cards import text
from bot.cards.model import Button, Card, Place, note
from bot.cards.presses import Do, Press
from bot.cards.tellings import Telling, tell
from bot.cards.tellings.base import Told
from bot.cards.text import esc, small
from engine.play.complications import Offered
from engine.records.base import Who, Words
from engine.records.events import ChannelLinked, Undo


def undo_button(told: Told) -> list[Button]:
    # From a channel just unlinked, a press could no longer find the game.
    stranded = isinstance(told.event, ChannelLinked) and not told.event.linked
    return (
        [Button("Undo", Press(Do.UNDO, told.action.id))] if told.action.undo is Undo.POSSIBLE and not stranded else []
    )


def headline(telling: Telling) -> str:
    return f"{telling.icon} **{telling.headline}**"


def acted_by(told: Told) -> str:
    action = told.action
    return esc(told.name(action.seat_id)) + (f" for {esc(told.name(action.for_seat_id))}" if action.for_seat_id else "")


def receipt(told: Told, *more: str) -> Card:
    """The balance comes last, so that the eye always finds it in the same place."""
    telling = tell(told.event, told)
    stand_in = small(f"By {acted_by(told)}") if told.action.for_seat_id else ""
    balances = text.fit(telling.balances, text.ROOM - 1_000)
    body = text.lines(headline(telling), text.quote(telling.quote), telling.story, telling.details, more, stand_in)
    lines = [*text.fit(body, text.ROOM - text.size(balances)), *balances]
    return Card(lines, telling.tone, [[*telling.buttons, *undo_button(told)]], private=told.action.secret)


def in_place(told: Told) -> Card:
    return replace(receipt(told), place=Place.HOME)


def late(told: Told) -> Card:
    card = receipt(told)
    return replace(card, text=[small("This is recorded, but its receipt may not have reached you:"), *card.text])


def summary(told: Told) -> list[str]:
    """An action in a line or two, to name it."""
    telling = tell(told.event, told)
    return text.lines(headline(telling), text.quote(telling.quote))


def immunity_warnings(warnings: list[tuple[Who, Words]]) -> list[str]:
    found = [f"⚠️ {esc(who)} has Plot Immunity to “{esc(hazard)}”." for who, hazard in warnings]
    return [*found, "If this is the same hazard, press **Undo**."] if found else []


def offer(offered: Offered) -> list[Card]:
    card = replace(receipt(offered.receipt), pings=[offered.user_id] if offered.user_id else [])
    return [card, note(*immunity_warnings(offered.warnings))] if offered.warnings else [card]
