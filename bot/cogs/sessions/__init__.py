"""Starting and ending sessions, and retelling them in recaps and the chronicle."""

from bot.ui import ComponentAction


class SessionAction(ComponentAction):
    NEXT = "session"
    END = "session.end"
    RECAP = "session.recap"
    CHRONICLE = "session.chronicle"
