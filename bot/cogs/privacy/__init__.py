"""What is stored about someone, and its download and erasure."""

from bot.ui import ComponentAction


class PrivacyAction(ComponentAction):
    DOWNLOAD = "download"
    ERASE = "erase"
