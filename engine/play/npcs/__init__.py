"""The GM's cast of NPCs."""

from engine.play.npcs.cast import CastSaved, delete, enter, listing, may_enter, reveal, show, with_effects
from engine.play.npcs.exporting import export, export_file
from engine.play.shared.roster import unhide

__all__ = [
    "CastSaved",
    "delete",
    "enter",
    "export",
    "export_file",
    "listing",
    "may_enter",
    "reveal",
    "show",
    "unhide",
    "with_effects",
]
