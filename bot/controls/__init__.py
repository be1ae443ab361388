"""Buttons, menus and forms. They call the same use cases as the commands."""

from bot.controls import conflicts, games, pages, refereeing, sheets, twists
from bot.controls.routing import route

__all__ = ["conflicts", "games", "pages", "refereeing", "route", "sheets", "twists"]
