"""The GM's cast."""

from bot.ui import ComponentAction


class NpcAction(ComponentAction):
    NEW = "npc.new"
    EDIT = "npc.edit"
    REVEAL = "npc.reveal"
    PAGE = "p.cast"
