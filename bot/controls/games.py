"""Buttons that confirm, clear and erase."""

from bot import interactions, rendering
from bot.answer import answer
from bot.cards import game, recap, receipts
from bot.cards.presses import Do, Press
from bot.controls.routing import pressed
from bot.interactions import Interaction
from engine.play import effects, games, privacy, sessions
from engine.play.naming import value_of


@pressed(Do.NEXT_SESSION)
async def next_session(interaction: Interaction, press: Press) -> None:
    title = rendering.echoed(interaction.message)["title"]
    await answer(
        interaction,
        sessions.restart(title, int(press.ref)),
        lambda both: recap.restarted(*both),
    )


@pressed(Do.CLEAR)
async def clear(interaction: Interaction, press: Press) -> None:
    await answer(interaction, effects.clear(interactions.chosen(interaction)), receipts.receipt)


@pressed(Do.CLEAR_ALL)
async def clear_all(interaction: Interaction, press: Press) -> None:
    await answer(interaction, effects.clear_all(value_of(press.ref)), receipts.receipt)


@pressed(Do.CLEAR_MINORS)
async def clear_minors(interaction: Interaction, press: Press) -> None:
    await answer(interaction, effects.clear_minors(press.ref), receipts.receipt)


@pressed(Do.DELETE_GAME)
async def delete(interaction: Interaction, press: Press) -> None:
    await answer(interaction, games.delete(press.ref), game.deleted)


@pressed(Do.DOWNLOAD)
async def download(interaction: Interaction, press: Press) -> None:
    await answer(interaction, privacy.download(interaction.filesize_limit), game.downloaded)


@pressed(Do.ERASE)
async def erase(interaction: Interaction, press: Press) -> None:
    if press.detail == "yes":
        await answer(interaction, privacy.erase(), game.erased)
    else:
        await answer(interaction, privacy.holdings(), game.ask_to_erase)
