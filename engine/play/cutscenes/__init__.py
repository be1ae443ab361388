"""Instant death cutscenes."""

from engine.play.cutscenes.perils import (
    Cutscene,
    Escape,
    Means,
    Opened,
    Way,
    accept_fate,
    escape,
    open_cutscene,
    save,
    view,
)

__all__ = ["Cutscene", "Escape", "Means", "Opened", "Way", "accept_fate", "escape", "open_cutscene", "save", "view"]
