"""Buttons that confirm ending a session or a game."""

from bot import rendering
from bot.answer import answer
from bot.cards import game, recap
from bot.cards.presses import Do, Press
from bot.controls.routing import pressed
from bot.interactions import Interaction
from engine.play import games, sessions


@pressed(Do.NEXT_SESSION)
async def next_session(interaction: Interaction, press: Press) -> None:
    title = rendering.echoed(interaction.message)["title"]
    await answer(
        interaction,
        sessions.restart(title, int(press.ref)),
        lambda both: recap.restarted(*both),
    )


@pressed(Do.DELETE_GAME)
async def delete(interaction: Interaction, press: Press) -> None:
    await answer(interaction, games.delete(press.ref), game.deleted)
