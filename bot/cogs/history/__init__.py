"""The log, notes, and undo."""

from bot.ui import ComponentAction


class HistoryAction(ComponentAction):
    LOG_PAGE = "p.log"
    NOTES_PAGE = "p.notes"
    NOTE = "note"
    SHOW_NOTE = "note.show"
    EDIT_NOTE = "note.edit"
    REMOVE_NOTE = "note.remove"
    REVEAL_NOTE = "note.reveal"
