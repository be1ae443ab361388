"""Buttons, menus and forms. They call the same use cases as the commands."""

from bot.controls import conflicts, effects, games, pages, privacy, refereeing, sheets, twists
from bot.controls.routing import route

__all__ = ["conflicts", "effects", "games", "pages", "privacy", "refereeing", "route", "sheets", "twists"]
