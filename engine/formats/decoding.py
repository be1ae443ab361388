"""Decodes a file's bytes as text, whichever way an editor or a spreadsheet saved them."""

import math
from contextlib import suppress
from typing import NamedTuple


class Decoded(NamedTuple):
    text: str
    encoding: str  # as people know it: "UTF-8", "Windows-1252"
    unicode: bool


def decode(data: bytes) -> Decoded:
    """Raises `UnicodeError` if the bytes are neither Unicode nor Windows-1252."""
    # Almost any bytes pass for UTF-16 without its mark.
    unmarked = ["utf_16_le", "utf_16_be"] if 0 in data[:32] else []
    if not unmarked:
        # Valid UTF-8 is no accident, however odd a short name looks to the library.
        with suppress(UnicodeError):
            return Decoded(data.decode("utf-8-sig"), "UTF-8", True)
    from charset_normalizer import from_bytes  # takes 2 MB, and is seldom needed

    # Other code pages can't be told apart from a name or two.
    encodings = ["utf_8", "utf_16", "utf_32", "cp1252", *unmarked]
    # No threshold: a table that is mostly commas is still text.
    match = from_bytes(data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False).best()
    if match is None:
        raise UnicodeError("neither Unicode nor Windows-1252")
    unicode = match.encoding != "cp1252"
    return Decoded(str(match), match.encoding.upper().replace("_", "-") if unicode else "Windows-1252", unicode)
