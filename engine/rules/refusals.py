"""One exception for each kind of illegal move."""


class Refusal(Exception):
    """Something can't be done. The message gives the cause, and what to do instead.

    `template` is our wording. `values` fill its `{}` gaps and may be users' text, so whoever shows them escapes them.
    """

    def __init__(self, template: str, *values: object) -> None:
        super().__init__(template.format(*values))
        self.template = template
        self.values = values


class BadInput(Refusal):
    """What was typed or sent can't be read, or is out of range."""


class NotFound(Refusal):
    """A name fits nothing, or more than one thing."""


class NotAllowed(Refusal):
    """The caller isn't the person who may do this."""


class NotNow(Refusal):
    """The game isn't in a state for this: it is too early, too late, or already done."""


class LimitReached(Refusal):
    """One of the stated ceilings would be passed."""


class CannotAfford(Refusal):
    def __init__(self, cost: int, twists: int, bound: int = 0, bound_to: str = "") -> None:
        but = ", of which {} can be spent only through {}." if bound else "."
        super().__init__("Not enough Twists: that costs {}, and you have {}/10" + but, cost, twists, bound, bound_to)
        self.cost, self.twists = cost, twists


class NoReserve(Refusal):
    def __init__(self) -> None:
        super().__init__("No Reserve is left. It refills next session, and the GM can give some.")


class FryingPan(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "The Frying Pan Rule: you took that Complication willingly, so your own Twists and free Effect "
            "can't soften it. Another player's can."
        )


class DirectHit(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "A Theme can't hit another character directly with a Complication. Let the "
            "trouble reach them through the world: the lights fail, the records go missing."
        )


class CannotEscalate(Refusal):
    def __init__(self, core_value: int) -> None:
        super().__init__("Escalating needs a Core Value of 3 or more, and the one in use is {}.", core_value)
        self.core_value = core_value


class PlotLimit(Refusal):
    """Another player leads this Plot this session, so the caller can't put in so much."""


def within(label: str, value: int, allowed: range) -> int:
    if value not in allowed:
        raise BadInput("{} must be from {} to {}, not {}.", label, allowed[0], allowed[-1], value)
    return value
