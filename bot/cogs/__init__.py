"""A folder for each feature: its commands, components, cards and events."""

from importlib import import_module
from pkgutil import walk_packages

from discord.ext import commands


def load() -> list[type[commands.Cog]]:
    """Every feature's cog. Importing its modules also registers its components, events and refusals."""
    modules = [import_module(found.name) for found in walk_packages(__path__, f"{__name__}.")]
    return [value for module in modules for value in vars(module).values() if isinstance(value, commands.CogMeta)]  # type: ignore[misc]
