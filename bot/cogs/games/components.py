"""Confirming that a game is deleted."""

from bot.cogs.games import GameAction, cards
from bot.runtime.routing import on_click
from engine.play import games

on_click(GameAction.DELETE, lambda click: (games.delete(click.ref), cards.deleted))
