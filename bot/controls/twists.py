"""The buttons on receipts, offers, cutscenes and `/twists`."""

from bot.answer import answer
from bot.cards import cutscene, receipts, spending
from bot.cards.model import Answers
from bot.cards.presses import Do, Press
from bot.cards.undo import taken_back
from bot.controls.routing import pressed, submitted
from bot.interactions import Interaction
from engine.play import complications, cutscenes, effects, immunities, plots, status, themes, undo
from engine.play.naming import value_of
from engine.rules import Kind, Level


@pressed(Do.UNDO)
async def take_back(interaction: Interaction, press: Press) -> None:
    await answer(interaction, undo.undo(press.ref), taken_back)


@pressed(Do.OVERRULE)
async def overrule(interaction: Interaction, press: Press) -> None:
    await answer(interaction, themes.overrule(press.ref), receipts.receipt)


@pressed(Do.PLOT_BONUS)
async def plot_bonus(interaction: Interaction, press: Press) -> None:
    await answer(interaction, plots.bonus(press.ref, press.who), receipts.receipt)


@pressed(Do.PLOT_TIES)
async def ask_ties(interaction: Interaction, press: Press) -> None:
    await answer(interaction, status.to_spend(value_of(press.who)), lambda hand: spending.plot_ties(hand, press))


@submitted(Do.PLOT_TIES)
async def add_to_plot(interaction: Interaction, press: Press, form: Answers) -> None:
    use_case = plots.add(value_of(press.ref), int(press.detail), form["theme"], form["core_value"], value_of(press.who))
    await answer(interaction, use_case, receipts.receipt)


@pressed(Do.FILL_IN)
async def ask_details(interaction: Interaction, press: Press) -> None:
    await answer(interaction, effects.to_fill_in(press.ref), spending.fill_in)


@submitted(Do.FILL_IN)
async def fill_in(interaction: Interaction, press: Press, form: Answers) -> None:
    await answer(interaction, effects.fill_in(press.ref, form["details"]), receipts.receipt)


@pressed(Do.THEME)
async def ask_theme(interaction: Interaction, press: Press) -> None:
    await answer(interaction, status.to_spend(value_of(press.ref)), spending.theme)


@submitted(Do.THEME)
async def use_theme(interaction: Interaction, press: Press, form: Answers) -> None:
    level, kind = Level(form["level"]), Kind(form["kind"])
    use_case = themes.use_theme(
        form["theme"], form["description"], level, kind, form["target"].strip(), None, value_of(press.ref)
    )
    await answer(interaction, use_case, receipts.receipt)


@pressed(Do.COMPLICATION)
async def ask_complication(interaction: Interaction, press: Press) -> None:
    await answer(interaction, status.to_spend(value_of(press.ref)), spending.complication)


@submitted(Do.COMPLICATION)
async def take_complication(interaction: Interaction, press: Press, form: Answers) -> None:
    use_case = complications.take(Level(form["level"]), form["description"], form["core_value"], value_of(press.ref))
    await answer(interaction, use_case, receipts.receipt)


@pressed(Do.IMMUNITY)
async def ask_immunity(interaction: Interaction, press: Press) -> None:
    await answer(interaction, status.to_spend(value_of(press.ref)), spending.immunity)


@submitted(Do.IMMUNITY)
async def buy_immunity(interaction: Interaction, press: Press, form: Answers) -> None:
    await answer(
        interaction,
        immunities.plot_immunity(form["hazard"], form["through"], None, value_of(press.ref)),
        receipts.receipt,
    )


@pressed(Do.OFFER)
async def answer_offer(interaction: Interaction, press: Press) -> None:
    await answer(interaction, complications.answer_offer(press.ref, accept=press.detail == "yes"), receipts.in_place)


@pressed(Do.SAVE)
async def ask_escape(interaction: Interaction, press: Press) -> None:
    await answer(interaction, cutscenes.escape(press.ref, press.who), cutscene.escape)


@submitted(Do.SAVE)
async def save(interaction: Interaction, press: Press, form: Answers) -> None:
    await answer(interaction, cutscenes.save(press.ref, press.who, form["how"], form["description"]), cutscene.settled)


@pressed(Do.FATE)
async def accept_fate(interaction: Interaction, press: Press) -> None:
    await answer(interaction, cutscenes.accept_fate(press.ref, press.who), cutscene.settled)
