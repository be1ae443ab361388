"""A folder for each feature: its commands, components, cards and events."""

from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType
from typing import Any

from discord import app_commands
from discord.ext import commands


@cache
def _modules() -> list[ModuleType]:
    """Importing a feature's modules also registers its components, events and refusals."""
    return [import_module(found.name) for found in walk_packages(__path__, f"{__name__}.")]


def _defined(kind: type[Any]) -> list[Any]:
    return [value for module in _modules() for value in vars(module).values() if isinstance(value, kind)]


def load() -> list[type[commands.Cog]]:
    return _defined(commands.CogMeta)


def shared_groups() -> list[app_commands.Group]:
    """Groups such as `/gm`, to which several features add commands. No one cog can hold them."""
    return list(dict.fromkeys(_defined(app_commands.Group)))


async def add_to(bot: commands.Bot | commands.AutoShardedBot) -> None:
    """Give the bot every feature's commands. A cog can't hold a context menu, so those are added by themselves."""
    for cog in load():
        await bot.add_cog(cog())
    for command in (*shared_groups(), *_defined(app_commands.ContextMenu)):
        bot.tree.add_command(command)
