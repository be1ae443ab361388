"""Instant death cutscenes."""

from bot.ui import ComponentAction

# The `detail` of the button and form that save someone by buying Plot Immunity.
BY_IMMUNITY = "immunity"


class CutsceneAction(ComponentAction):
    SAVE = "save"
    FATE = "fate"
