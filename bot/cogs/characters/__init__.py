"""`/character` and `/read`, with their cards, forms and buttons."""

from bot.ui import Button, ComponentAction, CustomId, Style


class CharacterAction(ComponentAction):
    NEW = "pc.new"
    EDIT = "pc.edit"
    BUILD = "pc.build"
    STEP = "pc.step"
    FINISH = "pc.finish"
    OFFER = "pc.offer"
    DISCARD = "pc.discard"
    PICK = "pc.pick"
    CLAIM = "pc.claim"
    WITHDRAW = "pc.withdraw"
    SHEET = "pc.sheet"


def ways_in() -> list[Button]:
    """The three ways to get a first character."""
    return [
        Button("Pick a ready-made", CustomId(CharacterAction.PICK), Style.MAIN),
        Button("Build my own", CustomId(CharacterAction.BUILD)),
        Button("Paste a sheet", CustomId(CharacterAction.NEW)),
    ]


def keep_building() -> Button:
    """Opens the builder on the caller's draft of a new character."""
    return Button("Keep building", CustomId(CharacterAction.BUILD), Style.MAIN)
