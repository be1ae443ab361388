"""`/read`, and the card that says what it found."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.characters.cards import rating_list
from bot.cogs.conflicts import forecast
from bot.cogs.shared import options
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from bot.ui import Card, esc, note, small, text
from engine.play.characters import reading_people
from engine.play.characters.reading_people import Insight
from engine.rules import Rating
from engine.rules.sheet import READING_SCORE


def card(found: Insight) -> Card:
    def part(title: str, ratings: tuple[Rating, ...] | None) -> str:
        return "" if ratings is None else f"**{title}:** {rating_list(ratings, 900) or 'none'}"

    unread = text.lines(
        f"Capabilities take Nanotech {READING_SCORE}." if found.capabilities is None else "",
        f"The rest takes Metatech {READING_SCORE}." if found.core_values is None else "",
    )
    return note(
        f"👁️ **{esc(found.reader)} reads {esc(found.target)}**",
        part("Capabilities", found.capabilities),
        part("Core Values", found.core_values),
        part("Professions", found.professions),
        *map(small, unread),
        *(forecast.lines(found.fate) if found.fate else ()),
    )


class ReadingPeople(commands.Cog):
    @app_commands.command()
    @options.described(target="Whom to read.")
    async def read(
        self, interaction: Interaction, target: options.Known, character: options.Mine | None = None
    ) -> None:
        """Size someone up in private, as far as your Nanotech and Metatech allow."""
        await answer(interaction, reading_people.read(target, character), card)
