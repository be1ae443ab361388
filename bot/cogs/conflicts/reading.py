"""What `/read` finds."""

from bot.cogs.characters.cards import rating_lines
from bot.cogs.conflicts import forecast
from bot.ui import Card, esc, note, small
from engine.play.reading import Insight
from engine.rules import Rating
from engine.rules.sheet import READING_SCORE


def card(found: Insight) -> Card:
    def part(title: str, ratings: tuple[Rating, ...] | None) -> str:
        return "" if ratings is None else rating_lines(title, ratings) or f"**{title}**\nNone"

    return note(
        f"👁️ **{esc(found.reader)} reads {esc(found.target)}**",
        part("Capabilities", found.capabilities),
        part("Core Values", found.core_values),
        part("Professions", found.professions),
        small(f"Capabilities take Nanotech {READING_SCORE} to read.") if found.capabilities is None else "",
        small(f"Core Values and Professions take Metatech {READING_SCORE} to read.")
        if found.core_values is None
        else "",
        *(forecast.lines(found.fate) if found.fate else ()),
    )
