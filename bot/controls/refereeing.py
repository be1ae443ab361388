"""The GM's screen behind a conflict's card."""

from bot.answer import answer
from bot.cards import conflict_forms, screen
from bot.cards.model import Answers
from bot.cards.presses import Do, Press
from bot.controls.conflicts import side
from bot.controls.routing import pressed, submitted
from bot.interactions import Interaction
from engine.play.conflicts import refereeing


@pressed(Do.SCREEN)
async def open_screen(interaction: Interaction, press: Press) -> None:
    await answer(interaction, refereeing.screen(press.ref), screen.screen)


@pressed(Do.ACT_FOR)
async def act_for(interaction: Interaction, press: Press) -> None:
    await answer(interaction, refereeing.dossier(press.ref, press.who), screen.act_for)


@pressed(Do.MODIFY)
async def ask_modifiers(interaction: Interaction, press: Press) -> None:
    await answer(interaction, refereeing.dossier(press.ref, press.who), screen.modify)


@submitted(Do.MODIFY)
async def modify(interaction: Interaction, press: Press, form: Answers) -> None:
    extras = form.several("extras")
    use_case = refereeing.modify(
        press.ref,
        press.who,
        adjust=int(form["adjust"]),
        penalty=int(form["penalty"]),
        appeal=int(form["appeal"]),
        subtle="subtle" in extras,
        competitive_advantage="competitive_advantage" in extras,
    )
    await answer(interaction, use_case, screen.refereed)


@pressed(Do.EQUIP)
async def ask_gear(interaction: Interaction, press: Press) -> None:
    await answer(interaction, refereeing.dossier(press.ref, press.who), screen.equip)


@submitted(Do.EQUIP)
async def equip(interaction: Interaction, press: Press, form: Answers) -> None:
    use_case = refereeing.equip(
        press.ref,
        press.who,
        headcount=form["headcount"],
        infrastructure=int(form["infrastructure"]),
        gear=form["gear"],
        helper=form["role"] == "helper",
    )
    await answer(interaction, use_case, screen.refereed)


@pressed(Do.ADD)
async def ask_whom(interaction: Interaction, press: Press) -> None:
    await answer(interaction, refereeing.screen(press.ref), lambda found: conflict_forms.add(found.view))


@submitted(Do.ADD)
async def add(interaction: Interaction, press: Press, form: Answers) -> None:
    beside, helper = side(form)
    await answer(
        interaction, refereeing.add(press.ref, form["names"], beside, form["headcount"], helper=helper), screen.refereed
    )


@pressed(Do.CLASH)
async def ask_whose(interaction: Interaction, press: Press) -> None:
    await answer(interaction, refereeing.screen(press.ref), screen.clash)


@submitted(Do.CLASH)
async def clash(interaction: Interaction, press: Press, form: Answers) -> None:
    await answer(interaction, refereeing.clash(press.ref, form.several("goals")), screen.refereed)


@pressed(Do.REMOVE)
async def remove(interaction: Interaction, press: Press) -> None:
    await answer(interaction, refereeing.remove(press.ref, press.who), screen.refereed)


@pressed(Do.REOPEN)
async def reopen(interaction: Interaction, press: Press) -> None:
    await answer(interaction, refereeing.reopen(press.ref, press.who), screen.refereed)


@pressed(Do.REVEAL)
async def reveal(interaction: Interaction, press: Press) -> None:
    await answer(interaction, refereeing.reveal(press.ref, press.who), screen.refereed)


@pressed(Do.PARALLEL)
async def parallel(interaction: Interaction, press: Press) -> None:
    await answer(interaction, refereeing.set_parallel(press.ref, press.detail == "yes"), screen.refereed)
