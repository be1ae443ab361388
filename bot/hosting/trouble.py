"""The one way in which the program gives up."""

PORTAL = "https://discord.com/developers/applications"


class SetupTrouble(Exception):
    """Something that the host must put right. Its text says what, and holds no secret."""
