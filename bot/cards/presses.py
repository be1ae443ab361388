"""What a button, menu or form carries. It is all that a press needs, so it works after any restart."""

from dataclasses import dataclass
from enum import StrEnum


class Do(StrEnum):
    """These values are on buttons already posted: never change or reuse one."""

    UNDO = "undo"
    OVERRULE = "overrule"
    FILL_IN = "fill"
    PLOT_BONUS = "bonus"
    PLOT_TIES = "ties"
    CLEAR = "clear"
    CLEAR_ALL = "clear.all"
    CLEAR_MINORS = "minors"
    THEME = "theme"
    COMPLICATION = "take"
    IMMUNITY = "immunity"
    OFFER = "offer"
    SAVE = "save"
    FATE = "fate"
    NEW_CHARACTER = "pc.new"
    EDIT_CHARACTER = "pc.edit"
    NEW_NPC = "npc.new"
    EDIT_NPC = "npc.edit"
    REVEAL_NPC = "npc.reveal"
    NEXT_SESSION = "session"
    DELETE_GAME = "delete"
    DOWNLOAD = "download"
    ERASE = "erase"
    STATUS_PAGE = "p.status"
    EFFECTS_PAGE = "p.effects"
    CAST_PAGE = "p.cast"
    LOG_PAGE = "p.log"
    CALL_UP = "c.show"
    DETAILS = "c.details"
    JOIN = "c.join"
    APPROACH = "c.approach"
    GOAL = "c.goal"
    ESCALATE = "c.escalate"
    DECLARE = "c.declare"
    RESOLVE = "c.resolve"
    CANCEL = "c.cancel"
    NUDGE = "c.nudge"
    DESCRIBE = "c.describe"
    SCREEN = "c.gm"
    ACT_FOR = "c.for"
    MODIFY = "c.modify"
    EQUIP = "c.equip"
    ADD = "c.add"
    REMOVE = "c.remove"
    REOPEN = "c.reopen"
    REVEAL = "c.reveal"
    PARALLEL = "c.parallel"
    CLASH = "c.clash"


@dataclass(frozen=True)
class Press:
    """`ref` is the row acted on, and `who` the one within it that the press is for (a menu's choice fills it in).

    `home` is the public card that a private message or a form came from.
    """

    do: Do
    ref: str = ""
    who: str = ""
    detail: str = ""
    home: str = ""

    def __str__(self) -> str:
        return ":".join((self.do, self.ref, self.who, self.home, self.detail)).rstrip(":")

    @classmethod
    def read(cls, custom_id: str) -> "Press | None":
        do, ref, who, home, detail = [*custom_id.split(":", 4), "", "", "", ""][:5]
        return cls(Do(do), ref, who, detail, home) if do in _KNOWN else None

    @property
    def page(self) -> int:
        return int(self.detail) if self.detail.isdecimal() else 0


_KNOWN = frozenset(Do)
