"""The channels where an imported game's scenes are played."""

from collections.abc import Sequence

import discord

from bot.runtime.interactions import Interaction
from bot.ui import text


async def parent_of_thread(interaction: Interaction, thread_id: int) -> int | None:
    """The channel that a thread of this server is in, or None if the bot can find no such thread."""
    if interaction.guild is None:
        return None
    try:
        # An archived thread isn't in the cache.
        found = interaction.guild.get_channel_or_thread(thread_id) or await interaction.guild.fetch_channel(thread_id)
    except (discord.HTTPException, discord.InvalidData):
        return None
    return found.parent_id if isinstance(found, discord.Thread) else None


def homeless_warning(numbers: Sequence[int]) -> list[str]:
    if not numbers:
        return []
    scenes = f"Scene {numbers[0]} has" if len(numbers) == 1 else f"Scenes {text.names(numbers)} have"
    return [f"⚠️ {scenes} no channel here.", "Where a scene is to be played, run `/scene` with only `join`."]
