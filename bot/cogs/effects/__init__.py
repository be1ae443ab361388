"""Effects that are open: `/effects`, `/gm effect`, and their buttons and forms."""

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
    ADD = "effect.add"
    REVEAL = "effect.reveal"
    REVEAL_GIVEN = "effect.reveal.given"
