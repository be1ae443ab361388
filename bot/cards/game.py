"""A game's settings, its export and its end, and each person's own data."""

from dataclasses import replace

from bot.cards import text
from bot.cards.model import Button, Card, Style, here, note
from bot.cards.presses import Do, Press
from bot.cards.tellings.game import SETTINGS
from bot.cards.text import esc, small
from engine.play.caller import Person
from engine.play.games import Overview
from engine.play.privacy import Download
from engine.play.transfer import Export
from engine.play.upkeep import GRACE
from engine.records.base import Words


def settings(found: Overview) -> Card:
    setting = found.game.theme_complications
    return note(
        f"### ⚙️ {esc(found.game.name)}",
        f"**GM:** {text.names(found.gms[:20])}",
        f"**Channels:** {' '.join(f'<#{channel_id}>' for channel_id in found.channel_ids)}",
        f"**theme-complications:** {setting}",
        small(f"{SETTINGS[setting]} The GM changes it with this command's option."),
    )


def _json(name: str, data: bytes, compressed: bool) -> tuple[str, bytes]:
    return f"{name}.json{'.gz' if compressed else ''}", data


def exported(export: Export) -> Card:
    about = (
        "The whole game, secrets too, so keep it from the players. `/game import` restores it in an empty channel."
        if export.whole
        else "All that the table knows. It holds none of the GM's secrets, so it can't be imported."
    )
    return replace(
        note(f"📦 **{esc(export.game)}**", about), file=_json(text.slug(export.game), export.data, export.compressed)
    )


def ask_to_delete(found: Overview) -> Card:
    card = note(
        f"🗑️ **Delete {esc(found.game.name)}?**",
        "Its characters, cast and history go for good, and the channel is told. `/game export` keeps a copy.",
    )
    return replace(card, controls=[[Button("Delete", Press(Do.DELETE_GAME, found.id), Style.DANGER)]])


def deleted(result: tuple[Words, Person]) -> Card:
    return Card([f"🗑️ **{esc(result[0])} was deleted** by {esc(result[1].name)}."])


def privacy(games: list[str]) -> Card:
    card = note(
        "### 🔒 Your data",
        "In each game that you play or run, Twistkeeper stores your Discord id and display name, your characters, "
        "what you type into its commands and forms, and a log of what you did. It can't read your messages.",
        f"A game is kept until it is deleted, or for {GRACE.days} days after the bot leaves its server. "
        "Whoever hosts this bot holds the database and its backups.",
        f"**You are in {text.count(len(games), 'game')}:** {text.names(games[:20])}"
        if games
        else "**Nothing of yours is stored.**",
    )
    buttons = [Button("Download mine", Press(Do.DOWNLOAD)), Button("Erase mine", Press(Do.ERASE), Style.DANGER)]
    return replace(card, controls=[buttons])


def downloaded(download: Download) -> Card:
    card = note("🔒 **Your data**, from every game that you are in.")
    return replace(card, file=_json("twistkeeper-my-data", download.data, download.compressed))


def ask_to_erase(games: list[str]) -> Card:
    if not games:
        return note("🔒 Nothing of yours is stored.")
    card = note(
        f"🔒 **Erase your data from {text.count(len(games), 'game')}?** This can't be undone.",
        "Your id, your name and all that you wrote are blanked, your characters and NPCs too. The numbers stay, "
        "so the others can play on. If you are a game's only GM, its longest-standing player takes over.",
        small("Messages already posted in Discord, and exports already made, are out of the bot's reach."),
    )
    return replace(card, controls=[[Button("Erase", Press(Do.ERASE, detail="yes"), Style.DANGER)]])


def erased(games: int) -> Card:
    return here(note(f"🔒 Your data is erased from {text.count(games, 'game')}."))
