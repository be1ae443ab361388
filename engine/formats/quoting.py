"""What a user typed, cut short to stand in a message about it."""

from engine.formats.markup import shorten
from engine.rules.names import clean

QUOTED_LENGTH = 60


def quote(text: str) -> str:
    return f"“{shorten(clean(text), QUOTED_LENGTH)}”"
