"""Sessions and recaps."""

from bot.ui import ComponentAction


class SessionAction(ComponentAction):
    NEXT = "session"
    END = "session.end"
