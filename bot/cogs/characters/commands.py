"""`/character`"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.characters import cards
from bot.cogs.characters.builder_panel import panel
from bot.cogs.characters.ready_made import gallery
from bot.cogs.shared import receipts
from bot.cogs.shared.options import Mine, Player, Suggested, described
from bot.runtime.interactions import Interaction, person, upload
from bot.runtime.respond import answer
from engine.play import characters
from engine.play.characters import ready_made
from engine.play.characters.builder import drafts

Editable = app_commands.Transform[str, Suggested(characters.editable_names)]
Givable = app_commands.Transform[str, Suggested(characters.givable)]
_READY_MADE = "For the GM: offer it as a ready-made character, for any player to claim."


class Characters(commands.GroupCog, name="character", description="Your characters in this game."):
    @app_commands.command()
    @described(character="To change one thing on a sheet, in place of making a new one.")
    async def build(self, interaction: Interaction, character: Editable | None = None) -> None:
        """Make a character step by step, in private. You don't need the book."""
        await answer(interaction, drafts.show(character), panel)

    @app_commands.command()
    async def pick(self, interaction: Interaction) -> None:
        """Look over the ready-made characters, and claim one."""
        await answer(interaction, ready_made.unclaimed(), gallery)

    @app_commands.command()
    @described(ready_made=_READY_MADE)
    async def create(
        self, interaction: Interaction, player: discord.User | None = None, ready_made: bool = False
    ) -> None:
        """Paste or type a sheet. If you are new to the game, try /character build."""
        whose = person(player) if player else None
        await answer(
            interaction, characters.may_enter(whose, ready_made), lambda _: cards.new_character(whose, ready_made)
        )

    @app_commands.command()
    @described(character="Which, retired or not. The GM can name anyone's.", player="Who plays them from now on.")
    async def give(self, interaction: Interaction, character: Givable, player: discord.User) -> None:
        """Hand a character to another player, with their Effects and history. Twists stay where they are."""
        await answer(interaction, characters.give(character, person(player)), receipts.card)

    @app_commands.command()
    @described(character="Which, if not your active character. The GM can name anyone's.")
    async def edit(self, interaction: Interaction, character: Editable | None = None) -> None:
        """Change a sheet. The table sees what changed."""
        await answer(interaction, characters.to_edit(character), cards.edit)

    @app_commands.command()
    @described(character="Which, if not your active character.", share="Show it to the whole table.")
    async def show(self, interaction: Interaction, character: Player | None = None, share: bool = False) -> None:
        """Look at a player character's sheet."""
        await answer(interaction, characters.show(character, shared=share), lambda view: cards.show(view, share=share))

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
    @described(file="A sheet as a text file, CSV or .xlsx.", ready_made=_READY_MADE)
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        player: discord.User | None = None,
        ready_made: bool = False,
    ) -> None:
        """Make a character from a file, or update yours of the same name."""
        await answer(
            interaction, characters.enter(upload(file), person(player) if player else None, ready_made), cards.saved
        )

    @app_commands.command()
    @described(character="Which, if not your active character.")
    async def export(self, interaction: Interaction, character: Player | None = None) -> None:
        """Download a sheet as a text file."""
        await answer(interaction, characters.show(character), cards.exported)
