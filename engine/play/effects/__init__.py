"""Effects that are on a sheet or on the world: giving, listing, changing and clearing them."""

from engine.play.effects.changing import fill_in, reword, step, to_change, to_fill_in
from engine.play.effects.clearing import clear, clear_all, clear_conflict, clear_minors
from engine.play.effects.giving import add, reveal, reveal_given, to_add
from engine.play.effects.pages import PAGE, EffectList, listing

__all__ = [
    "PAGE",
    "EffectList",
    "add",
    "clear",
    "clear_all",
    "clear_conflict",
    "clear_minors",
    "fill_in",
    "listing",
    "reveal",
    "reveal_given",
    "reword",
    "step",
    "to_add",
    "to_change",
    "to_fill_in",
]
