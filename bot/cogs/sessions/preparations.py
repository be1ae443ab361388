"""The GM's private reminder, as a session starts, of what the table doesn't know."""

from bot.ui import Button, Card, CustomId, text
from bot.ui.custom_ids import actions
from engine.play.sessions.preparations import Preparations


def reminder(found: Preparations) -> list[Card]:
    """With nothing prepared there is no card. The buttons go by name, since some belong to features above this one."""
    kinds = [
        (found.notes, "recent private note", "Notes", "p.notes"),
        (found.conflicts, "prepared conflict", "Prepared", "prep.list"),
        (found.plots, "hidden Plot", "Plots", "b.plots"),
        (found.effects, "secret Effect", "Effects", "p.effects"),
    ]
    lines = [text.count(number, noun) for number, noun, _, _ in kinds if number]
    buttons = [Button(label, CustomId(actions()[action])) for number, _, label, action in kinds if number]
    return [Card(["🔒 **You have ready**", *lines], controls=[buttons], private=True)] if lines else []
