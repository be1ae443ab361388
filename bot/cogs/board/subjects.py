"""Which thing a public message shows, told by its buttons. That works for messages that were never tracked, too."""

from collections.abc import Sequence

from bot.cogs.board import BoardAction
from bot.cogs.conflicts import ConflictAction
from bot.cogs.cutscenes import CutsceneAction
from bot.cogs.projects import ProjectAction
from bot.cogs.shared import SharedAction
from bot.cogs.twists import TwistAction
from bot.ui import CustomId
from engine.records.subjects import Shown, Subject


def subject_of(buttons: Sequence[CustomId], channel_id: int) -> Subject | None:
    for button in buttons:
        if button.action in (BoardAction.MORE, BoardAction.PAGE, ConflictAction.CALL_UP):
            sessions_own = button.action is BoardAction.MORE and button.detail
            return Subject(Shown.BOARD, button.detail) if sessions_own else Subject(Shown.STATUS, str(channel_id))
        if isinstance(button.action, ConflictAction):
            return Subject(Shown.CONFLICT, button.ref)
        if isinstance(button.action, CutsceneAction):
            return Subject(Shown.CUTSCENE, button.ref)
        if button.action in (ProjectAction.TERMS, ProjectAction.ABANDON):
            return Subject(Shown.PROJECT, button.ref)
        if button.action is TwistAction.OFFER:
            return Subject(Shown.OFFER, button.ref)
    refs = {button.action: button.ref for button in buttons}
    undo = refs.get(SharedAction.UNDO)
    return Subject(Shown.RECEIPT, undo, refs.get(TwistAction.OVERRULE, "")) if undo else None
