"""Telling a game once, in private, what keeps the bot from editing or pinning its cards."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.runtime.channels import Unreachable
from bot.runtime.delivery import TOKEN_LIFE, UNREACHABLE, Render, can_follow_up
from bot.runtime.recent import Recent
from bot.ui import Card, note
from engine.play.board import live_cards
from engine.play.runner import Runner

_UNTIL_THEN = "Until then, a card catches up when it is pressed."
_NO_ROOM = "That channel has no room for another pin. Unpin something, and the next session's board will be pinned."
_PINS_ARE_FULL = 30003
_REMEMBERED = 10_000
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Warning:
    # It is stored with the game, so that the warning is given once.
    key: str
    card: Card
    # The warning is for anyone in this channel or, without one, for a GM.
    for_channel: int | None = None
    # The warning is dropped if this channel takes an edit before it is given.
    while_failing: int | None = None


class Warnings:
    """Only an interaction can carry a private message, so a warning waits for one from whoever should get it."""

    def __init__(self, runner: Runner, render: Render, unreachable: Unreachable) -> None:
        self._runner, self._render, self._unreachable = runner, render, unreachable
        self._waiting: dict[str, dict[str, _Warning]] = {}
        # By game and key. This spares the database a write for each command in a channel that stays closed.
        self._given: set[tuple[str, str]] = set()
        # By game: the way to follow up a GM's last interaction.
        self._gms = Recent[str, discord.Webhook](_REMEMBERED, TOKEN_LIFE)

    def cannot_edit(self, game_id: str, channel_id: int, cause: str) -> None:
        self._add(game_id, _Warning(f"edit/{channel_id}", note(cause, _UNTIL_THEN), while_failing=channel_id))

    def not_in_thread(self, game_id: str, thread_id: int, mention: str) -> None:
        cause = "⚠️ Twistkeeper isn't in this private thread, so its cards can't follow the game."
        card = note(cause, f"Mention {mention} here to add it.", _UNTIL_THEN)
        self._add(game_id, _Warning(f"thread/{thread_id}", card, for_channel=thread_id, while_failing=thread_id))

    def cannot_pin(self, game_id: str, channel_id: int, lacking: Sequence[str] = (), *, code: int = 0) -> None:
        """`lacking` are the permissions that are known to be missing, and `code` is that of Discord's refusal."""
        names = " and ".join(f"**{name}**" for name in lacking or ("Pin Messages", "Read Message History"))
        cause = _NO_ROOM if code == _PINS_ARE_FULL else f"Twistkeeper needs {names} there."
        card = note(f"📌 The board in <#{channel_id}> isn't pinned.", cause)
        self._add(game_id, _Warning(f"pin/{channel_id}/{code}", card))

    def _add(self, game_id: str, warning: _Warning) -> None:
        if (game_id, warning.key) not in self._given:
            self._waiting.setdefault(game_id, {})[warning.key] = warning

    async def after_answer(self, game_id: str, interaction: discord.Interaction[Any], *, gm: bool) -> None:
        if not can_follow_up(interaction):
            return
        if gm:
            self._gms.put(game_id, interaction.followup)
            await self.tell_the_gm(game_id)
        await self._give(game_id, interaction.followup, interaction.channel_id)

    async def tell_the_gm(self, game_id: str) -> None:
        """Give the GM's warnings now, if a GM has used the bot in the last few minutes."""
        if follow_up := self._gms.get(game_id):
            await self._give(game_id, follow_up, None)

    async def _give(self, game_id: str, follow_up: discord.Webhook, channel_id: int | None) -> None:
        waiting = self._waiting.pop(game_id, {})
        if others := {key: warning for key, warning in waiting.items() if warning.for_channel != channel_id}:
            self._waiting[game_id] = others
        for warning in waiting.values():
            is_over = warning.while_failing and not self._unreachable.has_failed(warning.while_failing)
            if warning.key in others or is_over:
                continue
            self._given.add((game_id, warning.key))
            try:
                if await live_cards.warn_once(self._runner, game_id, warning.key):
                    await follow_up.send(ephemeral=True, **self._render(warning.card))
            except UNREACHABLE as error:
                log.warning("A warning about permissions could not be given: %s", error)
