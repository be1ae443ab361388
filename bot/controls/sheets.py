"""The sheet form, for characters and NPCs."""

from bot.answer import answer
from bot.cards import receipts, sheets
from bot.cards.model import Answers
from bot.cards.presses import Do, Press
from bot.controls.routing import pressed, submitted
from bot.interactions import Interaction
from engine.play import characters, npcs
from engine.play.caller import Person
from engine.play.naming import value_of


def _player(press: Press) -> Person | None:
    return Person(int(press.ref), press.detail) if press.ref else None


@pressed(Do.NEW_CHARACTER)
async def ask_character(interaction: Interaction, press: Press) -> None:
    await answer(interaction, characters.may_enter(_player(press)), lambda _: sheets.new_character(_player(press)))


@submitted(Do.NEW_CHARACTER)
async def create_character(interaction: Interaction, press: Press, form: Answers) -> None:
    await answer(interaction, characters.enter(form["sheet"], _player(press)), sheets.saved)


@pressed(Do.EDIT_CHARACTER)
async def open_character(interaction: Interaction, press: Press) -> None:
    await answer(interaction, characters.to_edit(value_of(press.ref)), sheets.edit)


@submitted(Do.EDIT_CHARACTER)
async def edit_character(interaction: Interaction, press: Press, form: Answers) -> None:
    await answer(interaction, characters.edit(value_of(press.ref), form["sheet"]), sheets.saved)


@pressed(Do.NEW_NPC)
async def ask_npc(interaction: Interaction, press: Press) -> None:
    await answer(interaction, npcs.may_enter(), lambda _: sheets.new_npc())


@submitted(Do.NEW_NPC)
async def create_npc(interaction: Interaction, press: Press, form: Answers) -> None:
    await answer(interaction, npcs.enter(form["sheet"]), sheets.cast_saved)


@pressed(Do.EDIT_NPC)
async def open_npc(interaction: Interaction, press: Press) -> None:
    await answer(interaction, npcs.show(value_of(press.ref)), sheets.edit)


@submitted(Do.EDIT_NPC)
async def edit_npc(interaction: Interaction, press: Press, form: Answers) -> None:
    await answer(interaction, npcs.enter(form["sheet"], value_of(press.ref)), sheets.cast_saved)


@pressed(Do.REVEAL_NPC)
async def reveal_npc(interaction: Interaction, press: Press) -> None:
    await answer(interaction, npcs.reveal(value_of(press.ref)), receipts.receipt)
