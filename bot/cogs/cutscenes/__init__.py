"""Instant death cutscenes."""

from bot.ui import ComponentAction


class CutsceneAction(ComponentAction):
    SAVE = "save"
    FATE = "fate"
