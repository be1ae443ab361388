"""Keeps private cards up to date. One can be edited only with its interaction's token, which lasts 15 minutes."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.runtime import errors
from bot.runtime.delivery import TOKEN_LIFE, UNREACHABLE, Render, Sent
from bot.ui import Card, text
from engine.rules import Refusal

_EACH_PERSON = 2


@dataclass
class _Open:
    """A private card that can still be edited. `again` draws it afresh, and is None if it never changes."""

    user_id: int
    sent: Sent
    card: Card
    again: Callable[[], Awaitable[Card]] | None


class PrivateCards:
    def __init__(self, render: Render) -> None:
        self._render = render
        self._games: dict[str, dict[int, _Open]] = {}

    def sent(self, game_id: str, user_id: int, sent: Sent, again: Callable[[], Awaitable[Card]] | None) -> None:
        """Follow this card. Only each person's latest two are followed: older ones have a button to redraw them."""
        cards = self._games.setdefault(game_id, {})
        cards.pop(sent.message_id, None)
        cards[sent.message_id] = _Open(user_id, sent, sent.card, again)
        for message_id in [key for key, kept in cards.items() if kept.user_id == user_id][:-_EACH_PERSON]:
            del cards[message_id]

    def forget(self, game_id: str, message_id: int) -> None:
        self._games.get(game_id, {}).pop(message_id, None)

    def has(self, game_id: str, message_id: int) -> bool:
        return message_id in self._games.get(game_id, {})

    async def redraw(self, game_id: str) -> None:
        for message_id, kept in list(self._games.get(game_id, {}).items()):
            try:
                card = await kept.again() if kept.again else kept.card
            except Refusal as refusal:
                card = Card([text.small("This is out of date."), *errors.cause(refusal).text], private=True)
                kept.again = None
            # Its owner may have turned it into something else meanwhile.
            if card.digest != kept.card.digest and self._games.get(game_id, {}).get(message_id) is kept:
                await self._edit(game_id, kept, card)

    async def reset_menus(self, game_id: str, message_id: int) -> None:
        """Edit the card without changing it. Until then, Discord sends nothing if the same option is chosen again."""
        if kept := self._games.get(game_id, {}).get(message_id):
            await self._edit(game_id, kept, kept.card)

    async def _edit(self, game_id: str, kept: _Open, card: Card) -> None:
        kept.card = card
        try:
            await kept.sent.edit(**self._render(card, editing=True))
        except UNREACHABLE:
            # Most likely it was dismissed.
            self.forget(game_id, kept.sent.message_id)

    def tidy(self) -> None:
        """Forget the cards whose tokens have expired."""
        oldest = time.monotonic() - TOKEN_LIFE
        for game_id, cards in list(self._games.items()):
            self._games[game_id] = {key: kept for key, kept in cards.items() if kept.sent.began > oldest}
            if not self._games[game_id]:
                del self._games[game_id]
