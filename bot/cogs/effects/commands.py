"""`/effects` and `/gm effect`"""

from discord import app_commands
from discord.ext import commands

from bot.cogs.effects import cards
from bot.cogs.shared import options
from bot.cogs.shared.options import Anyone, described, gm
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from engine.play import effects
from engine.play.effects.giving import holder_suggestions

Holders = app_commands.Transform[str, options.Suggested(holder_suggestions)]


class Effects(commands.Cog):
    @app_commands.command()
    @described(character="Only this character's, or the world's.")
    async def effects(self, interaction: Interaction, character: Anyone | None = None) -> None:
        """List open Effects, to heal, worsen, reword or clear them."""
        await answer(interaction, effects.listing(character, 0), cards.listing)


@gm.command()
@described(
    character="One character, several with commas, party, or the world.",
    level="How big it is.",
    kind="Good or bad.",
    description="What it is.",
    secret="Only GMs see it, until you reveal it.",
)
async def effect(
    interaction: Interaction,
    character: Holders,
    level: options.LevelOption,
    kind: options.KindOption,
    description: options.Description,
    secret: bool = False,
) -> None:
    """GM: put an Effect on anyone, or on the world. It pays no Twists."""
    await answer(interaction, effects.add(character, level, kind, description, secret), cards.receipt)
