"""The visual language that every card shares, and the one function through which users' text passes."""

import re
from collections.abc import Iterable, Sequence

from engine.records.events import Balance, EffectNote, Progress
from engine.records.rows import PlotState
from engine.rules import MOST_TWISTS, Change, Kind, Level, Payout

# An embed's description holds 4,096 characters.
ROOM = 4_000
# Markdown, mentions, links and emoji codes anywhere; headings and lists at the start.
_ACTIVE = re.compile(r"[\\*_~|`<>\[\]@]|&(?=#?\w+;)|:(?=//|\w+:)|\.(?=gg/)|^[#+-]|(?<=\d)[.)](?= |$)")
SIGNS = {Kind.ADVANTAGE: "▲", Kind.COMPLICATION: "▼"}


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
    shown = [esc(one, most) for one in people]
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
    kept = pages(text, room - 40)[0]
    return [*kept, small(f"…and {len(text) - len(kept)} more")]


def pages(text: Sequence[str], room: int) -> list[list[str]]:
    found: list[list[str]] = [[]]
    used = 0
    for line in text:
        if found[-1] and used + len(line) + 1 > room:
            found.append([])
            used = 0
        found[-1].append(line[: room - 1])
        used += len(line) + 1
    return found


def pips(twists: int) -> str:
    return f"{'●' * twists}{'○' * (MOST_TWISTS - twists)} **{twists}/{MOST_TWISTS}**"


def purse(change: Change) -> str:
    lost = "" if not change.lost else f"{change.lost} lost to the cap" if change.after else "none left to take"
    return dots(pips(change.after), f"was {change.before}" if change.amount else "", lost)


def reserve(left: int, most: int) -> str:
    return f"Reserve {'◆' * left}{'◇' * (most - left)} {left} of {most}"


def named_purse(balance: Balance) -> str:
    return f"**{esc(balance.who)}**\n{purse(balance.change)}"


def effect_name(level: Level, kind: Kind) -> str:
    return f"{level.title()} {kind.title()}"


def effect(note: EffectNote, most: int = 1_000, *, whose: bool = True) -> str:
    holder = f"{esc(note.on or 'The world')}: " if whose else ""
    head = f"{SIGNS[note.kind]} {holder}**{effect_name(note.level, note.kind)}**"
    return dots(head, esc(note.description or "", most))


def payout(paid: Payout, core_value: object) -> str:
    """`Moderate 5 − Tech 2 + Freedom 1 = +4`"""
    working = f"{paid.level.title()} {paid.level.price} − Tech {paid.tech}"
    if paid.held:
        working = f"({working}, at least {paid.floor})"
    return f"{working}{f' + {esc(core_value)} 1' if paid.bonus else ''} = +{paid.amount}"


def progress(plot: Progress) -> str:
    filled = 10 * plot.twists // plot.price or int(plot.twists > 0)
    state = "" if plot.state is PlotState.OPEN else f"**{plot.state}**"
    return dots(f"{'▰' * filled}{'▱' * (10 - filled)} {plot.twists} of {plot.price}", state)


def verdict(outcome: str, winner: object) -> str:
    if not winner:
        return esc(outcome)
    return (
        f"{esc(outcome)} for {esc(winner, 120)}"
        if outcome.endswith("victory")
        else f"{esc(outcome)}: {esc(winner, 120)} wins"
    )


def sides(lineup: Iterable[Iterable[object]], most: int = 60) -> str:
    return " vs ".join(names(side, most) for side in lineup)
