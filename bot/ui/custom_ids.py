"""The id on a button, menu or form. It holds all that is needed to answer a press, so it works after any restart."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Self

# The tag of the button that draws a private card again.
AGAIN = "again"


class ComponentAction(StrEnum):
    """What a button, menu or form does. Each feature lists its actions in a subclass.

    The values are on buttons already posted: never change or reuse one.
    """


def actions() -> dict[str, ComponentAction]:
    return _by_value(*ComponentAction.__subclasses__())


@cache
def _by_value(*features: type[ComponentAction]) -> dict[str, ComponentAction]:
    return {action: action for feature in features for action in feature}


@dataclass(frozen=True)
class CustomId:
    """Discord keeps this as text of at most 100 characters: `action#tag:ref:who:home:detail`."""

    action: ComponentAction
    # The id of the row that is acted on, such as a conflict.
    ref: str = ""
    # Whom or what in that row the press is for. If it is empty, a menu's choice fills it in.
    who: str = ""
    # Anything else, such as a page's number.
    detail: str = ""
    # Only on the first release's private messages: the id of the public message that they came from.
    home: str = ""
    # On a form, a checksum of its contents. On a button, `AGAIN` or the id of the draft that goes with it.
    tag: str = ""

    def __str__(self) -> str:
        name = f"{self.action}#{self.tag}" if self.tag else self.action
        return ":".join((name, self.ref, self.who, self.home, self.detail)).rstrip(":")

    def copy_number(self, number: int) -> str:
        """The id's text for one of several menus that do the same, since no two in a message may be equal."""
        return f"{number}~{self}" if number else str(self)

    @classmethod
    def read(cls, custom_id: str) -> Self | None:
        """None if no feature has the id's action."""
        name, ref, who, home, detail = [*custom_id.split(":", 4), "", "", "", ""][:5]
        name, _, tag = name.partition("#")
        action = actions().get(name.rpartition("~")[2])
        return cls(action, ref, who, detail, home, tag) if action else None

    @property
    def page(self) -> int:
        return int(self.detail) if self.detail.isdecimal() else 0
