"""Spending and earning Twists and Reserve."""

from bot.ui import ComponentAction


class TwistAction(ComponentAction):
    OVERRULE = "overrule"
    THEME = "theme"
    COMPLICATION = "take"
    IMMUNITY = "immunity"
    OFFER = "offer"
