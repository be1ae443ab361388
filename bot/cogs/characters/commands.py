"""`/character`"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.characters import cards
from bot.cogs.shared import receipts
from bot.cogs.shared.options import Mine, Player, described
from bot.runtime.interactions import Interaction, person, upload
from bot.runtime.respond import answer
from engine.play import characters


class Characters(commands.GroupCog, name="character", description="Your characters in this game."):
    @app_commands.command()
    @described()
    async def create(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Make a character, starting from an example sheet."""
        whose = person(player) if player else None
        await answer(interaction, characters.may_enter(whose), lambda _: cards.new_character(whose))

    @app_commands.command()
    @described(character="Which, if not your active character. The GM can name anyone's.")
    async def edit(self, interaction: Interaction, character: Mine | None = None) -> None:
        """Change a sheet. The table sees what changed."""
        await answer(interaction, characters.to_edit(character), cards.edit)

    @app_commands.command()
    @described(character="Which, if not your active character.", share="Show it to the whole table.")
    async def show(self, interaction: Interaction, character: Player | None = None, share: bool = False) -> None:
        """Look at a player character's sheet."""
        await answer(interaction, characters.show(character), lambda view: cards.show(view, share=share))

    @app_commands.command()
    @described(character="Whom to play now.")
    async def switch(self, interaction: Interaction, character: Mine) -> None:
        """Play another of your characters. Your Twists stay as they are."""
        await answer(interaction, characters.switch(character), receipts.card)

    @app_commands.command()
    @described(character="Which, if not your active character. The GM can name anyone's.")
    async def retire(self, interaction: Interaction, character: Mine | None = None) -> None:
        """Take a character out of play. Their history stays."""
        await answer(interaction, characters.retire(character), receipts.card)

    @app_commands.command(name="import")
    @described(file="A sheet as a text file, CSV or .xlsx.")
    async def import_(
        self, interaction: Interaction, file: discord.Attachment, player: discord.User | None = None
    ) -> None:
        """Make a character from a file, or update yours of the same name."""
        await answer(interaction, characters.enter(upload(file), person(player) if player else None), cards.saved)

    @app_commands.command()
    @described(character="Which, if not your active character.")
    async def export(self, interaction: Interaction, character: Player | None = None) -> None:
        """Download a sheet as a text file."""
        await answer(interaction, characters.show(character), cards.exported)
