"""Telling a game once, in private, what keeps the bot from editing or pinning its cards."""

import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.runtime.delivery import TOKEN_LIFE, UNREACHABLE, Render
from bot.ui import Card, note
from engine.play.board import live_cards
from engine.play.runner import Runner

_UNTIL_THEN = "Until then, a card catches up when it is pressed."
_NO_ROOM = "That channel has no room for another pin. Unpin something, and the next session's board will be."
_PINS_ARE_FULL = 30003
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Warning:
    """It is for anyone in `channel_id` or, without one, for a GM. Its `key` is stored, so that it is given once."""

    key: str
    card: Card
    channel_id: int | None = None


class Warnings:
    """Only an interaction can carry a private message, so a warning waits for one from whoever should get it."""

    def __init__(self, runner: Runner, render: Render) -> None:
        self._runner, self._render = runner, render
        self._waiting: dict[str, dict[str, _Warning]] = {}
        self._given: set[tuple[str, str]] = set()
        # By game: the way to follow up a GM's last interaction, and when that lapses.
        self._gms: dict[str, tuple[discord.Webhook, float]] = {}

    def cannot_edit(self, game_id: str, channel_id: int, cause: str) -> None:
        self._add(game_id, _Warning(f"edit/{channel_id}", note(cause, _UNTIL_THEN)))

    def not_in_thread(self, game_id: str, thread_id: int, mention: str) -> None:
        cause = "⚠️ Twistkeeper isn't in this private thread, so its cards can't follow the game."
        card = note(cause, f"Mention {mention} here to add it.", _UNTIL_THEN)
        self._add(game_id, _Warning(f"thread/{thread_id}", card, thread_id))

    def cannot_pin(self, game_id: str, channel_id: int, lacking: Sequence[str] = (), *, code: int = 0) -> None:
        """`lacking` are the permissions that are known to be missing, and `code` is of Discord's refusal."""
        names = " and ".join(f"**{name}**" for name in lacking or ("Pin Messages", "Read Message History"))
        cause = _NO_ROOM if code == _PINS_ARE_FULL else f"Twistkeeper needs {names} there."
        card = note(f"📌 The board in <#{channel_id}> isn't pinned.", cause)
        self._add(game_id, _Warning(f"pin/{channel_id}/{code}", card))

    def _add(self, game_id: str, warning: _Warning) -> None:
        if (game_id, warning.key) not in self._given:
            self._waiting.setdefault(game_id, {})[warning.key] = warning

    async def after_answer(self, game_id: str, interaction: discord.Interaction[Any], *, gm: bool) -> None:
        # A form can't be followed by a message.
        if interaction.response.type in (None, discord.InteractionResponseType.modal):
            return
        if gm:
            self._gms[game_id] = interaction.followup, time.monotonic() + TOKEN_LIFE
            await self.tell_the_gm(game_id)
        await self._give(game_id, interaction.followup, interaction.channel_id)

    async def tell_the_gm(self, game_id: str) -> None:
        """At once, if a GM has used the bot in the last few minutes."""
        if game_id in self._gms:
            await self._give(game_id, self._gms[game_id][0], None)

    async def _give(self, game_id: str, follow_up: discord.Webhook, channel_id: int | None) -> None:
        waiting = self._waiting.get(game_id, {})
        for warning in [one for one in waiting.values() if one.channel_id == channel_id]:
            waiting.pop(warning.key, None)
            self._given.add((game_id, warning.key))
            try:
                if await live_cards.warn_once(self._runner, game_id, warning.key):
                    await follow_up.send(ephemeral=True, **self._render(warning.card))
            except UNREACHABLE as error:
                log.warning("A warning about permissions could not be given: %s", error)

    def tidy(self) -> None:
        now = time.monotonic()
        self._gms = {game_id: kept for game_id, kept in self._gms.items() if kept[1] > now}
        self._waiting = {game_id: waiting for game_id, waiting in self._waiting.items() if waiting}
