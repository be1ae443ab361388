"""`/gm`"""

from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.cogs import cutscenes as cutscenes_cards
from bot.cogs.shared import options, receipts
from bot.cogs.shared.questions import may_ask
from bot.cogs.twists import cards as twist_cards
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from bot.runtime.routing import Route
from engine.play import complications, cutscenes, effects, gifts
from engine.rules import Kind, Level

_WHOM = "One character, several with commas, or party."
_AMOUNT = "How many to give, or below 0 to take."


@may_ask("/gm effect")
def _effect(character: str, level: Level, kind: Kind, description: str) -> Route[Any]:
    return effects.add(character, level, kind, description), receipts.card


@may_ask("/gm bad-luck")
def _bad_luck(character: str, level: Level, description: str, core_value: str | None) -> Route[Any]:
    return complications.offer_bad_luck(character, level, description, core_value), twist_cards.offer


@may_ask("/gm cutscene")
def _cutscene(character: str, hazard: str, level: Level) -> Route[Any]:
    return cutscenes.open_cutscene(character, hazard, level), cutscenes_cards.opened


class Gm(commands.GroupCog, name="gm", description="The GM's tools."):
    @app_commands.command()
    @options.described(character=_WHOM, amount=_AMOUNT)
    async def twists(
        self, interaction: Interaction, character: options.Players, amount: int, reason: options.Phrase | None = None
    ) -> None:
        """GM: give or take Twists."""
        await answer(interaction, gifts.give_twists(character, amount, reason), receipts.card)

    @app_commands.command()
    @options.described(character=_WHOM, amount=_AMOUNT)
    async def reserve(
        self, interaction: Interaction, character: options.Several, amount: int, reason: options.Phrase | None = None
    ) -> None:
        """GM: give or take Reserve."""
        await answer(interaction, gifts.give_reserve(character, amount, reason), receipts.card)

    @app_commands.command()
    @options.described(character=_WHOM, level="How big it is.", kind="Good or bad.", description="What it is.")
    async def effect(
        self,
        interaction: Interaction,
        character: options.Several,
        level: options.LevelOption,
        kind: options.KindOption,
        description: options.Description,
    ) -> None:
        """GM: put an Effect on anyone. It pays no Twists."""
        await answer(interaction, *_effect(character, level, kind, description))

    @app_commands.command(name="bad-luck")
    @options.described(character="Who is offered it.", level="How bad it is.", description="What goes wrong.")
    async def bad_luck(
        self,
        interaction: Interaction,
        character: options.Player,
        level: options.LevelOption,
        description: options.Description,
        core_value: options.CoreValue | None = None,
    ) -> None:
        """GM: offer a player a Complication in return for Twists."""
        await answer(interaction, *_bad_luck(character, level, description, core_value))

    @app_commands.command()
    @options.described(
        character=_WHOM,
        hazard="What is about to kill them.",
        level="The Effect that it takes to get out. Moderate unless you say.",
    )
    async def cutscene(
        self,
        interaction: Interaction,
        character: options.Players,
        hazard: options.Title,
        level: options.LevelOption | None = None,
    ) -> None:
        """GM: put characters in deadly peril, with a pause in which to save themselves."""
        await answer(interaction, *_cutscene(character, hazard, level or Level.MODERATE))
