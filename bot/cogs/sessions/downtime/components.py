"""The buttons, menus and forms of the Downtime page and of its receipt."""

from typing import Any

from bot.cogs.sessions.downtime import DowntimeAction, events, page
from bot.cogs.shared import receipts
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import Answers, Card, CustomId, here
from engine.play.sessions import downtime
from engine.play.sessions.downtime_page import DowntimePage
from engine.play.sessions.downtime_plan import Fate, Plan


def _redrawn(click: Click, found: DowntimePage | Plan) -> Card:
    return here(page.done(found) if isinstance(found, Plan) else page.card(found, Fate(click.who)))


def _turn(click: Click) -> Route[Any]:
    number = int(click.chosen[0]) if click.chosen else click.page
    return downtime.look(click.ref, number), lambda found: _redrawn(click, found)


def _pairs(click: Click) -> dict[str, str]:
    """The values in the page's menus are an id, a dot, and something about it."""
    return dict(value.split(".") for value in click.chosen)


def _choose(click: Click) -> Route[Any]:
    return downtime.choose(click.ref, Fate(click.who), _pairs(click), click.page), lambda found: _redrawn(click, found)


def _choose_projects(click: Click) -> Route[Any]:
    finish = {project_id: choice == page.FINISH for project_id, choice in _pairs(click).items()}
    return downtime.choose_projects(click.ref, finish, click.page), lambda found: _redrawn(click, found)


def _ask_time(click: Click) -> Route[Any]:
    form_id = CustomId(click.action, ref=click.ref, who=click.who, detail=click.detail)
    return downtime.to_name_time(click.ref), lambda plan: page.time_form(plan, form_id)


def _name_time(click: Click, form: Answers) -> Route[Any]:
    return downtime.name_time(click.ref, form["time"], click.page), lambda found: _redrawn(click, found)


def _pass(click: Click, form: Answers | None = None) -> Route[Any]:
    use_case = downtime.let_pass(click.ref, Fate(click.who), form["time"] if form else None)
    return use_case, lambda passed: [here(page.done(passed.plan)), receipts.card(passed.receipt)]


def _details(click: Click) -> Route[Any]:
    return downtime.what_changed(click.ref), lambda found: here(events.details(found, click.ref, click.page))


on_click(DowntimeAction.BEGIN, lambda click: (downtime.begin(), page.card))
on_click(DowntimeAction.PAGE, _turn)
on_click(DowntimeAction.CHOOSE, _choose)
on_click(DowntimeAction.PROJECTS, _choose_projects)
on_click(DowntimeAction.TIME, _ask_time)
on_submit(DowntimeAction.TIME, _name_time)
on_click(DowntimeAction.PASS, _pass)
on_click(DowntimeAction.ASK_AND_PASS, _ask_time)
on_submit(DowntimeAction.ASK_AND_PASS, _pass)
on_click(DowntimeAction.DETAILS, _details)
