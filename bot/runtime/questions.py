"""Putting a use case's question to the user, and running their command, form or press again with the answer.

The request waits in the database as a draft, so the answer can come after a restart.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from inspect import signature
from types import SimpleNamespace
from typing import Any, get_args

import discord
from discord import app_commands
from pydantic_core import to_json

from bot.runtime import interactions, routing
from bot.runtime.delivery import cards_of
from bot.runtime.interactions import Interaction
from bot.runtime.routing import Click, Route, on_click
from bot.ui import Answers, Button, Card, ComponentAction, CustomId, Form, Reply, here, note, text
from bot.ui.custom_ids import actions
from engine.play import questions
from engine.play.caller import Caller
from engine.play.runner import Runner
from engine.play.shared.questions import AskFirst
from engine.records.base import adapter

# Keys of `Interaction.extras`: the request that a press is repeating, and a list to which `answer` adds its route.
_REPEATING, ROUTES = "repeating", "routes"
# By name, how to read a request that the second release stored in a shape of its own.
RELEASED_REQUESTS: dict[str, Callable[[dict[str, Any]], Route[Any]]] = {}


class QuestionAction(ComponentAction):
    ANSWER = "answer"


@dataclass(frozen=True)
class _Request:
    """What the user sent, kept so that it can be run again.

    `name` is a command with its slash, or the action of a form or button. `answered` is as in `Caller`.
    """

    name: str
    arguments: dict[str, Any]
    answered: dict[str, str] = field(default_factory=dict)


async def ask(interaction: Interaction, question: AskFirst) -> Card:
    request: _Request = interaction.extras.get(_REPEATING) or _request_of(interaction)
    labels = list(question.answers) or ["Go ahead"]
    stored = [(request.name, request.arguments, request.answered | {question.key: label}) for label in labels]
    keep = questions.keep(to_json(stored).decode())
    draft_id = await keep(interaction.client.runner, interactions.caller(interaction))
    buttons = [
        Button(text.cut(label, 80), CustomId(QuestionAction.ANSWER, draft_id, detail=str(place)))
        for place, label in enumerate(labels)
    ]
    asked = question.template.format(*(text.esc(value, 300) for value in question.values))
    card = Card([f"❓ {asked}", text.small("Nothing has changed yet.")], controls=[buttons], private=True)
    if "form" in request.arguments:
        custom_id, typed = _form_of(request)
        card = replace(card, controls=[buttons, [Button("Fix", custom_id)]], kept=typed)
    return here(card) if _REPEATING in interaction.extras else card


def _request_of(interaction: Interaction) -> _Request:
    if isinstance(command := interaction.command, app_commands.Command):
        given = dict(iter(interaction.namespace))
        options = (option for option in command.parameters if option.display_name in given)
        arguments = {option.name: _storable(given[option.display_name]) for option in options}
        return _Request(f"/{command.qualified_name}", arguments)
    custom_id = interactions.read_custom_id(interaction)
    assert custom_id
    arguments = {"ref": custom_id.ref, "who": custom_id.who, "detail": custom_id.detail}
    if interaction.type is discord.InteractionType.modal_submit:
        return _Request(custom_id.action, arguments | {"form": interactions.answers(interaction)})
    return _Request(custom_id.action, arguments | {"tag": custom_id.tag, "chosen": interactions.chosen(interaction)})


def _storable(value: object) -> object:
    if isinstance(value, discord.User | discord.Member):
        return {"id": value.id, "display_name": value.display_name, "bot": value.bot}
    if isinstance(value, discord.Attachment):
        return {"size": value.size, "url": value.url}
    return value


async def _restored(interaction: Interaction, annotation: object, value: Any) -> object:
    """An option's value as its command takes it. A person or a file comes back with just the parts that we use."""
    if isinstance(value, dict) and "url" in value:
        return SimpleNamespace(size=value["size"], read=partial(interaction.client.http.get_from_cdn, value["url"]))
    if isinstance(value, dict):
        return SimpleNamespace(**value)
    for transformer in (annotation, *get_args(annotation)):
        if isinstance(transformer, app_commands.Transformer) and value is not None:
            return await transformer.transform(interaction, value)
    return value


async def _command_route(interaction: Interaction, request: _Request) -> Route[Any]:
    commands: dict[str, Any] = {f"/{one.qualified_name}": one for one in interaction.client.tree.walk_commands()}
    command = commands[request.name]
    parameters = signature(command.callback).parameters
    options = {
        name: await _restored(interaction, parameters[name].annotation, value)
        for name, value in request.arguments.items()
    }
    routes: list[Route[Any]] = interaction.extras.setdefault(ROUTES, [])
    await command.callback(*filter(None, [command.binding]), interaction, **options)
    return routes[0]


def _form_of(request: _Request) -> tuple[CustomId, Answers]:
    arguments = dict(request.arguments)
    typed = adapter(Answers).validate_python(arguments.pop("form"))
    return CustomId(actions()[request.name], **arguments), typed


async def _route(interaction: Interaction, request: _Request) -> Route[Any]:
    if request.name.startswith("/"):
        return await _command_route(interaction, request)
    if "form" in request.arguments:
        return routing.submitted(interaction, *_form_of(request))
    arguments = dict(request.arguments)
    chosen = arguments.pop("chosen")
    return await routing.pressed(interaction, CustomId(actions()[request.name], **arguments), chosen)


def _answered(click: Click) -> Route[Reply]:
    async def repeat(runner: Runner, caller: Caller) -> Reply:
        name, arguments, answered = json.loads(await questions.take(click.ref)(runner, caller))[click.page]
        # The second release stored no answers. It changed the arguments, and asked nothing more.
        released = isinstance(answered, bool)
        request = click.interaction.extras[_REPEATING] = _Request(name, arguments, {} if released else answered)
        if released and name in RELEASED_REQUESTS:
            use_case, show = RELEASED_REQUESTS[name](arguments)
        else:
            use_case, show = await _route(click.interaction, request)
        caller = replace(caller, ask_first=not released, answered=tuple(request.answered.items()))
        reply = show(await use_case(runner, caller))
        if isinstance(reply, Form):
            return reply
        first, *rest = cards_of(reply)
        return [here(first), *rest] if first.private else [here(note("✓ Done.")), first, *rest]

    return repeat, lambda reply: reply


on_click(QuestionAction.ANSWER, _answered)
