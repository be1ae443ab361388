"""Conflicts, and sizing an opponent up."""

from bot.ui import ComponentAction


class ConflictAction(ComponentAction):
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
    PANEL = "c.gm"
    ACT_FOR = "c.for"
    MODIFY = "c.modify"
    EQUIP = "c.equip"
    ADD = "c.add"
    REMOVE = "c.remove"
    REOPEN = "c.reopen"
    REVEAL = "c.reveal"
    PARALLEL = "c.parallel"
    CLASH = "c.clash"
