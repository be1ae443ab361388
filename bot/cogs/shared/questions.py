"""Asking in private before doing what may be a slip, with a button for each answer."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from inspect import signature
from typing import Any, ParamSpec

from pydantic_core import to_json

from bot.runtime.routing import Route, on_click, on_submit
from bot.ui import Answers, Button, Card, ComponentAction, CustomId, Form, Reply, here, note, text
from engine.play import questions
from engine.play.caller import Caller
from engine.play.runner import Runner
from engine.play.shared.questions import AskFirst
from engine.records.base import adapter

P = ParamSpec("P")
_REQUESTS: dict[str, Callable[..., Route[Any]]] = {}


class QuestionAction(ComponentAction):
    ANSWER = "answer"


def may_ask(name: str) -> Callable[[Callable[P, Route[Any]]], Callable[P, Route[Any]]]:
    """For a route whose use case may raise `AskFirst`. Its `name` and arguments are kept while a question waits."""

    def register(route: Callable[P, Route[Any]]) -> Callable[P, Route[Any]]:
        _REQUESTS[name], parameters = route, signature(route)

        def asking(*args: P.args, **kwargs: P.kwargs) -> Route[Any]:
            found, arguments = route(*args, **kwargs), parameters.bind(*args, **kwargs).arguments
            return lambda runner, caller: _run(runner, replace(caller, ask_first=True), name, arguments, found), _as_is

        return asking

    return register


def on_submit_may_ask(action: ComponentAction, handler: Callable[[CustomId, Answers], Route[Any]]) -> None:
    @may_ask(action)
    def route(ref: str, who: str, detail: str, form: Answers) -> Route[Any]:
        return handler(CustomId(action, ref, who, detail), form)

    def submitted(click: CustomId, form: Answers) -> Route[Any]:
        def with_fix(reply: Reply) -> Reply:
            if not isinstance(reply, _Question):
                return reply
            fix = Button("Fix", CustomId(action, click.ref, click.who, click.detail))
            return replace(reply, controls=[*reply.controls, [fix]], kept=form)

        return route(click.ref, click.who, click.detail, form)[0], with_fix

    on_submit(action, submitted)


class _Question(Card):
    pass


def _as_is(reply: Reply) -> Reply:
    return reply


async def _run(runner: Runner, caller: Caller, name: str, arguments: Mapping[str, object], route: Route[Any]) -> Reply:
    use_case, show = route
    try:
        return show(await use_case(runner, caller))
    except AskFirst as question:
        answers = question.answers or {"Go ahead": {}}
        requests = [(name, {**arguments, **changed}, bool(changed)) for changed in answers.values()]
        draft_id = await questions.keep(to_json(requests).decode())(runner, caller)
        buttons = [
            Button(text.cut(label, 80), CustomId(QuestionAction.ANSWER, draft_id, detail=str(place)))
            for place, label in enumerate(answers)
        ]
        asked = question.template.format(*(text.esc(value, 300) for value in question.values))
        return _Question([f"❓ {asked}", text.small("Nothing has changed yet.")], controls=[buttons], private=True)


def _answered(click: CustomId) -> Route[Any]:
    async def carry_on(runner: Runner, caller: Caller) -> Reply:
        name, kept, ask_again = json.loads(await questions.take(click.ref)(runner, caller))[click.page]
        route = _REQUESTS[name]
        arguments = {key: adapter(route.__annotations__[key]).validate_python(value) for key, value in kept.items()}
        reply = await _run(runner, replace(caller, ask_first=ask_again), name, arguments, route(**arguments))
        if isinstance(reply, Form):
            return reply
        first, *rest = [reply] if isinstance(reply, Card) else reply
        return [here(first), *rest] if first.private else [here(note("✓ Done.")), first, *rest]

    return carry_on, _as_is


on_click(QuestionAction.ANSWER, _answered)
