"""`/gm cutscene`"""

from typing import Any

from bot.cogs.cutscenes import cards as cutscenes_cards
from bot.cogs.shared import options
from bot.cogs.shared.options import gm
from bot.cogs.shared.questions import may_ask
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from bot.runtime.routing import Route
from engine.play import cutscenes
from engine.rules import Level


@may_ask("/gm cutscene")
def _cutscene(character: str, hazard: str, level: Level) -> Route[Any]:
    return cutscenes.open_cutscene(character, hazard, level), cutscenes_cards.opened


@gm.command()
@options.described(
    character=options.WHOM,
    hazard="What is about to kill them.",
    level="The Effect that it takes to get out. Moderate unless you say.",
)
async def cutscene(
    interaction: Interaction,
    character: options.Players,
    hazard: options.Title,
    level: options.LevelOption | None = None,
) -> None:
    """GM: put characters in deadly peril, with a pause in which to save themselves."""
    await answer(interaction, *_cutscene(character, hazard, level or Level.MODERATE))
