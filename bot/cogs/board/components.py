"""Turning the pages of `/status`."""

from bot.cogs.board import BoardAction, cards
from bot.runtime.routing import on_click
from bot.ui import here
from engine.play import status

on_click(BoardAction.PAGE, lambda click: (status.status(), lambda found: here(cards.status(found, click.page))))
