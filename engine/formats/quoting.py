"""What a user typed, cut short to stand in a message about it."""

from engine.rules.names import clean

QUOTED_LENGTH = 60


def quote(text: str) -> str:
    text = clean(text)
    return f"“{text[:QUOTED_LENGTH]}…”" if len(text) > QUOTED_LENGTH else f"“{text}”"
