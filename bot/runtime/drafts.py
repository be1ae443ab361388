"""What a card keeps for its buttons, such as a refused form's text, goes into the database as a draft."""

import asyncio
import logging
from dataclasses import replace

import discord

from bot.runtime import interactions
from bot.runtime.interactions import Interaction
from bot.ui import Answers, Card, CustomId, Menu, small
from bot.ui.custom_ids import AGAIN
from engine.play import drafts
from engine.records.base import adapter, new_id

NOTHING = Answers({}, {})
_TIMEOUT = 1
log = logging.getLogger(__name__)


async def store(interaction: Interaction, card: Card) -> Card:
    """The card, with its draft's id on its controls."""
    if not card.kept:
        return card
    tag, text = new_id(), adapter(Answers).dump_json(card.kept).decode()
    try:
        async with asyncio.timeout(_TIMEOUT):
            await drafts.keep(tag, text)(interaction.client.runner, interactions.caller(interaction))
    except Exception as error:
        # The form may have been refused because the database is away, and its text mustn't be lost to that.
        log.warning("A draft could not be stored, and goes back as a file: %r", error)
        typed = "\n\n".join(card.kept.texts.values()).encode(errors="replace")
        card = (
            replace(card, text=[*card.text, small("What you typed is in this file.")], file=("typed.txt", typed))
            if typed
            else card
        )
    controls = [
        replace(row, custom_id=replace(row.custom_id, tag=tag))
        if isinstance(row, Menu)
        else [replace(button, custom_id=replace(button.custom_id, tag=tag)) for button in row]
        for row in card.controls
    ]
    return replace(card, controls=controls)


async def load(interaction: Interaction, custom_id: CustomId) -> Answers:
    if custom_id.tag in ("", AGAIN):
        return _echoed(interaction.message)
    text = await drafts.find(custom_id.tag)(interaction.client.runner, interactions.caller(interaction))
    return adapter(Answers).validate_json(text) if text else NOTHING


def _echoed(message: discord.Message | None) -> Answers:
    """The first release had no drafts. Its refusals, whose buttons still work, held the form in their embeds."""
    texts, choices = {}, {}
    for embed in message.embeds if message else ():
        label, _, rest = (embed.footer.text or "").partition(":")
        if label == "You typed":
            texts[rest.strip()] = (embed.description or "")[4:-4].replace("ˋ", "`")
        elif label == "You chose":
            rows = (line.partition(":") for line in rest.strip().splitlines())
            choices = {key: list(filter(None, values.strip().split(",  "))) for key, _, values in rows}
    return Answers(texts, choices)
