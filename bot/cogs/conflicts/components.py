"""The buttons on a conflict's card."""

from typing import Any

from bot.cogs.conflicts import ConflictAction, cards, forms
from bot.cogs.conflicts.forms import HELPING, NEW_SIDE
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import Answers, Reply
from engine.play.conflicts import consequences, resolving, steps
from engine.play.conflicts.approaches import Picks, read_picks
from engine.play.conflicts.clicks import Updated
from engine.play.conflicts.resolving import Missing
from engine.records.conflicts import Intent


def _picks(form: Answers) -> Picks:
    picked = Picks(form["core_value"], form["profession"], form["capability"])
    return read_picks(form["scores"]) if form["scores"] else picked


def _approach(click: Click, form: Answers) -> Route[Any]:
    return steps.approach(click.ref, click.who, _picks(form), form["goal"]), cards.updated


def side(form: Answers) -> tuple[str, bool]:
    """Beside which participant, if any, and whether only to help."""
    return "" if form["side"] == NEW_SIDE else form["side"].removeprefix(HELPING), form["side"].startswith(HELPING)


def _join(click: Click, form: Answers) -> Route[Any]:
    beside, helper = side(form)
    return steps.join(click.ref, beside, _picks(form), form["goal"], helper=helper), cards.updated


def _declare(click: Click, form: Answers) -> Route[Any]:
    against, intent = form.several("against"), Intent(form["intent"])
    return steps.declare(click.ref, click.who, against, intent, form["description"]), cards.updated


def _press_resolve(click: Click) -> Route[Any]:
    def show(result: Missing | Updated) -> Reply:
        return forms.resolve(result) if isinstance(result, Missing) else cards.updated(result)

    return resolving.press_resolve(click.ref, click.detail), show


def _resolve(click: Click, form: Answers) -> Route[Any]:
    goal = {click.who: form["goal"]}
    ruling = resolving.Ruling(_picks(form), form["approaches"], goal, form["goals"], form["narration"])
    return resolving.resolve(click.ref, click.detail, ruling), cards.updated


on_click(ConflictAction.CALL_UP, lambda click: (steps.show(click.who), cards.card))
on_click(ConflictAction.DETAILS, lambda click: (steps.show(click.ref), lambda view: cards.details(view, click.page)))
on_click(ConflictAction.JOIN, lambda click: (steps.to_join(click.ref), forms.join))
on_submit(ConflictAction.JOIN, _join)
on_click(ConflictAction.APPROACH, lambda click: (steps.to_approach(click.ref, click.who), forms.approach))
on_submit(ConflictAction.APPROACH, _approach)
on_click(ConflictAction.GOAL, lambda click: (steps.to_aim(click.ref, click.who), forms.goal))
on_submit(ConflictAction.GOAL, lambda click, form: (steps.aim(click.ref, click.who, form["goal"]), cards.updated))
on_click(ConflictAction.ESCALATE, lambda click: (steps.escalate(click.ref, click.who), cards.updated))
on_click(ConflictAction.DECLARE, lambda click: (steps.to_declare(click.ref, click.who), forms.declare))
on_submit(ConflictAction.DECLARE, _declare)
on_click(ConflictAction.RESOLVE, _press_resolve)
on_submit(ConflictAction.RESOLVE, _resolve)
on_click(ConflictAction.CANCEL, lambda click: (resolving.cancel(click.ref), cards.updated))
on_click(ConflictAction.NUDGE, lambda click: (steps.nudge(click.ref), cards.nudged))
on_click(
    ConflictAction.DESCRIBE,
    lambda click: (consequences.to_describe(click.ref), lambda found: forms.describe(click.ref, found)),
)
on_submit(ConflictAction.DESCRIBE, lambda click, form: (consequences.describe(click.ref, form.texts), cards.updated))
