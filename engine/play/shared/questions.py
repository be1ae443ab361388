"""A question in place of an answer, for a caller who set `ask_first`."""

from collections.abc import Mapping

from engine.rules.refusals import NotNow


class AskFirst(NotNow):
    """By its label, each of the `answers` has the arguments that it changes. With none, the answer is to go ahead."""

    def __init__(self, template: str, *values: object, answers: Mapping[str, Mapping[str, object]] = {}) -> None:
        super().__init__(template, *values)
        self.answers = answers
