"""Escaping and fitting text. Users' text reaches a message only through `esc`."""

import re
from collections.abc import Iterable, Sequence

# A message holds 4,000 characters, of which pings and tappable commands take some.
ROOM = 3_800
# Clients stop drawing a text at its 200th Markdown node. This counts each mark, so it errs on the high side.
MOST_NODES = 190
_EMOJI = r"[\u2190-\u2bff\U0001f000-\U0001faff](?<![●○◆◇▰▱▲▼−→])"
_NODE = re.compile(rf"\\.|\*\*.+?\*\*|__.+?__|~~.+?~~|`.+?`|\*|\]\(|<[@#/t]|^(?:#+|-#|>|-) |{_EMOJI}", re.MULTILINE)
# Markdown, mentions, links and emoji codes anywhere; headings and lists at the start.
_ACTIVE = re.compile(r"[\\*_~|`<>\[\]@]|&(?=#?\w+;)|:(?=//|\w+:)|\.(?=gg/)|^[#+-]|(?<=\d)[.)](?= |$)")


def cut(text: object, most: int) -> str:
    """For labels and titles, which Discord doesn't format."""
    plain = " ".join(str(text).split())
    return plain if len(plain) <= most else plain[: most - 1].rstrip() + "…"


def esc(text: object, most: int = 1_000) -> str:
    """Users' text as text, on one line, in at most `most` characters once escaped."""
    plain = cut(text, most)
    while len(escaped := _ACTIVE.sub(r"\\\g<0>", plain)) > most:
        plain = cut(plain, len(plain) - max(1, (len(escaped) - most) // 2))
    return escaped


def slug(name: object) -> str:
    """For a file's name."""
    return "-".join(re.findall("[a-z0-9]+", str(name).lower()))[:50] or "twistkeeper"


def small(*parts: str) -> str:
    return f"-# {joined}" if (joined := dots(*parts)) else ""


def dots(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def quote(text: object) -> str:
    return f"> {esc(text)}" if text else ""


def names(people: Iterable[object], most: int = 120) -> str:
    shown = [esc(person, most) for person in people]
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def lines(*parts: str | Iterable[str]) -> list[str]:
    """Flattened, without the empty ones."""
    return [line for part in parts for line in ([part] if isinstance(part, str) else part) if line]


def size(text: Iterable[str]) -> int:
    return sum(len(line) + 1 for line in text)


def fit(text: Sequence[str], room: int = ROOM) -> list[str]:
    """Whole lines, saying how many were left out."""
    if size(text) <= room:
        return list(text)
    kept = pages(text, room - 40, most_nodes=room)[0]
    return [*kept, small(f"…and {len(text) - len(kept)} more")]


def nodes(line: str) -> int:
    return len(_NODE.findall(line))


def pages(text: Sequence[str], room: int, most_nodes: int = MOST_NODES) -> list[list[str]]:
    found: list[list[str]] = [[]]
    used = marked = 0
    for line in text:
        marks = nodes(line)
        if found[-1] and (used + len(line) + 1 > room or marked + marks > most_nodes):
            found.append([])
            used = marked = 0
        found[-1].append(line if len(line) < room else line[: room - 1])
        used, marked = used + len(line) + 1, marked + marks
    return found
