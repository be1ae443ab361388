"""`/npc`: the GM's cast, and the part of it that the players have met."""

from bot.ui import Button, ComponentAction, CustomId


class NpcAction(ComponentAction):
    NEW = "npc.new"
    EDIT = "npc.edit"
    REVEAL = "npc.reveal"
    PAGE = "p.cast"
    SEARCH = "npc.search"
    SHOW = "npc.show"
    INTRODUCE = "npc.introduce"


def cast_button() -> Button:
    """Opens `/npc list`, for a GM or a player."""
    return Button("Cast", CustomId(NpcAction.PAGE))
