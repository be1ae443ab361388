"""The markup that users may type: spoilers, and Discord's codes for emoji, mentions, channels and timestamps."""

import re
from datetime import UTC, datetime

SPOILER = re.compile(r"\|\|(.+?)\|\|", re.DOTALL)
CODE = re.compile(
    r"<(?:a?:(?P<emoji>\w{2,32}):[0-9]{1,20}"
    r"|(?P<mention>@[!&]?|#)[0-9]{1,20}"
    r"|t:(?P<seconds>-?[0-9]{1,13})(?::[tTdDfFsSR])?)>",
    re.ASCII,
)
# A code holds only an id, and the bot keeps no list of members to look a name up in.
_MENTIONS = {"@": "@someone", "@!": "@someone", "@&": "@role", "#": "#channel"}
_COVERED = "(spoiler)"


def without_markup(typed: str) -> str:
    """The text with each spoiler left out, and each code in words."""
    return without_codes(SPOILER.sub(_COVERED, typed))


def without_codes(typed: str) -> str:
    return CODE.sub(_in_words, typed)


def _in_words(code: re.Match[str]) -> str:
    if code["emoji"]:
        return f":{code['emoji']}:"
    if code["mention"]:
        return _MENTIONS[code["mention"]]
    try:
        return f"{datetime.fromtimestamp(int(code['seconds']), UTC):%Y-%m-%d %H:%M} UTC"
    except (ValueError, OverflowError, OSError):
        return "(a date)"


def shorten(typed: str, most: int) -> str:
    """At most `most` characters, ending in "…" if any were left out. A spoiler stays closed, and a code whole."""
    if len(typed) <= most:
        return typed
    end = _before_code(typed, most - len("…"))
    spoiler = _spanning(SPOILER, typed, end)
    if spoiler is None:
        return typed[:end].rstrip() + "…"
    end = _before_code(typed, most - len("…||"))
    if end > spoiler.start(1):
        return typed[:end].rstrip() + "…||"
    return typed[: spoiler.start()].rstrip() + "…"


def _before_code(typed: str, end: int) -> int:
    code = _spanning(CODE, typed, end)
    return code.start() if code else max(0, end)


def _spanning(pattern: re.Pattern[str], typed: str, place: int) -> re.Match[str] | None:
    return next((found for found in pattern.finditer(typed) if found.start() < place < found.end()), None)
