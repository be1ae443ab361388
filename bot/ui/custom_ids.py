"""What a button, menu or form carries. It is all that a press needs, so it works after any restart."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self


class ComponentAction(StrEnum):
    """Each feature lists its own in a subclass. The values are on buttons already posted: never change or reuse one."""


def actions() -> dict[str, ComponentAction]:
    return {action: action for feature in ComponentAction.__subclasses__() for action in feature}


@dataclass(frozen=True)
class CustomId:
    """`ref` is the row acted on, and `who` the one within it that the press is for (a menu's choice fills it in).

    `home` is the public card that a private message or a form came from.
    """

    action: ComponentAction
    ref: str = ""
    who: str = ""
    detail: str = ""
    home: str = ""

    def __str__(self) -> str:
        return ":".join((self.action, self.ref, self.who, self.home, self.detail)).rstrip(":")

    @classmethod
    def read(cls, custom_id: str) -> Self | None:
        name, ref, who, home, detail = [*custom_id.split(":", 4), "", "", "", ""][:5]
        action = actions().get(name)
        return cls(action, ref, who, detail, home) if action else None

    @property
    def page(self) -> int:
        return int(self.detail) if self.detail.isdecimal() else 0
