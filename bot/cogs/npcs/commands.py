"""`/npc`"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.npcs import cards
from bot.cogs.shared import receipts
from bot.cogs.shared.options import Npc, described
from bot.runtime.interactions import Interaction, upload
from bot.runtime.respond import answer
from engine.play import npcs
from engine.play.npcs.exporting import Format


class Npcs(commands.GroupCog, name="npc", description="The GM's cast. Their scores are secret."):
    @app_commands.command()
    async def create(self, interaction: Interaction) -> None:
        """GM: add an NPC, or paste several."""
        await answer(interaction, npcs.may_enter(), lambda _: cards.new_npc())

    @app_commands.command()
    @described()
    async def edit(self, interaction: Interaction, npc: Npc) -> None:
        """GM: change an NPC's sheet."""
        await answer(interaction, npcs.show(npc), cards.edit)

    @app_commands.command()
    @described()
    async def show(self, interaction: Interaction, npc: Npc) -> None:
        """GM: look at an NPC's sheet and Effects, or reveal a hidden one."""
        await answer(interaction, npcs.with_effects(npc), cards.show)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """GM: list the cast."""
        await answer(interaction, npcs.listing(), cards.cast)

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
