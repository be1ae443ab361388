"""Asking the caller before doing what may be a mistake. The use case is then run again, with their answer."""

import hashlib
from collections.abc import Mapping

from engine.play.caller import Caller
from engine.rules.refusals import NotNow

Answer = Mapping[str, object]


class AskFirst(NotNow):
    """`answers` has, under each button's label, the arguments that it changes. With none, the answer is to go ahead."""

    def __init__(self, template: str, *values: object, answers: Mapping[str, Answer] = {}) -> None:
        super().__init__(template, *values)
        self.answers = answers

    @property
    def key(self) -> str:
        """The same whenever this very question is asked."""
        return hashlib.sha256(str(self).encode()).hexdigest()[:16]


def ask(caller: Caller, question: AskFirst) -> Answer:
    """The caller's answer. It raises the question until there is one, and passes a caller who can't be asked."""
    if not caller.ask_first:
        return {}
    label = dict(caller.answered).get(question.key)
    if label is None:
        raise question
    return question.answers.get(label, {})
