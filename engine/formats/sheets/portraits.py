"""Checks the link to a character's portrait. Discord refuses a whole message if such a link is malformed."""

import re

PORTRAIT_LENGTH = 500

_WRAPPED = re.compile(r"<(\S+)>|!?\[[^\[\]]*\]\((\S+)\)|\[img\](\S+)\[/img\]", re.IGNORECASE)
_LINK = re.compile(
    r"(https?)(://(?:[^\W_](?:[\w-]{0,61}[^\W_])?\.)+[^\W_]{1,63}(?::(\d{1,5}))?(?:[/?#][^\s<>\"\\]*)?)",
    re.IGNORECASE,
)


def portrait_of(value: str) -> str | None:
    """The link, out of the brackets that chat and forums put around one; None if it isn't a link."""
    if len(value) > 3 * PORTRAIT_LENGTH:
        return None
    if wrapped := _WRAPPED.fullmatch(value):
        value = wrapped[1] or wrapped[2] or wrapped[3]
    link = _LINK.fullmatch(value) if len(value) <= PORTRAIT_LENGTH else None
    if not link or not link[1].isascii() or not (link[3] or "0").isascii() or int(link[3] or 0) > 65535:
        return None
    return link[1].lower() + link[2]
