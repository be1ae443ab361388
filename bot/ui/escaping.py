"""Making users' text safe to show: `esc` where Discord reads Markdown, and `cut` where it doesn't."""

import re
from collections.abc import Callable

from engine.formats import markup

_ALWAYS_ESCAPED = str.maketrans({mark: f"\\{mark}" for mark in "\\*_~|`<>[]@"})
# These format only where they begin an entity, a link or an emoji's name, or make a heading or a list.
_SOMETIMES_ESCAPED = re.compile(r"&(?=#?\w+;)|:(?=//|[\w\\]+:)|\.(?=gg/)|^[#+-]|(?<=\d)[.)](?= |$)")
# Where a backslash would show, a character that would format gives way to one that looks like it.
_LOOKALIKES = str.maketrans("\\*_~|`<>[]", "⧵∗ˍ∼∣ˋ‹›()")
_FORMATS_UNESCAPED = re.compile(r"[\\*~|`<>\[\]]|(?<![^\W_])_|_(?![^\W_])")
_LINK_OR_PING = re.compile(r"(?<=:)(?=//)|(?<=\.)(?=gg/)|(?<=@)(?=everyone|here)")
_WORD_JOINER = "\u2060"
_LINK_TEXT = re.compile(r"(?<!\\)\[((?:\\.|[^\[\]\\\n])+)\](?=\(https://)")

_RIGHT_TO_LEFT = "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
# A run ends at its last right-to-left letter before a Latin one, an arrow or a dot between facts.
_RIGHT_TO_LEFT_RUN = re.compile(f"{_RIGHT_TO_LEFT}(?:[^A-Za-z→·]*{_RIGHT_TO_LEFT})?")
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def esc(text: object, most: int = 1_000) -> str:
    """Users' text for a card: on one line, in at most `most` characters once escaped.

    Spoilers, emoji, mentions, channels and timestamps show as they did to their author. Nothing else formats.
    """
    return _within(most, _one_line(text), _escaped)


def cut(text: object, most: int) -> str:
    """Users' text for where Discord formats nothing, such as a label: spoilers are left out, and codes put in words."""
    return _within(most, markup.without_markup(_one_line(text)), _isolated_runs)


def inert(text: object, most: int = 1_000) -> str:
    """As `cut`, for text that is Markdown in the channel and plain on a lock screen. It adds no backslashes."""
    return _within(most, markup.without_markup(_one_line(text)), lambda plain: _isolated_runs(_defused(plain)))


def as_inert(escaped: str, most: int = 1_000) -> str:
    """A line that was written for a card, for use in a plain message."""
    return inert(_unescaped(re.sub(r"(?<!\\)\*", "", escaped)), most)


def with_clean_links(markdown: str) -> str:
    """Discord shows the backslashes in a masked link's text, so there `inert` takes the place of `esc`."""
    return _LINK_TEXT.sub(lambda link: f"[{inert(_unescaped(link[1]))}]", markdown)


def _one_line(text: object) -> str:
    return " ".join(_DIRECTION_MARKS.sub("", str(text)).split())


def _within(most: int, typed: str, prepare: Callable[[str], str]) -> str:
    """Preparing text makes it longer, so it is shortened until the result fits."""
    room = most
    while len(prepared := prepare(markup.shorten(typed, room))) > most and room > 1:
        room -= max(1, (len(prepared) - most) // 2)
    return prepared


def _escaped(typed: str) -> str:
    # Splitting leaves the insides of spoilers at the odd places.
    parts = [_escaped_around_codes(part) for part in markup.SPOILER.split(typed)]
    escaped = "||".join(parts)
    return _isolated(escaped) if _RIGHT_TO_LEFT_RUN.search(typed) else escaped


def _escaped_around_codes(typed: str) -> str:
    parts, start = [], 0
    for code in markup.CODE.finditer(typed):
        parts += [_backslashed(typed[start : code.start()]), code[0]]
        start = code.end()
    return "".join(parts) + _backslashed(typed[start:])


def _backslashed(typed: str) -> str:
    return _SOMETIMES_ESCAPED.sub(r"\\\g<0>", typed.translate(_ALWAYS_ESCAPED))


def _unescaped(markdown: str) -> str:
    return re.sub(r"\\(.)", r"\1", markdown)


def _defused(plain: str) -> str:
    plain = _FORMATS_UNESCAPED.sub(lambda found: found[0].translate(_LOOKALIKES), plain)
    return _LINK_OR_PING.sub(_WORD_JOINER, plain)


def _isolated(text: str) -> str:
    """Unless right-to-left text is isolated, it reorders the digits and arrows beside it."""
    return f"\u2068{text}\u2069"


def _isolated_runs(plain: str) -> str:
    return _RIGHT_TO_LEFT_RUN.sub(lambda run: _isolated(run[0]), plain)
