"""Effects once they are on a sheet or on the world."""

from engine.play.effects.changing import (
    add,
    clear,
    clear_all,
    clear_conflict,
    clear_minors,
    fill_in,
    reword,
    step,
    to_change,
    to_fill_in,
)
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
    "reword",
    "step",
    "to_change",
    "to_fill_in",
]
