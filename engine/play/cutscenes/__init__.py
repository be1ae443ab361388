"""Instant death cutscenes."""

from engine.play.cutscenes.perils import Cutscene, Escape, Opened, accept_fate, escape, open_cutscene, save, view
from engine.play.cutscenes.ways_out import Means, Way

__all__ = ["Cutscene", "Escape", "Means", "Opened", "Way", "accept_fate", "escape", "open_cutscene", "save", "view"]
