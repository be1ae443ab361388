"""`/gm`"""

from discord import app_commands
from discord.ext import commands

from bot.answer import answer
from bot.cards import cutscene, receipts
from bot.cogs.options import (
    Anyone,
    CoreValue,
    Description,
    KindOption,
    LevelOption,
    Phrase,
    Player,
    Players,
    Several,
    Title,
    options,
)
from bot.interactions import Interaction
from engine.play import complications, cutscenes, effects, gifts
from engine.rules import Level

_WHOM = "One character, several with commas, or party."
_AMOUNT = "How many to give, or below 0 to take."


class Gm(commands.GroupCog, name="gm", description="The GM's tools."):
    @app_commands.command()
    @options(character=_WHOM, amount=_AMOUNT)
    async def twists(
        self, interaction: Interaction, character: Players, amount: int, reason: Phrase | None = None
    ) -> None:
        """GM: give or take Twists."""
        await answer(interaction, gifts.give_twists(character, amount, reason), receipts.receipt)

    @app_commands.command()
    @options(character=_WHOM, amount=_AMOUNT)
    async def reserve(
        self, interaction: Interaction, character: Several, amount: int, reason: Phrase | None = None
    ) -> None:
        """GM: give or take Reserve."""
        await answer(interaction, gifts.give_reserve(character, amount, reason), receipts.receipt)

    @app_commands.command()
    @options(character="Who gets it.", level="How big it is.", kind="Good or bad.", description="What it is.")
    async def effect(
        self,
        interaction: Interaction,
        character: Anyone,
        level: LevelOption,
        kind: KindOption,
        description: Description,
    ) -> None:
        """GM: put an Effect on anyone. It pays no Twists."""
        await answer(interaction, effects.add(character, level, kind, description), receipts.receipt)

    @app_commands.command(name="bad-luck")
    @options(character="Who is offered it.", level="How bad it is.", description="What goes wrong.")
    async def bad_luck(
        self,
        interaction: Interaction,
        character: Player,
        level: LevelOption,
        description: Description,
        core_value: CoreValue | None = None,
    ) -> None:
        """GM: offer a player a Complication in return for Twists."""
        await answer(
            interaction, complications.offer_bad_luck(character, level, description, core_value), receipts.offer
        )

    @app_commands.command()
    @options(
        character=_WHOM,
        hazard="What is about to kill them.",
        level="The Effect that it takes to get out. Moderate unless you say.",
    )
    async def cutscene(
        self, interaction: Interaction, character: Players, hazard: Title, level: LevelOption | None = None
    ) -> None:
        """GM: put characters in deadly peril, with a pause in which to save themselves."""
        await answer(interaction, cutscenes.open_cutscene(character, hazard, level or Level.MODERATE), cutscene.opened)
