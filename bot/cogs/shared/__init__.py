"""What two or more features use. Nothing here imports a feature."""

from bot.ui import Button, ComponentAction, CustomId
from engine.records.subjects import Subject


class SharedAction(ComponentAction):
    """Buttons that any feature's card can have. `history` answers the first, and `board` the second."""

    UNDO = "undo"
    CALL_UP = "b.show"


def call_up_button(subject: Subject, label: str = "Show the card") -> Button:
    return Button(label, CustomId(SharedAction.CALL_UP, who=f"{subject.kind}.{subject.ref}"))
