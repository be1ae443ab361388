"""The cards for a new game, and for a game's settings, export and deletion."""

from dataclasses import replace

from bot.cogs.games import GameAction
from bot.cogs.games.events import PACES, SETTINGS
from bot.cogs.shared import receipts
from bot.cogs.shared.display import json_file
from bot.cogs.shared.event_text import AnyReceipt
from bot.ui import Button, Card, CustomId, Style, esc, note, small, text
from engine.play.caller import Person
from engine.play.games.setting_up import Overview
from engine.play.games.transfer import Export
from engine.records.base import Words


def begun(missing_access: str | None, receipt: AnyReceipt) -> Card:
    return receipts.card(receipt, missing_access or "")


def _channels(found: Overview) -> str:
    return f"**Channels:** {' '.join(f'<#{channel_id}>' for channel_id in found.channel_ids) or 'none'}"


def settings(found: Overview) -> Card:
    setting = found.game.theme_complications
    return note(
        f"### ⚙️ {esc(found.game.name)}",
        f"**GM:** {text.names(found.gms, first=20)}",
        _channels(found),
        f"**theme-complications:** {setting}",
        small(SETTINGS[setting]),
        f"**pace:** {found.game.pace}",
        small(PACES[found.game.pace]),
        f"**pings:** {'on' if found.game.pings else 'off'}",
        small("The GM changes these with this command's options."),
    )


def exported(export: Export) -> Card:
    about = (
        "The whole game, secrets too, so keep it from the players. `/game import` restores it in an empty channel."
        if export.whole
        else "All that the table knows. It holds none of the GM's secrets, so it can't be imported."
    )
    return replace(
        note(f"📦 **{esc(export.game)}**", about),
        file=json_file(text.slug(export.game), export.data, export.compressed),
    )


def ask_to_delete(found: Overview) -> Card:
    card = note(
        f"🗑️ **Delete {esc(found.game.name)}?**",
        f"**GM:** {text.names(found.gms, first=20)}",
        _channels(found),
        "Its characters, cast and history go for good, and this channel is told. `/game export` keeps a copy.",
    )
    return replace(card, controls=[[Button("Delete", CustomId(GameAction.DELETE, found.id), Style.DANGER)]])


def deleted(result: tuple[Words, Person]) -> Card:
    return Card([f"🗑️ **{esc(result[0])} was deleted** by {esc(result[1].name)}."])
