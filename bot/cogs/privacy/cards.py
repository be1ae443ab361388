"""The cards that say what is stored about someone, and that ask before erasing it."""

from dataclasses import replace

from bot.cogs.privacy import PrivacyAction
from bot.cogs.shared.display import json_file
from bot.ui import Button, Card, CustomId, Style, here, note, small, text
from engine.play import privacy
from engine.play.games.upkeep import GRACE
from engine.play.privacy.own_data import Download, Overview


def overview(held: Overview) -> Card:
    card = note(
        "### 🔒 Your data",
        "In each game that you play or run, Twistkeeper stores your Discord id and display name, your characters, "
        "what you type into its commands and forms, and a log of what you did. "
        "It can't read your messages, but for one that someone makes a note of.",
        f"A game is kept until it is deleted, or for {GRACE.days} days after the bot leaves its server. "
        "Whoever hosts this bot holds the database and its backups. "
        f"Automatic ones keep what is erased or deleted for up to {privacy.BACKUPS_LAST.days} days more.",
        f"**You are in {text.count(len(held.games), 'game')}:** {text.names(held.games, first=20)}"
        if held.games
        else "",
        f"**You have {text.count(held.drafts, 'unfinished draft')}**, kept for a few days." if held.drafts else "",
        "" if held.games or held.drafts else "**Nothing of yours is stored.**",
    )
    buttons = [
        Button("Download mine", CustomId(PrivacyAction.DOWNLOAD)),
        Button("Erase mine", CustomId(PrivacyAction.ERASE), Style.DANGER),
    ]
    return replace(card, controls=[buttons])


def downloaded(download: Download) -> Card:
    card = note("🔒 **Your data**, from every game that you are in.")
    return replace(card, file=json_file("twistkeeper-my-data", download.data, download.compressed))


def ask_to_erase(held: Overview) -> Card:
    if not (held.games or held.drafts):
        return note("🔒 Nothing of yours is stored.")
    what = f"data from {text.count(len(held.games), 'game')}" if held.games else "unfinished drafts"
    card = note(
        f"🔒 **Erase your {what}?** This can't be undone.",
        "Your id, your name and all that you wrote are blanked, your characters and NPCs too. The numbers stay, "
        "so the others can play on. If you are a game's only GM, its longest-standing player takes over.",
        small("Older messages in Discord, and exports already made, are out of the bot's reach."),
    )
    return replace(card, controls=[[Button("Erase", CustomId(PrivacyAction.ERASE, detail="yes"), Style.DANGER)]])


def erased(games: int) -> Card:
    return here(
        note(f"🔒 Your data is erased from {text.count(games, 'game')}." if games else "🔒 Your drafts are erased.")
    )
