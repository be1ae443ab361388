"""A folder for each feature: its commands, components, cards and events."""

from importlib import import_module
from pkgutil import walk_packages
from typing import Any

from discord import app_commands
from discord.ext import commands


def _defined(kind: type[Any]) -> list[Any]:
    """Importing a feature's modules also registers its components, events and refusals."""
    modules = [import_module(found.name) for found in walk_packages(__path__, f"{__name__}.")]
    return [value for module in modules for value in vars(module).values() if isinstance(value, kind)]


def load() -> list[type[commands.Cog]]:
    return _defined(commands.CogMeta)


async def add_to(bot: commands.Bot | commands.AutoShardedBot) -> None:
    """Every feature's commands. A cog can't hold a context menu, so those are added by themselves."""
    for cog in load():
        await bot.add_cog(cog())
    for menu in _defined(app_commands.ContextMenu):
        bot.tree.add_command(menu)
