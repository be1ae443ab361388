"""Open Effects."""

from bot.ui import ComponentAction


class EffectAction(ComponentAction):
    FILL_IN = "fill"
    CLEAR = "clear"
    CLEAR_ALL = "clear.all"
    CLEAR_MINORS = "minors"
    PAGE = "p.effects"
    CLEAR_CONFLICT = "clear.conflict"
    OPEN = "effect"
    STEP = "effect.step"
    REWORD = "effect.words"
