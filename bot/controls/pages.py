"""Turning pages. Each is worked out afresh, so it is never stale."""

from bot.answer import answer
from bot.cards import history as log_cards
from bot.cards import sheets
from bot.cards import status as status_cards
from bot.cards.model import here
from bot.cards.presses import Do, Press
from bot.controls.routing import pressed
from bot.interactions import Interaction
from engine.play import effects, history, npcs, status
from engine.play.naming import value_of


@pressed(Do.STATUS_PAGE)
async def status_page(interaction: Interaction, press: Press) -> None:
    await answer(interaction, status.status(), lambda found: here(status_cards.status(found, press.page)))


@pressed(Do.EFFECTS_PAGE)
async def effects_page(interaction: Interaction, press: Press) -> None:
    use_case = effects.listing(value_of(press.ref) if press.ref else None)
    await answer(interaction, use_case, lambda found: here(status_cards.effects(found, press.page)))


@pressed(Do.CAST_PAGE)
async def cast_page(interaction: Interaction, press: Press) -> None:
    await answer(interaction, npcs.listing(), lambda found: here(sheets.cast(found, press.page)))


@pressed(Do.LOG_PAGE)
async def log_page(interaction: Interaction, press: Press) -> None:
    newer, session = press.detail.startswith("N"), press.detail[1:]
    use_case = history.page(
        value_of(press.who) if press.who else None, int(session) if session else None, press.ref, newer=newer
    )
    await answer(interaction, use_case, lambda found: here(log_cards.log(found, newer=newer)))
