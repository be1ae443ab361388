"""The GM's cast of NPCs."""

from engine.play.npcs.cast import delete, introduce, listing, may_enter, reveal, show, with_effects
from engine.play.npcs.entering import CastSaved, enter
from engine.play.npcs.exporting import export, export_file
from engine.play.npcs.finding import find
from engine.play.npcs.met import Met, cast_met
from engine.play.shared.roster import unhide

__all__ = [
    "CastSaved",
    "Met",
    "cast_met",
    "delete",
    "enter",
    "export",
    "export_file",
    "find",
    "introduce",
    "listing",
    "may_enter",
    "reveal",
    "show",
    "unhide",
    "with_effects",
]
