"""`/npc`"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.npcs import cards, listing
from bot.cogs.shared import receipts
from bot.cogs.shared.options import Npc, described
from bot.runtime.interactions import Interaction, upload
from bot.runtime.respond import answer
from engine.play import npcs
from engine.play.npcs.exporting import Format
from engine.play.npcs.finding import SEARCH_LENGTH

Search = app_commands.Range[str, 1, SEARCH_LENGTH]


class Npcs(commands.GroupCog, name="npc", description="The GM's cast. Their scores are secret."):
    @app_commands.command()
    async def create(self, interaction: Interaction) -> None:
        """GM: add an NPC, or paste several. A name is enough."""
        await answer(interaction, npcs.may_enter(), lambda _: cards.new_npc())

    @app_commands.command()
    @described()
    async def edit(self, interaction: Interaction, npc: Npc) -> None:
        """GM: change an NPC's sheet."""
        await answer(interaction, npcs.show(npc), cards.edit)

    @app_commands.command()
    @described()
    async def show(self, interaction: Interaction, npc: Npc) -> None:
        """GM: look at an NPC's sheet and Effects, and introduce or reveal them."""
        await answer(interaction, npcs.show(npc), cards.show)

    @app_commands.command(name="list")
    @described(search="Words from a name or, for the GM, from anywhere on a sheet.")
    async def list_(self, interaction: Interaction, search: Search | None = None) -> None:
        """List or search the NPCs that the table has met. The GM sees the whole cast."""
        await answer(interaction, npcs.find(search or ""), listing.card)

    @app_commands.command()
    @described()
    async def delete(self, interaction: Interaction, npc: Npc) -> None:
        """GM: delete an NPC and their Effects."""
        await answer(interaction, npcs.delete(npc), receipts.card)

    @app_commands.command(name="import")
    @described(file="One or many sheets, as text, CSV or an .xlsx workbook.")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: add NPCs from a file, updating those of the same name."""
        await answer(interaction, npcs.enter(upload(file)), cards.cast_saved)

    @app_commands.command()
    @described(format="Text unless you say. CSV and xlsx open in a spreadsheet.")
    async def export(self, interaction: Interaction, format: Format = "text") -> None:
        """GM: download the cast, or a spreadsheet to start one from."""
        await answer(interaction, npcs.export_file(format), cards.cast_exported)
