"""Setting up and looking after a game."""

from bot.ui import ComponentAction


class GameAction(ComponentAction):
    DELETE = "delete"
