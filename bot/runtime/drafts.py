"""Keeps a form's answers in the database for a card's buttons, so that **Fix** can reopen a refused form.

A request has one draft, however often it is refused and mended. Once it has gone through, the draft says so, and no
card's button can send it a second time.
"""

import asyncio
import logging
from dataclasses import replace
from typing import TypeVar

import discord

from bot.runtime import interactions
from bot.runtime.errors import NO_DRAFT, AnsweredAlready
from bot.runtime.interactions import Interaction
from bot.ui import Answers, Button, Card, CustomId, Menu, small
from bot.ui.custom_ids import AGAIN
from engine.play import drafts
from engine.play.caller import Caller
from engine.play.runner import Runner, UseCase
from engine.records.base import adapter, new_id

NOTHING = Answers({}, {})
# A draft's text once its form has gone through.
_ANSWERED = "(answered)"
# The key in `Interaction.extras` of the draft that a submitted form was opened from.
_OPENED_FROM = "draft"
_TIMEOUT = 1
T = TypeVar("T")
log = logging.getLogger(__name__)


def _has_draft(custom_id: CustomId) -> bool:
    return custom_id.tag not in ("", AGAIN, NO_DRAFT)


def once(interaction: Interaction, form_id: CustomId, use_case: UseCase[T]) -> UseCase[T]:
    """A submitted form's use case. If a card with a draft opened the form, it succeeds at most once."""
    buttons = interactions.custom_ids(interaction.message)
    tag = next((button.tag for button in buttons if button.action is form_id.action and _has_draft(button)), None)
    if tag is None:
        return use_case

    async def run(runner: Runner, caller: Caller) -> T:
        # The draft is marked first, so that of two submissions at once only one goes on.
        before = await drafts.swap(tag, _ANSWERED)(runner, caller)
        if before == _ANSWERED:
            raise AnsweredAlready
        interaction.extras[_OPENED_FROM] = tag
        try:
            return await use_case(runner, caller)
        except Exception:
            await drafts.keep(tag, before or "")(runner, caller)
            raise

    return run


def _tagged(button: Button, tag: str) -> Button:
    return button if button.custom_id.tag == NO_DRAFT else replace(button, custom_id=replace(button.custom_id, tag=tag))


async def store(interaction: Interaction, card: Card) -> Card:
    """Store the answers that the card keeps, and return the card with that draft's id on its controls."""
    if not card.kept:
        return card
    tag = interaction.extras.get(_OPENED_FROM) or new_id()
    text = adapter(Answers).dump_json(card.kept).decode()
    try:
        async with asyncio.timeout(_TIMEOUT):
            await drafts.keep(tag, text)(interaction.client.runner, interactions.caller(interaction))
    except Exception as error:
        # The form may have been refused because the database is away, and its text mustn't be lost to that.
        log.warning("A draft could not be stored, and goes back as a file: %r", error)
        typed = "\n\n".join(card.kept.texts.values()).encode(errors="replace")
        if typed:
            card = replace(card, text=[*card.text, small("What you typed is in this file.")], file=("typed.txt", typed))
    controls = [
        replace(row, custom_id=replace(row.custom_id, tag=tag))
        if isinstance(row, Menu)
        else [_tagged(button, tag) for button in row]
        for row in card.controls
    ]
    return replace(card, controls=controls)


async def load(interaction: Interaction, custom_id: CustomId) -> Answers:
    if not _has_draft(custom_id):
        return _echoed(interaction.message)
    text = await drafts.find(custom_id.tag)(interaction.client.runner, interactions.caller(interaction))
    if text == _ANSWERED:
        raise AnsweredAlready
    return adapter(Answers).validate_json(text) if text else NOTHING


def _echoed(message: discord.Message | None) -> Answers:
    """The answers in a refusal from the first release, which had no drafts and put them in its embeds."""
    texts, choices = {}, {}
    for embed in message.embeds if message else ():
        label, _, rest = (embed.footer.text or "").partition(":")
        if label == "You typed":
            texts[rest.strip()] = (embed.description or "")[4:-4].replace("ˋ", "`")
        elif label == "You chose":
            rows = (line.partition(":") for line in rest.strip().splitlines())
            choices = {key: list(filter(None, values.strip().split(",  "))) for key, _, values in rows}
    return Answers(texts, choices)
