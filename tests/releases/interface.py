"""The bot's commands, options, buttons and stored fields. Run as a script, it lists those of the bot on the path."""

import asyncio

import discord
from discord import app_commands
from discord.ext import commands

from bot import cogs
from bot.ui.custom_ids import actions
from engine.records.actions import Action
from engine.records.base import field_names
from engine.records.events import EVENTS
from engine.store.tables import TABLES


def interface(tree):
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command):
            yield f"/{command.qualified_name}"
            for option in command.parameters:
                choices = [str(choice.value) for choice in option.choices]
                head = f"/{command.qualified_name} {option.display_name}: {option.type.name}"
                yield from (f"{head} = {choice}" for choice in choices) if choices else [head]
    yield from (f"button {action}" for action in actions())
    for kind in (*TABLES, Action, *EVENTS.values()):
        yield from (f"record {kind.__name__}.{name}" for name in field_names(kind))


if __name__ == "__main__":
    bot = commands.Bot(commands.when_mentioned, intents=discord.Intents(guilds=True))
    asyncio.run(cogs.add_to(bot))
    print("\n".join(sorted(interface(bot.tree))))
