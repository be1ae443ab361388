"""Runs commands, presses buttons and fills in forms as one of the demo's people."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import discord
import simcord
from simcord.results import InteractionResult, ResponseMessage

# What a refusal and a question begin with.
_NOT_DONE = ("🚫", "❓")


def _parts(tree: Any) -> Iterator[dict[str, Any]]:
    """Every component of a message or a form, however deep it lies."""
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    if isinstance(tree, list):
        for branch in tree:
            yield from _parts(branch)


def _value_of(control: Mapping[str, Any], words: str) -> str:
    for option in control["options"]:
        if words in f"{option['label']} {option.get('description', '')}":
            return str(option["value"])
    raise LookupError(f"No option of {control['custom_id']} has the words {words!r}.")


def _answer(field: Mapping[str, Any], given: str | None) -> str | Sequence[str] | None:
    """A field that is given nothing keeps what it opened with, as in Discord."""
    if "options" not in field:
        return given or field.get("value") or ""
    defaults = [option["value"] for option in field["options"] if option.get("default")]
    values = [_value_of(field, given)] if given else defaults
    return next(iter(values), None) if field["type"] == discord.ComponentType.radio_group.value else values


def _cards(result: InteractionResult) -> list[ResponseMessage]:
    cards = [card for card in (result.response, *result.followups) if card]
    for part in _parts([card.components for card in cards]):
        if part.get("content", "").startswith(_NOT_DONE):
            raise RuntimeError(f"The bot didn't take a step of the demo's campaign: {part['content']}")
    return cards


@dataclass(frozen=True)
class Actor:
    """Each method returns the messages that the bot answered with. An option is picked by a few of its words."""

    member: simcord.MemberActor
    channel: simcord.ChannelHandle

    async def run(self, command: str, /, **options: object) -> list[ResponseMessage]:
        named = {name.replace("_", "-"): value for name, value in options.items()}
        return _cards(await self.member.slash(self.channel, command, **named))

    async def press(self, card: ResponseMessage, label: str) -> list[ResponseMessage]:
        return _cards(await self.member.click(card, label=label))

    async def choose(self, card: ResponseMessage, placeholder: str, words: str) -> list[ResponseMessage]:
        menu = next(part for part in _parts(card.components) if part.get("placeholder", "").startswith(placeholder))
        return _cards(await self.member.select(card, [_value_of(menu, words)], custom_id=menu["custom_id"]))

    async def fill(self, card: ResponseMessage, label: str, /, **answers: str | list[str]) -> list[ResponseMessage]:
        """Presses a button, and submits the form that it opens. A list answers the fields `KEY.…` in their order."""
        opened = await self.member.click(card, label=label)
        unused = {key: [answer] if isinstance(answer, str) else list(answer) for key, answer in answers.items()}
        values = {}
        for field in _parts((opened.modal or {}).get("components")):
            if key := field.get("custom_id"):
                given = unused.get(key.partition(".")[0])
                values[key] = _answer(field, given.pop(0) if given else None)
        if any(unused.values()):
            raise LookupError(f"The form behind {label} has only {list(values)}, which leaves {unused}.")
        return _cards(await self.member.submit_modal(opened, values))
