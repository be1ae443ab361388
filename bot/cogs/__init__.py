"""Slash commands, a family to a file. Each parses, calls one use case, and shows its result."""

from bot.cogs.characters import Characters
from bot.cogs.conflicts import Conflicts
from bot.cogs.games import Games
from bot.cogs.gm import Gm
from bot.cogs.guide import Guide
from bot.cogs.npcs import Npcs
from bot.cogs.overview import Overview
from bot.cogs.plots import Plots
from bot.cogs.sessions import Sessions
from bot.cogs.twists import Twists

COGS = (Twists, Conflicts, Overview, Characters, Plots, Sessions, Gm, Npcs, Games, Guide)
