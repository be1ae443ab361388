"""The log, notes, and undo."""

from bot.ui import ComponentAction


class HistoryAction(ComponentAction):
    UNDO = "undo"
    LOG_PAGE = "p.log"
    NOTE = "note"
