"""Writing a card's lines, and fitting them into a message. A list that is cut ends in how many more there are."""

import re
from collections.abc import Iterable, Sequence

from bot.ui.escaping import cut as cut
from bot.ui.escaping import esc as esc
from bot.ui.escaping import inert as inert
from engine.formats import markup

# What a message holds. The limit on bytes is undocumented: Discord is reported to refuse about 10,170.
MOST_CHARACTERS, MOST_BYTES = 4_000, 9_000
# The text's share of those bytes. Buttons and menus have the rest.
_TEXT_BYTES = 6_000
# What a card's lines may take, by `size`. Commands grow when they are made tappable, and take the rest.
ROOM = 3_800
_ROOM_FOR_NAMES = 1_600
_ROOM_FOR_MORE = 40
# Clients stop drawing a text at its 200th Markdown node. `nodes` counts each mark, so it errs on the high side.
MOST_NODES = 190
_EMOJI = r"[\u2190-\u2bff\U0001f000-\U0001faff](?<![●○◆◇▰▱▲▼−→])"
_SPANS = r"\*\*.+?\*\*|__.+?__|~~.+?~~|`.+?`"
_NODE = re.compile(rf"\\.|{_SPANS}|\*|\|\||\]\(|<[@#/ta:]|^(?:#+|-#|>|-) |{_EMOJI}", re.MULTILINE)


def slug(name: object) -> str:
    """A name as part of a file's name."""
    words = re.findall("[a-z0-9]+", markup.without_markup(str(name)).lower())
    return "-".join(words)[:50] or "twistkeeper"


def small(*parts: str) -> str:
    return f"-# {joined}" if (joined := dots(*parts)) else ""


def dots(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def quote(text: object) -> str:
    return f"> {esc(text)}" if text else ""


def quote_lines(text: object, most: int = 1_000) -> list[str]:
    """A quote that keeps its author's line breaks, except inside a spoiler, which a break would uncover."""
    joined = markup.SPOILER.sub(lambda spoiler: " ".join(spoiler[0].splitlines()), str(text))
    return [f"> {esc(line, most)}" for line in joined.splitlines() if line.strip()]


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def lines(*parts: str | Iterable[str]) -> list[str]:
    """Lines and lists of lines as one list, without the empty ones."""
    return [line for part in parts for line in ([part] if isinstance(part, str) else part) if line]


def size(text: Iterable[str]) -> int:
    """How much of a message these lines take: their characters, or more in a script whose bytes run out first."""
    return sum(max(len(line), len(line.encode(errors="replace")) * MOST_CHARACTERS // _TEXT_BYTES) + 1 for line in text)


def nodes(line: str) -> int:
    return len(_NODE.findall(line))


def more(left_out: int) -> str:
    """The last line of a list that was cut."""
    return small(f"…and {left_out:,} more") if left_out > 0 else ""


def names(people: Iterable[object], most: int = 120, *, first: int | None = None, total: int | None = None) -> str:
    """`Ada, Bo and Cy`, or with `first=2`, `Ada, Bo and 1 more`. Each name is escaped, in at most `most` characters.

    `total` is how many there are, if `people` are only some of them.
    """
    everyone = list(people)
    shown = _leading([esc(person, most) for person in everyone[:first]], _ROOM_FOR_NAMES)
    if left_out := (total or len(everyone)) - len(shown):
        shown.append(f"{left_out:,} more")
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)


def fit(text: Sequence[str], room: int = ROOM, *, first: int | None = None, total: int | None = None) -> list[str]:
    """The lines that fit in `room`, or the `first` few, and then `…and 3 more`. `total` is as for `names`."""
    shown, total = list(text[:first]), total or len(text)
    if len(shown) == total and size(shown) <= room:
        return shown
    shown = _leading(shown, room - _ROOM_FOR_MORE)
    return [*shown, more(total - len(shown))] if total > len(shown) else shown


def _leading(text: Sequence[str], room: int) -> list[str]:
    return _first_page(text, room, most_nodes=room)


def _first_page(text: Iterable[str], room: int, most_nodes: int = MOST_NODES) -> list[str]:
    """The first lines, as many as fit in `room`, and at least one. That one is shortened if it has to be."""
    page: list[str] = []
    used = marked = 0
    for line in text:
        used += size([line])
        marked += nodes(line)
        if page and (used > room or marked > most_nodes):
            break
        page.append(line if used <= room else _shortened(line, room))
    return page


def pages(
    text: Sequence[str], room: int, most_nodes: int = MOST_NODES, most_lines: int | None = None
) -> list[list[str]]:
    """All the lines, in groups that each fit in `room`. There is always a first group, even of no lines."""
    found: list[list[str]] = []
    start = 0
    while start < len(text) or not found:
        found.append(_first_page(text[start:][:most_lines], room, most_nodes))
        start += len(found[-1])
    return found


def _shortened(line: str, room: int) -> str:
    while (taken := size([line])) > room and len(line) > 1:
        line = markup.shorten(line, len(line) * room // taken)
    return line
