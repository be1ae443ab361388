"""The players' characters."""

from bot.ui import ComponentAction


class CharacterAction(ComponentAction):
    NEW = "pc.new"
    EDIT = "pc.edit"
