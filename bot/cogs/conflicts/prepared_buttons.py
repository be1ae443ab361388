"""The buttons for prepared conflicts that other cards carry."""

from dataclasses import replace

from bot.ui import Answers, Button, Card, ComponentAction, CustomId
from engine.records.base import adapter
from engine.records.prepared_conflicts import PreparedConflict

_PREVIEWED = "previewed"


class PreparedAction(ComponentAction):
    NEW = "prep.new"
    KEEP = "prep.keep"
    LIST = "prep.list"
    OPEN = "prep.open"
    REWORD = "prep.reword"
    DISCARD = "prep.discard"


PREPARE = Button("Prepare a conflict", CustomId(PreparedAction.NEW))
PREPARED = Button("Prepared", CustomId(PreparedAction.LIST))


def with_keep_button(preview: Card, to_keep: PreparedConflict) -> Card:
    """A conflict is too big for a button's id, so it waits as the card's draft."""
    draft = Answers({_PREVIEWED: adapter(PreparedConflict).dump_json(to_keep).decode()}, {})
    return replace(preview, controls=[[Button("Keep for later", CustomId(PreparedAction.KEEP))]], kept=draft)


def previewed(draft: Answers) -> PreparedConflict | None:
    return adapter(PreparedConflict).validate_json(draft[_PREVIEWED]) if draft[_PREVIEWED] else None
