"""Downloading and erasing one's own data."""

from bot.answer import answer
from bot.cards import game
from bot.cards.presses import Do, Press
from bot.controls.routing import pressed
from bot.interactions import Interaction
from engine.play import privacy


@pressed(Do.DOWNLOAD)
async def download(interaction: Interaction, press: Press) -> None:
    await answer(interaction, privacy.download(interaction.filesize_limit), game.downloaded)


@pressed(Do.ERASE)
async def erase(interaction: Interaction, press: Press) -> None:
    if press.detail == "yes":
        await answer(interaction, privacy.erase(), game.erased)
    else:
        await answer(interaction, privacy.holdings(), game.ask_to_erase)
