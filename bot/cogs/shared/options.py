"""The kinds of option that commands share."""

import inspect
from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeVar

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.runtime.interactions import Interaction
from bot.runtime.respond import complete
from engine.play import autocomplete, limits
from engine.play.shared import suggestions
from engine.rules import Kind, Level
from engine.rules.twists import CORE_VALUE_BONUS, STRONG_CORE_VALUE

F = TypeVar("F", bound=Callable[..., Any])

# What an option means wherever a command doesn't say otherwise.
_USUAL = {
    "character": "Who acts, if not your active character. The GM can name anyone's.",
    "counters": "An open Complication that this softens.",
    "core_value": f"A Core Value that the trouble comes of: "
    f"+{CORE_VALUE_BONUS} if it is rated {STRONG_CORE_VALUE} or more.",
    "reason": "Why, for the log.",
    "only_this_thread": "In a thread or forum post: apply to it alone, and not to its channel.",
    "player": "For the GM: whose character this is.",
    "npc": "Which NPC.",
    "plot": "Which Plot.",
}
WHOM = "One character, several with commas, or party."

# Several features add their own commands to this group.
gm = app_commands.Group(name="gm", description="The GM's tools.")


def described(**descriptions: str) -> Callable[[F], F]:
    """Describe a command's options, and spell their names with hyphens."""

    def decorate(command: F) -> F:
        names = [name for name in inspect.signature(command).parameters if name not in ("self", "interaction")]
        app_commands.describe(**{name: descriptions.get(name) or _USUAL[name] for name in names})(command)
        return app_commands.rename(**{name: name.replace("_", "-") for name in names})(command)

    return decorate


def anywhere(command: F) -> F:
    """Also in DMs, and where a user has installed the bot for themselves."""
    app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)


class Suggested(app_commands.Transformer[Any]):
    """Text with autocomplete. What arrives may have been typed or pasted, so the engine resolves it."""

    def __init__(self, source: suggestions.Source, most: int = 600) -> None:
        self._source, self._most = source, most

    @property
    def max_value(self) -> int:
        return self._most

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[app_commands.Choice[Any]]:
        character = getattr(interaction.namespace, "character", None)
        return await complete(interaction, autocomplete.suggestions(self._source, str(value), character))


class OneOf(app_commands.Transformer[Any]):
    def __init__(self, kind: type[StrEnum], label: Callable[[Any], str] = str) -> None:
        self._kind, self._label = kind, label

    @property
    def choices(self) -> list[app_commands.Choice[Any]]:
        return [app_commands.Choice(name=self._label(member), value=member.value) for member in self._kind]

    async def transform(self, interaction: Interaction, value: str, /) -> StrEnum:
        return self._kind(value)


Title = Range[str, 1, limits.TITLE]
Phrase = Range[str, 1, limits.GOAL]
Description = Range[str, 1, limits.DESCRIPTION]
LevelOption = Transform[Level, OneOf(Level, lambda level: f"{level.title()} ({level.price})")]
KindOption = Transform[Kind, OneOf(Kind, str.title)]

Mine = Transform[str, Suggested(suggestions.controlled)]
Player = Transform[str, Suggested(suggestions.players)]
Players = Transform[str, Suggested(suggestions.listed(suggestions.players))]
Npc = Transform[str, Suggested(suggestions.npcs)]
Anyone = Transform[str, Suggested(suggestions.anyone)]
Several = Transform[str, Suggested(suggestions.listed(suggestions.anyone))]
Known = Transform[str, Suggested(suggestions.known_to_table)]
ThemeName = Transform[str, Suggested(suggestions.theme_names)]
Focus = Transform[str, Suggested(suggestions.focuses)]
CoreValue = Transform[str, Suggested(suggestions.core_values)]
Profession = Transform[str, Suggested(suggestions.professions)]
Capability = Transform[str, Suggested(suggestions.capabilities)]
Complication = Transform[str, Suggested(suggestions.complications)]
