"""The players' characters: their sheets, the builder, the ready-made ones, and reading people."""

from engine.play.characters.builder.drafts import has_draft
from engine.play.characters.saving import SheetSaved
from engine.play.characters.sheets import (
    edit,
    editable_names,
    enter,
    givable,
    give,
    may_enter,
    retire,
    save_change,
    show,
    switch,
    to_edit,
)

__all__ = [
    "SheetSaved",
    "edit",
    "editable_names",
    "enter",
    "givable",
    "give",
    "has_draft",
    "may_enter",
    "retire",
    "save_change",
    "show",
    "switch",
    "to_edit",
]
