"""`/npc`"""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.answer import answer
from bot.cards import receipts, sheets
from bot.cogs.options import Npc, options
from bot.interactions import Interaction, upload
from engine.play import npcs


class Npcs(commands.GroupCog, name="npc", description="The GM's cast. Their scores are secret."):
    @app_commands.command()
    async def create(self, interaction: Interaction) -> None:
        """GM: add an NPC, or paste several."""
        await answer(interaction, npcs.may_enter(), lambda _: sheets.new_npc())

    @app_commands.command()
    @options()
    async def edit(self, interaction: Interaction, npc: Npc) -> None:
        """GM: change an NPC's sheet."""
        await answer(interaction, npcs.show(npc), sheets.edit)

    @app_commands.command()
    @options()
    async def show(self, interaction: Interaction, npc: Npc) -> None:
        """GM: look at an NPC's sheet, or reveal a hidden one."""
        await answer(interaction, npcs.show(npc), sheets.show)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """GM: list the cast."""
        await answer(interaction, npcs.listing(), sheets.cast)

    @app_commands.command()
    @options()
    async def delete(self, interaction: Interaction, npc: Npc) -> None:
        """GM: delete an NPC and their Effects."""
        await answer(interaction, npcs.delete(npc), receipts.receipt)

    @app_commands.command(name="import")
    @options(file="One or many sheets, as text or as a spreadsheet's CSV.")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: add NPCs from a file, updating those of the same name."""
        await answer(interaction, npcs.enter(upload(file)), sheets.cast_saved)

    @app_commands.command()
    @options(format="Text unless you say. CSV opens in a spreadsheet.")
    async def export(self, interaction: Interaction, format: Literal["text", "csv"] = "text") -> None:
        """GM: download the cast."""
        ending = "csv" if format == "csv" else "txt"
        await answer(interaction, npcs.export(as_csv=format == "csv"), lambda data: sheets.cast_exported(data, ending))
