"""Drawing a thing's live card from its view. Each feature registers its own."""

from functools import singledispatch

from bot.ui import Card
from engine.play.board.live_cards import Moved, Withdrawn
from engine.records.subjects import Posted, Shown

_NAMES = {Shown.OFFER: "offer of Bad Luck", Shown.STATUS: "board", Shown.PLOTS: "list of Plots"}


@singledispatch
def draw(view: object) -> Card:
    """A card that `shows` nothing is final, and is forgotten."""
    raise NotImplementedError(f"{type(view).__name__} has no card")


def link(label: str, guild_id: int, posted: Posted | None) -> str:
    return (
        f"[{label}](https://discord.com/channels/{guild_id}/{posted.channel_id}/{posted.message_id})"
        if posted
        else label
    )


@draw.register
def _moved(view: Moved) -> Card:
    return Card([f"-# ↪️ This {_NAMES.get(view.kind, view.kind)} has {link('a newer card', view.guild_id, view.to)}."])


@draw.register
def _withdrawn(view: Withdrawn) -> Card:
    return Card([f"-# ↩️ This {_NAMES.get(view.kind, view.kind)} was undone."])
