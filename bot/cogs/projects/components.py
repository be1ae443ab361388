"""The buttons, menus and forms of a Project's card and of the list."""

from typing import Any

from bot.cogs.projects import ProjectAction, cards, forms
from bot.cogs.shared import receipts
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import Answers, here
from engine.play import projects
from engine.play.shared.naming import value_of
from engine.rules import Level
from engine.rules.projects import Difficulty, Group, ProjectType, Terms


def _list(click: Click) -> Route[Any]:
    return projects.listing(), lambda found: here(cards.listing(found, click.page))


def _propose(click: Click, form: Answers) -> Route[Any]:
    terms = Terms(type=ProjectType(form["type"]), minimum=int(form["minimum"]))
    maker = value_of(click.who)
    use_case = projects.propose(form["name"], terms, form["capability"], form["profession"], maker, ask_rating=True)
    return use_case, cards.proposed


def _change_terms(click: Click, form: Answers) -> Route[Any]:
    use_case = projects.change(
        click.ref,
        name=form["name"],
        capability=form["capability"],
        profession=form["profession"],
        type=ProjectType(form["type"]),
        minimum=int(form["minimum"]),
    )
    return use_case, cards.changed


def _change_modifiers(click: Click, form: Answers) -> Route[Any]:
    use_case = projects.change(
        click.ref,
        resources=form["resources"] == forms.YES,
        difficulty=Difficulty(form["difficulty"]),
        group=Group(form["group"]),
        rating=int(form["rating"]),
    )
    return use_case, cards.changed


def _name_time(click: Click, form: Answers) -> Route[Any]:
    return projects.name_time(click.ref, form["time"], click.detail), receipts.card


def _finish(click: Click, form: Answers) -> Route[Any]:
    return projects.finish(click.ref, form["advantage"], Level(form["level"]), form["on"]), receipts.card


on_click(ProjectAction.LIST, _list)
on_click(ProjectAction.SHOW, lambda click: (projects.show(click.who), cards.card))
on_click(ProjectAction.NEW, lambda click: (projects.to_propose(click.who), forms.new))
on_submit(ProjectAction.NEW, _propose)

on_click(ProjectAction.TERMS, lambda click: (projects.to_change(click.ref), forms.terms))
on_submit(ProjectAction.TERMS, _change_terms)
on_click(ProjectAction.MODIFIERS, lambda click: (projects.to_change(click.ref), forms.modifiers))
on_submit(ProjectAction.MODIFIERS, _change_modifiers)
on_click(ProjectAction.WITHDRAW, lambda click: (projects.withdraw(click.ref), receipts.card))

on_click(ProjectAction.TIME, lambda click: (projects.to_time(click.ref), forms.time))
on_submit(ProjectAction.TIME, _name_time)
on_click(ProjectAction.DECLINE, lambda click: (projects.decline(click.ref), receipts.card))
on_click(ProjectAction.FINISH, lambda click: (projects.to_finish(click.ref), forms.finish))
on_submit(ProjectAction.FINISH, _finish)
on_click(ProjectAction.ABANDON, lambda click: (projects.abandon(click.ref), receipts.card))
