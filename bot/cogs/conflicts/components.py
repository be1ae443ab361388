"""The buttons on a conflict's card."""

from dataclasses import replace
from typing import Any

from bot.cogs.conflicts import ConflictAction, cards, forms, retelling, ruling
from bot.cogs.conflicts.forms import HELPING, NEW_SIDE
from bot.cogs.conflicts.opening import open_conflict as open_conflict
from bot.runtime.questions import RELEASED_REQUESTS
from bot.runtime.routing import BUTTONS, Click, Route, on_click, on_submit
from bot.ui import Answers, CustomId, Reply
from engine.play.conflicts import consequences, readiness, resolving, rounds, steps, story, teams
from engine.play.conflicts.options import Options
from engine.play.conflicts.recording import Updated
from engine.play.conflicts.resolving import Missing
from engine.records.base import adapter
from engine.records.conflicts import Intent


def _approach(click: CustomId, form: Answers) -> Route[Any]:
    return steps.approach(click.ref, click.who, ruling.picks(form), form["goal"]), cards.updated


def side(form: Answers) -> tuple[str, bool]:
    """Beside which participant, if any, and whether only to help."""
    return "" if form["side"] == NEW_SIDE else form["side"].removeprefix(HELPING), form["side"].startswith(HELPING)


def _join(click: Click, form: Answers) -> Route[Any]:
    beside, helper = side(form)
    return steps.join(click.ref, beside, ruling.picks(form), form["goal"], helper=helper), cards.updated


def _declare(click: CustomId, form: Answers) -> Route[Any]:
    against, intent = form.several("against"), Intent(form["intent"])
    return steps.declare(click.ref, click.who, against, intent, form["description"]), cards.updated


def _form_or_result(result: Missing | Updated) -> Reply:
    return ruling.form(result) if isinstance(result, Missing) else cards.updated(result)


def _press_resolve(click: Click) -> Route[Any]:
    return resolving.press_resolve(click.ref, click.detail), _form_or_result


def _retell(click: CustomId, form: Answers) -> Route[Any]:
    return story.retell(click.ref, form["title"], retelling.read_reached(form), form["narration"]), cards.updated


def _resolve(click: CustomId, form: Answers) -> Route[Any]:
    return resolving.resolve(click.ref, click.detail, ruling.read(click, form)), cards.updated


def _describe(click: CustomId, form: Answers) -> Route[Any]:
    return consequences.describe(click.ref, form.texts), cards.updated


def _mend(click: Click) -> Route[Any]:
    """The choice names a button, and whom it is for."""
    action, _, who = click.who.rpartition("/")
    return BUTTONS[ConflictAction(action or ConflictAction.APPROACH)](replace(click, who=who))


on_click(ConflictAction.CALL_UP, lambda click: (steps.show(click.who), cards.card))
on_click(ConflictAction.DETAILS, lambda click: (steps.details(click.ref), lambda view: cards.details(view, click.page)))
on_click(ConflictAction.JOIN, lambda click: (steps.to_join(click.ref), forms.join))
on_submit(ConflictAction.JOIN, _join)
on_click(ConflictAction.APPROACH, lambda click: (steps.to_approach(click.ref, click.who), forms.approach))
on_submit(ConflictAction.APPROACH, _approach)
on_click(ConflictAction.GOAL, lambda click: (steps.to_aim(click.ref, click.who), forms.goal))
on_submit(ConflictAction.GOAL, lambda click, form: (steps.aim(click.ref, click.who, form["goal"]), cards.updated))
on_click(ConflictAction.TEAM, lambda click: (teams.fight_as_one(click.ref, click.who), cards.updated))
on_click(ConflictAction.SPLIT, lambda click: (teams.split(click.ref, click.who), cards.updated))
on_click(ConflictAction.HELP, lambda click: (teams.only_help(click.ref, click.who), cards.updated))
on_click(
    ConflictAction.ESCALATE,
    lambda click: (steps.escalate(click.ref, click.who, asking=bool(click.detail)), cards.updated),
)
on_click(ConflictAction.DECLARE, lambda click: (steps.to_declare(click.ref, click.who), forms.declare))
on_submit(ConflictAction.DECLARE, _declare)
on_click(ConflictAction.RESOLVE, _press_resolve)
on_submit(ConflictAction.RESOLVE, _resolve)
on_click(ConflictAction.SUPPLY, _press_resolve)
on_submit(ConflictAction.SUPPLY, lambda click, form: (resolving.supply(click.ref, ruling.chosen(form)), cards.updated))
on_click(ConflictAction.MEND, _mend)
on_click(
    ConflictAction.RESOLVE_AGAIN,
    lambda click: (resolving.press_resolve_again(click.ref, click.detail), _form_or_result),
)
on_click(ConflictAction.CANCEL, lambda click: (resolving.cancel(click.ref), cards.updated))
on_click(ConflictAction.NUDGE, lambda click: (steps.nudge(click.ref), cards.nudged))
on_click(
    ConflictAction.DESCRIBE,
    lambda click: (
        consequences.to_describe(click.ref),
        lambda found: forms.describe_or_choose(click.ref, found, click.page),
    ),
)
on_click(
    ConflictAction.DESCRIBE_SOME,
    lambda click: (consequences.to_describe(click.ref), lambda found: forms.describe(click.ref, found, click.page)),
)
on_submit(ConflictAction.DESCRIBE_SOME, _describe)
on_submit(ConflictAction.DESCRIBE, _describe)
on_click(ConflictAction.READY, lambda click: (readiness.ready(click.ref, click.who, click.detail), cards.updated))
on_click(ConflictAction.LEAVE, lambda click: (teams.leave(click.ref, click.who), cards.updated))
on_click(ConflictAction.TITLE, lambda click: (story.to_retitle(click.ref), retelling.title_form))
on_submit(ConflictAction.TITLE, lambda click, form: (story.retitle(click.ref, form["title"]), cards.updated))
on_click(ConflictAction.RETELL, lambda click: (story.to_retell(click.ref), retelling.outcome_form))
on_submit(ConflictAction.RETELL, _retell)
on_click(ConflictAction.NEXT_ROUND, lambda click: (rounds.next_round(click.ref), lambda new: cards.card(new.view)))

RELEASED_REQUESTS["/conflict"] = lambda arguments: open_conflict(adapter(Options).validate_python(arguments["options"]))
