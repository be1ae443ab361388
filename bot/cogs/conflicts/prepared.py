"""The GM's private list of prepared conflicts, its buttons, and the receipts for keeping and discarding one."""

from collections.abc import Sequence
from typing import Any

from bot.cogs.conflicts import cards, opening
from bot.cogs.conflicts.prepared_buttons import PREPARE, PREPARED, PreparedAction, previewed
from bot.cogs.shared import receipts
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.runtime import errors
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import Answers, Button, Card, CustomId, Form, Option, Style, TextField, Tone, cut, esc, here, small, text
from bot.ui.cards import Item, Menu
from bot.ui.paging import paginate
from engine.play import limits
from engine.play.conflicts import prepared
from engine.play.conflicts.opening import Opened
from engine.play.conflicts.prepared import FighterView, PreparedList, PreparedView
from engine.records.base import Who, Words
from engine.records.events.prepared_conflicts import (
    ConflictPrepared,
    PreparedConflictDiscarded,
    PreparedConflictReworded,
)

# Each has a button beside it, and a message holds only so many components.
_ON_A_PAGE = 6
# One menu lists them all, and must leave the message room for its text.
_LABEL = 32


def _fighter(fighter: FighterView, part: str = "") -> str:
    crowd = f" ×{fighter.headcount:,}" if fighter.headcount > 1 else ""
    return small(f"{esc(fighter.who, 60)}{crowd}{part}{' (deleted)' if fighter.deleted else ''}")


def _entry(view: PreparedView) -> str:
    names = text.names((fighter.who for fighter in view.opponents), 60, first=3)
    # Without a title the heading names the opponents, so they get lines only if there is more to tell.
    opponents = [fighter for fighter in view.opponents if view.title or fighter.deleted or fighter.headcount > 1]
    fighters = [*map(_fighter, opponents), *(_fighter(ally, ", with the party") for ally in view.allies)]
    lines = text.lines(
        f"**{esc(view.title, 120) if view.title else names}**",
        text.fit(fighters, first=4),
        small(f"🎯 {esc(view.their_goal, 220)}") if view.their_goal else "",
        small(f"🎯 The party: {esc(view.party_goal, 220)}") if view.party_goal else "",
    )
    return "\n".join(lines)


def _menu(placeholder: str, action: PreparedAction, views: Sequence[PreparedView]) -> Menu:
    def label(view: PreparedView) -> str:
        return cut(view.title or ", ".join(str(fighter.who) for fighter in view.opponents), _LABEL)

    return Menu(placeholder, CustomId(action), [Option(view.id, label(view)) for view in views])


def _list_card(found: PreparedList, number: int) -> Card:
    page = paginate(found.conflicts, CustomId(PreparedAction.LIST), number, _entry, most=_ON_A_PAGE)
    entries, footer = page.lines[: len(page.items)], page.lines[len(page.items) :]
    if not found.conflicts:
        footer = ["None are left."]
    elif found.in_session:
        buttons = (Button("Open", CustomId(PreparedAction.OPEN, who=view.id), Style.MAIN) for view in page.items)
        entries = list(map(Item, entries, buttons))
    else:
        footer = [*footer, small("They can be opened once a session is running.")]
    # With this menu, opening one that is on a later page takes no more presses.
    openable = found.conflicts if found.in_session and page.buttons else []
    controls: list[Menu | Sequence[Button]] = [
        _menu("Open any…", PreparedAction.OPEN, openable),
        _menu("Reword…", PreparedAction.REWORD, page.items),
        _menu("Discard…", PreparedAction.DISCARD, page.items),
        [*page.buttons, PREPARE],
    ]
    again = CustomId(PreparedAction.LIST, detail=str(number))
    return here(Card(["### 🎩 Prepared conflicts", *entries, *footer], Tone.CONFLICT, controls, True, again=again))


def _new_form(found: PreparedList) -> Form:
    fields = [
        TextField("against", "Opponents", 500, hint="Names, or scores: 12 Dock Wardens, Guard 3 2 4."),
        TextField("title", "Title", limits.TITLE, required=False),
        TextField("goal", "The opponents' goal", limits.GOAL, required=False),
    ]
    return Form("Prepare a conflict", CustomId(PreparedAction.NEW), fields)


def _preview(click: Click, form: Answers) -> Route[Any]:
    return prepared.against_the_party(form["against"], form["title"], form["goal"]), opening.preview_card


def _reword_form(view: PreparedView) -> Form:
    fields = [
        TextField("title", "Title", limits.TITLE, str(view.title or ""), required=False),
        TextField("their_goal", "The opponents' goal", limits.GOAL, str(view.their_goal or ""), required=False),
        TextField("party_goal", "The party's goal", limits.GOAL, str(view.party_goal or ""), required=False),
    ]
    return Form("Reword a prepared conflict", CustomId(PreparedAction.REWORD, who=view.id), fields)


def _reword(click: Click, form: Answers) -> Route[Any]:
    return prepared.reword(click.who, form["title"], form["their_goal"], form["party_goal"]), receipts.card


def _opened(result: Opened) -> list[Card]:
    lines = text.lines("🎩 The conflict is open, and stays prepared.", opening.disguised(result))
    return [here(Card(lines, controls=[[PREPARED]], private=True)), cards.card(result.updated.view)]


def _keep(click: Click) -> Route[Any]:
    return prepared.keep(previewed(click.typed)), lambda receipt: here(receipts.card(receipt))


errors.form_labels(
    PreparedAction.NEW, {"against": "Opponents", "character": None, "group": None, "their-group": None, "preview": None}
)
on_click(PreparedAction.NEW, lambda click: (prepared.listing(), _new_form))
on_submit(PreparedAction.NEW, _preview)
on_click(PreparedAction.KEEP, _keep)
on_click(PreparedAction.LIST, lambda click: (prepared.listing(), lambda found: _list_card(found, click.page)))
on_click(PreparedAction.OPEN, lambda click: (prepared.open_prepared(click.who), _opened))
on_click(PreparedAction.REWORD, lambda click: (prepared.to_reword(click.who), _reword_form))
on_submit(PreparedAction.REWORD, _reword)
on_click(PreparedAction.DISCARD, lambda click: (prepared.discard(click.who), receipts.card))


def _told(deed: str, title: Words | None, opponents: Sequence[Who], *details: str) -> EventText:
    against = text.names(opponents, 60, first=3)
    return EventText(
        icon="🎩",
        headline=f"{deed}: {esc(title) if title else against}",
        story=[against] if title else [],
        details=details,
        tone=Tone.CONFLICT,
        buttons=[PREPARED],
        bookkeeping=True,
    )


@event_text.register
def _kept(event: ConflictPrepared, receipt: AnyReceipt) -> EventText:
    return _told("Kept for later", event.title, event.opponents, small("Open it from the board's **More**."))


@event_text.register
def _reworded(event: PreparedConflictReworded, receipt: AnyReceipt) -> EventText:
    return _told("Reworded", event.title, event.opponents)


@event_text.register
def _discarded(event: PreparedConflictDiscarded, receipt: AnyReceipt) -> EventText:
    return _told("Discarded", event.title, event.opponents)
