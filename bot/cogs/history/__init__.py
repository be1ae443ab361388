"""The log, notes, and undo."""

from bot.ui import ComponentAction


class HistoryAction(ComponentAction):
    LOG_PAGE = "p.log"
    NOTE = "note"
