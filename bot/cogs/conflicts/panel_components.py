"""The GM panel's buttons, menus and forms."""

from typing import Any

from bot.cogs.conflicts import ConflictAction, counting, forms, panel
from bot.cogs.conflicts.components import side
from bot.runtime.errors import form_labels
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import Answers, CustomId
from engine.play.conflicts import refereeing


def _modify(click: Click, form: Answers) -> Route[Any]:
    adjust, penalty, appeal = (int(form[key]) for key in ("adjust", "penalty", "appeal"))
    subtle, edge = (key in form.several("extras") for key in ("subtle", "competitive_advantage"))
    use_case = refereeing.modify(
        click.ref, click.who, adjust=adjust, penalty=penalty, appeal=appeal, subtle=subtle, competitive_advantage=edge
    )
    return use_case, panel.refereed


def _equip(click: Click, form: Answers) -> Route[Any]:
    headcount, level, helper = form["headcount"], int(form["infrastructure"]), form["role"] == "helper"
    use_case = refereeing.equip(
        click.ref, click.who, headcount=headcount, infrastructure=level, gear=form["gear"], helper=helper
    )
    return use_case, panel.refereed


def _count(click: Click) -> Route[Any]:
    way, effect_id = counting.read_menu(click.who)
    if way == counting.ON_WORLD:
        return refereeing.to_count(click.ref, effect_id), lambda found: counting.world_form(*found)
    use_case = refereeing.count(click.ref, effect_id, counted=way != counting.UNCOUNT, double=way == counting.TWICE)
    return use_case, lambda result: panel.refereed(result, click.page)


def _count_on_world(click: CustomId, form: Answers) -> Route[Any]:
    return refereeing.count_on_world(click.ref, click.who, counting.read_world_form(form)), panel.refereed


def _add(click: CustomId, form: Answers) -> Route[Any]:
    beside, helper = side(form)
    return refereeing.add(click.ref, form["names"], beside, form["headcount"], helper=helper), panel.refereed


on_click(ConflictAction.MORE, lambda click: (refereeing.more(click.ref), panel.more))
on_click(ConflictAction.COUNT, _count)
on_click(
    ConflictAction.COUNT_ON_WORLD,
    lambda click: (refereeing.to_count(click.ref, click.who), lambda found: counting.world_form(*found)),
)
on_submit(ConflictAction.COUNT_ON_WORLD, _count_on_world)
on_click(
    ConflictAction.PANEL,
    lambda click: (refereeing.panel_or_result(click.ref), lambda found: panel.card(found, click.page)),
)
on_click(ConflictAction.SHOW_THE_TABLE, lambda click: (refereeing.show_the_table(click.ref), panel.refereed))
on_click(ConflictAction.ACT_FOR, lambda click: (refereeing.details_or_result(click.ref, click.who), panel.act_for))
on_click(ConflictAction.MODIFY, lambda click: (refereeing.participant_details(click.ref, click.who), panel.modify))
on_submit(ConflictAction.MODIFY, _modify)
on_click(ConflictAction.EQUIP, lambda click: (refereeing.participant_details(click.ref, click.who), panel.equip))
on_submit(ConflictAction.EQUIP, _equip)
on_click(ConflictAction.ADD, lambda click: (refereeing.gm_panel(click.ref), lambda found: forms.add(found.view)))
on_submit(ConflictAction.ADD, _add)
form_labels(ConflictAction.ADD, {"group": None, "their-group": None})
on_click(ConflictAction.CLASH, lambda click: (refereeing.gm_panel(click.ref), panel.clash))
on_submit(
    ConflictAction.CLASH, lambda click, form: (refereeing.clash(click.ref, form.several("goals")), panel.refereed)
)
on_click(ConflictAction.REMOVE, lambda click: (refereeing.remove(click.ref, click.who), panel.refereed))
on_click(ConflictAction.REOPEN, lambda click: (refereeing.reopen(click.ref, click.who), panel.refereed))
on_click(ConflictAction.REVEAL, lambda click: (refereeing.reveal(click.ref, click.who), panel.refereed))
on_click(
    ConflictAction.PARALLEL, lambda click: (refereeing.set_parallel(click.ref, click.detail == "yes"), panel.refereed)
)
