"""The error that stops the program with a sentence for its host, in place of a traceback."""

PORTAL = "https://discord.com/developers/applications"


class SetupError(Exception):
    """Something is wrong that the host can put right. The message says what to do, and holds no secret."""
