"""The buttons on a conflict's card."""

from bot.answer import answer
from bot.cards import conflict, conflict_forms
from bot.cards.conflict_forms import HELPING, NEW_SIDE
from bot.cards.model import Answers, Reply
from bot.cards.presses import Do, Press
from bot.controls.routing import pressed, submitted
from bot.interactions import Interaction
from engine.play.conflicts import consequences, resolving, steps
from engine.play.conflicts.approaches import Picks, read_picks
from engine.play.conflicts.clicks import Updated
from engine.play.conflicts.resolving import Missing
from engine.records.conflicts import Intent


def _picks(form: Answers) -> Picks:
    return (
        read_picks(form["scores"])
        if form["scores"]
        else Picks(form["core_value"], form["profession"], form["capability"])
    )


def side(form: Answers) -> tuple[str, bool]:
    """Beside which participant, if any, and whether only to help."""
    return "" if form["side"] == NEW_SIDE else form["side"].removeprefix(HELPING), form["side"].startswith(HELPING)


@pressed(Do.CALL_UP)
async def call_up(interaction: Interaction, press: Press) -> None:
    await answer(interaction, steps.show(press.who), conflict.card)


@pressed(Do.DETAILS)
async def details(interaction: Interaction, press: Press) -> None:
    await answer(interaction, steps.show(press.ref), lambda view: conflict.details(view, press.page))


@pressed(Do.JOIN)
async def ask_side(interaction: Interaction, press: Press) -> None:
    await answer(interaction, steps.to_join(press.ref), conflict_forms.join)


@submitted(Do.JOIN)
async def join(interaction: Interaction, press: Press, form: Answers) -> None:
    beside, helper = side(form)
    await answer(
        interaction, steps.join(press.ref, beside, _picks(form), form["goal"], helper=helper), conflict.updated
    )


@pressed(Do.APPROACH)
async def ask_approach(interaction: Interaction, press: Press) -> None:
    await answer(interaction, steps.to_approach(press.ref, press.who), conflict_forms.approach)


@submitted(Do.APPROACH)
async def approach(interaction: Interaction, press: Press, form: Answers) -> None:
    await answer(interaction, steps.approach(press.ref, press.who, _picks(form), form["goal"]), conflict.updated)


@pressed(Do.GOAL)
async def ask_goal(interaction: Interaction, press: Press) -> None:
    await answer(interaction, steps.to_aim(press.ref, press.who), conflict_forms.goal)


@submitted(Do.GOAL)
async def goal(interaction: Interaction, press: Press, form: Answers) -> None:
    await answer(interaction, steps.aim(press.ref, press.who, form["goal"]), conflict.updated)


@pressed(Do.ESCALATE)
async def escalate(interaction: Interaction, press: Press) -> None:
    await answer(interaction, steps.escalate(press.ref, press.who), conflict.updated)


@pressed(Do.DECLARE)
async def ask_intent(interaction: Interaction, press: Press) -> None:
    await answer(interaction, steps.to_declare(press.ref, press.who), conflict_forms.declare)


@submitted(Do.DECLARE)
async def declare(interaction: Interaction, press: Press, form: Answers) -> None:
    use_case = steps.declare(press.ref, press.who, form.several("against"), Intent(form["intent"]), form["description"])
    await answer(interaction, use_case, conflict.updated)


@pressed(Do.RESOLVE)
async def press_resolve(interaction: Interaction, press: Press) -> None:
    def show(result: Missing | Updated) -> Reply:
        return conflict_forms.resolve(result) if isinstance(result, Missing) else conflict.updated(result)

    await answer(interaction, resolving.press_resolve(press.ref, press.detail), show)


@submitted(Do.RESOLVE)
async def resolve(interaction: Interaction, press: Press, form: Answers) -> None:
    ruling = resolving.Ruling(
        _picks(form), form["approaches"], {press.who: form["goal"]}, form["goals"], form["narration"]
    )
    await answer(interaction, resolving.resolve(press.ref, press.detail, ruling), conflict.updated)


@pressed(Do.CANCEL)
async def cancel(interaction: Interaction, press: Press) -> None:
    await answer(interaction, resolving.cancel(press.ref), conflict.updated)


@pressed(Do.NUDGE)
async def nudge(interaction: Interaction, press: Press) -> None:
    await answer(interaction, steps.nudge(press.ref), conflict.nudged)


@pressed(Do.DESCRIBE)
async def ask_description(interaction: Interaction, press: Press) -> None:
    await answer(
        interaction, consequences.to_describe(press.ref), lambda found: conflict_forms.describe(press.ref, found)
    )


@submitted(Do.DESCRIBE)
async def describe(interaction: Interaction, press: Press, form: Answers) -> None:
    await answer(interaction, consequences.describe(press.ref, form.texts), conflict.updated)
