"""`/help`, which says what to do next, and `/rules`, which looks up the game's rules."""

from bot.ui import ComponentAction


class HelpAction(ComponentAction):
    GUIDE = "help.guide"
    RULES = "help.rules"
