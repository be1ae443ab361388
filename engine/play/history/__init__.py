"""The game's log: reading it, adding notes to it, and undoing what is in it."""

from engine.play.history.log_pages import PAGE, SEARCH_LENGTH, SEARCH_WORDS, LogPage, first_in_thread, page

__all__ = ["PAGE", "SEARCH_LENGTH", "SEARCH_WORDS", "LogPage", "first_in_thread", "page"]
