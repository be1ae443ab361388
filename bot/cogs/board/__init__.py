"""How things stand, for the table and for one player."""

from bot.ui import ComponentAction


class BoardAction(ComponentAction):
    PAGE = "p.status"
