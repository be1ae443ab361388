"""How each event is told. Receipts, the log and the recap all draw on the one telling."""

from bot.cards.tellings import conflicts, effects, game, plots, twists
from bot.cards.tellings.base import Telling, tell

__all__ = ["Telling", "conflicts", "effects", "game", "plots", "tell", "twists"]
