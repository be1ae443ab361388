"""The Undo button, and turning the log's pages."""

from typing import Any

from bot.cogs.history import HistoryAction, cards
from bot.cogs.history.cards import taken_back
from bot.runtime.routing import Click, Route, on_click
from bot.ui import here
from engine.play import history, undo
from engine.play.shared.naming import value_of


def _log_page(click: Click) -> Route[Any]:
    newer, session = (click.detail.startswith(cards.NEWER), click.detail[1:])
    use_case = history.page(
        value_of(click.who) if click.who else None, int(session) if session else None, click.ref, newer=newer
    )
    return use_case, lambda found: here(cards.log(found, newer=newer))


on_click(HistoryAction.LOG_PAGE, _log_page)
on_click(HistoryAction.UNDO, lambda click: (undo.undo(click.ref), taken_back))
