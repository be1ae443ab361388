"""Noting the messages that an answer sent, so that they stay live, and whether the bot can edit in their channel."""

from functools import partial
from typing import Any

import discord

from bot.runtime import interactions, invite
from bot.runtime.delivery import Sent
from bot.runtime.interactions import Interaction
from bot.runtime.replacing import drawn_again, pressed_subject
from bot.ui import Menu
from engine.play.runner import Outcome
from engine.records.subjects import Posted, Shown, Subject

_TO_PIN = ("pin_messages", "read_message_history")
_REFUSED = "⚠️ Discord refused to let Twistkeeper edit a card in <#{}>. Check that it has **View Channel** there."


def note_access(interaction: Interaction, game_id: str) -> None:
    """Call this before answering. Any interaction from a channel that refused an edit makes it worth another try."""
    bot, channel_id = interaction.client, interaction.channel_id or 0
    live = bot.live
    if not (bot.is_in(interaction.guild_id or 0) and interaction.app_permissions.view_channel):
        live.unreachable.refused(channel_id)
        live.warnings.cannot_edit(game_id, channel_id, invite.cannot_edit(interaction))
        return
    refused_again = live.unreachable.was_refused_twice(channel_id)
    if live.unreachable.retry(channel_id):
        live.wake(game_id)
        bot.outbox.wake(game_id)
    if live.unreachable.has_failed(channel_id) and interactions.in_private_thread(interaction) and bot.user:
        live.warnings.not_in_thread(game_id, channel_id, bot.user.mention)
    elif refused_again:
        live.warnings.cannot_edit(game_id, channel_id, _REFUSED.format(channel_id))


async def track(interaction: Interaction, outcome: Outcome[Any], sent: list[Sent], edited: Subject | None) -> None:
    """Call this after answering. `edited` is the thing whose live card the answer changed, if it changed one."""
    live, source = interaction.client.live, interaction.message
    for one in sent:
        if one.card.shows and not one.card.private:
            _track_public(interaction, outcome, one)
        else:
            _track_private(interaction, outcome, one)
    if source and all(one.message_id != source.id for one in sent):
        _take_over(interaction, outcome.game_id, source, edited)
        if interactions.is_menu(interaction) and source.flags.ephemeral:
            await live.private.reset_menus(outcome.game_id, source.id)
        elif interactions.is_menu(interaction):
            live.reset_menus(outcome.game_id, source.id)
    live.poster.heard_from(interaction, may_post=invite.may_post(interaction))
    await live.warnings.after_answer(outcome.game_id, interaction, gm=outcome.gm)


def _track_public(interaction: Interaction, outcome: Outcome[Any], sent: Sent) -> None:
    card, action, live, channel_id = sent.card, outcome.action, interaction.client.live, interaction.channel_id or 0
    assert card.shows
    lacking = invite.lacking(interaction.app_permissions, _TO_PIN) if card.pin else []
    if lacking and not live.unreachable.has_failed(channel_id):
        live.warnings.cannot_pin(outcome.game_id, channel_id, lacking)
    posted = Posted(sent.message_id, channel_id, card.shows, pinned=False if card.pin and not lacking else None)
    is_own_receipt = action and (card.shows.kind, card.shows.ref) == (Shown.RECEIPT, action.id)
    live.posted(outcome.game_id, posted, card, sent.began, action.number if action and is_own_receipt else None)


def _track_private(interaction: Interaction, outcome: Outcome[Any], sent: Sent) -> None:
    card, private = sent.card, interaction.client.live.private
    if card.private and (card.again or any(isinstance(row, Menu) for row in card.controls)):
        again = partial(drawn_again, interaction, card.again) if card.again else None
        private.sent(outcome.game_id, interaction.user.id, sent, again)
    else:
        private.forget(outcome.game_id, sent.message_id)


def _take_over(interaction: Interaction, game_id: str, source: discord.Message, edited: Subject | None) -> None:
    """Start tracking the pressed card, in case it is from before an upgrade."""
    message_id, subject = source.id, pressed_subject(interaction)
    pressed = interactions.read_custom_id(interaction)
    # The first release's private panels carry the id of the public card that they came from.
    if source.flags.ephemeral and pressed and pressed.home.isdecimal():
        message_id, subject = int(pressed.home), edited
    if subject:
        interaction.client.live.pressed(game_id, Posted(message_id, interaction.channel_id or 0, subject))
