"""The sections and versions of an export, and converting one record to and from JSON's plain values."""

from collections.abc import Callable, Iterable
from typing import Any

from engine.records.actions import Action
from engine.records.base import Row, adapter
from engine.records.events import EVENTS
from engine.records.kinds import ROW_KINDS
from engine.rules.refusals import BadInput

FORMAT = "twistkeeper-game"
VERSION = 3
Record = Row | Action
# Gives a game's records of one kind.
Source = Callable[[type[Any]], Iterable[Any]]
SECTIONS: dict[str, type[Record]] = {kind.__name__: kind for kind in (*ROW_KINDS, Action)}
_IN_VERSION_1 = (
    *("Game", "Seat", "Character", "Session", "Scene", "Purse", "FreeEffect", "OverruleTwist", "Reserve"),
    *("Conflict", "Effect", "Immunity", "Offer", "Peril", "Plot", "Contribution", "Action"),
)
_IN_VERSION_2 = (*_IN_VERSION_1, "Presence")
_IN_VERSION_3 = (*_IN_VERSION_2, "LeftBehind", "PreparedConflict", "Project")
# A file has only the sections that there were when it was made.
SECTIONS_OF_VERSION = {1: _IN_VERSION_1, 2: _IN_VERSION_2, 3: _IN_VERSION_3}


class Damaged(BadInput):
    def __init__(self, cause: str, *values: object) -> None:
        super().__init__(f"That export is damaged: {cause}. Nothing was imported.", *values)


class Foreign(BadInput):
    """The file isn't an export at all."""

    def __init__(self) -> None:
        super().__init__("That isn't a Twistkeeper game. Send the file that `/game export` made, as it is.")


def plain(record: Record) -> Any:
    if isinstance(record, Action):
        return plain_action(record)
    return adapter(type(record)).dump_python(record, mode="json")


def plain_action(action: Action) -> dict[str, Any]:
    event = action.event
    fields: dict[str, Any] = adapter(Action).dump_python(action, mode="json", exclude={"event"})
    return {"kind": type(event).__name__, **fields, "event": adapter(type(event)).dump_python(event, mode="json")}


def build(kind: type[Record], fields: dict[str, Any], rename: Callable[[str], str] | None = None) -> Record:
    """The reverse of `plain`."""
    if kind is not Action:
        return adapter(kind).validate_python(fields, context=rename, extra="forbid")
    event = adapter(EVENTS[fields["kind"]]).validate_python(fields.get("event"), context=rename, extra="forbid")
    return adapter(Action).validate_python(fields | {"event": event}, context=rename)
