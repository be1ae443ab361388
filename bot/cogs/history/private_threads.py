"""Telling a private thread, once, that the game's log isn't private to it."""

import logging

import discord

from bot.runtime import interactions
from bot.runtime.delivery import can_follow_up
from bot.runtime.interactions import Interaction
from bot.ui import Card, small
from engine.play import history

_NOTICE = Card(
    [
        "🔓 This thread is private, but what you enter in Twistkeeper here shows in the whole game's `/log` and recap.",
        small("`/note` with `private` is yours alone."),
    ]
)
log = logging.getLogger(__name__)


async def warn_once(interaction: Interaction) -> None:
    """Call this after a command has been answered, since the warning is a follow-up to that answer."""
    # After a form, the next command tells.
    if not (interactions.in_private_thread(interaction) and can_follow_up(interaction)):
        return
    bot = interaction.client
    with bot.in_flight.track(interaction.id):
        if await history.first_in_thread()(bot.runner, interactions.caller(interaction)):
            try:
                await interaction.followup.send(**bot.render(_NOTICE))
            except discord.HTTPException as error:
                log.warning("A private thread could not be told that the log is shared: %s", error)
