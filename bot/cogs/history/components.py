"""The Undo button, and turning the pages of the log and of its notes."""

from typing import Any

from bot.cogs.history import HistoryAction, cards
from bot.cogs.history.undo_cards import taken_back
from bot.cogs.shared import SharedAction
from bot.runtime.routing import Click, Route, on_click
from bot.ui import here
from engine.play import history
from engine.play.history import undo
from engine.play.shared.naming import value_of


def _log_page(click: Click) -> Route[Any]:
    newer, character = click.detail.startswith(cards.NEWER), value_of(click.who) if click.who else None
    session, _, search = click.detail[1:].partition(" ")
    number, only_notes = int(session) if session else None, click.action is HistoryAction.NOTES_PAGE
    use_case = history.page(character, number, click.ref, newer=newer, search=search, only_notes=only_notes)
    return use_case, lambda found: here(cards.log(found, newer=newer))


on_click(HistoryAction.LOG_PAGE, _log_page)
on_click(HistoryAction.NOTES_PAGE, _log_page)
on_click(SharedAction.UNDO, lambda click: (undo.undo(click.ref), taken_back))
