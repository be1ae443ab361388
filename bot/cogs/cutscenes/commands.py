"""`/gm cutscene`"""

from bot.cogs.cutscenes import cards
from bot.cogs.shared import options
from bot.cogs.shared.options import gm
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from engine.play import cutscenes
from engine.rules import Level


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
    await answer(interaction, cutscenes.open_cutscene(character, hazard, level or Level.MODERATE), cards.opened)
