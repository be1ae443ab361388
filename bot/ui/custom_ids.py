"""What a button, menu or form carries. It is all that a press needs, so it works after any restart."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Self

# The tag of the button that draws a private card again.
AGAIN = "again"


class ComponentAction(StrEnum):
    """Each feature lists its own in a subclass. The values are on buttons already posted: never change or reuse one."""


def actions() -> dict[str, ComponentAction]:
    return _by_value(*ComponentAction.__subclasses__())


@cache
def _by_value(*features: type[ComponentAction]) -> dict[str, ComponentAction]:
    return {action: action for feature in features for action in feature}


@dataclass(frozen=True)
class CustomId:
    """`ref` is the row acted on, and `who` the one within it that the press is for (a menu's choice fills it in).

    `tag` is a form's version, or on a button the draft that goes with it. `home` is on the first release's private
    messages only, and is the public card that they came from.
    """

    action: ComponentAction
    ref: str = ""
    who: str = ""
    detail: str = ""
    home: str = ""
    tag: str = ""

    def __str__(self) -> str:
        name = f"{self.action}#{self.tag}" if self.tag else self.action
        return ":".join((name, self.ref, self.who, self.home, self.detail)).rstrip(":")

    @classmethod
    def read(cls, custom_id: str) -> Self | None:
        name, ref, who, home, detail = [*custom_id.split(":", 4), "", "", "", ""][:5]
        name, _, tag = name.partition("#")
        action = actions().get(name)
        return cls(action, ref, who, detail, home, tag) if action else None

    @property
    def page(self) -> int:
        return int(self.detail) if self.detail.isdecimal() else 0
