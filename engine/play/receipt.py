"""An action, with all that is needed to tell of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from engine.records.actions import Action
from engine.records.base import Words
from engine.records.events import Event

E_co = TypeVar("E_co", bound=Event, covariant=True)


@dataclass(frozen=True)
class Receipt(Generic[E_co]):
    """`people` names each seat. `willing` are the open Complications that the Frying Pan Rule covers.

    `ruled_on`: the Plot that it proposed has been priced or vetoed since.
    """

    action: Action
    people: Mapping[str, str]
    undone: bool = False
    willing: tuple[Words, ...] = ()
    plots_open: bool = False
    overruled: bool = False
    portrait: str = ""
    ruled_on: bool = False

    @property
    def event(self) -> E_co:
        return cast(E_co, self.action.event)

    def name(self, seat_id: str | None) -> str:
        return self.people.get(seat_id or "", "Someone")
