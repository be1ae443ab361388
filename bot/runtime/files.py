"""The size check that every file passes on its way to Discord, which would refuse the whole message."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.ui import Card, esc, note


def within_limit(cards: Iterable[Card], limit: int) -> Iterator[Card]:
    """A card goes without a file that is too big, and a private note says so."""
    for card in cards:
        too_big = [found for found in (card.file, card.image) if found and len(found[1]) > limit]
        if card.file in too_big:
            card = replace(card, file=None)
        if card.image in too_big:
            card = replace(card, image=None)
        yield card
        yield from (_left_out(found[0], len(found[1]), limit) for found in too_big)


def _left_out(name: str, size: int, limit: int) -> Card:
    return note(
        f"📎 **{esc(name)} couldn't be attached.** It has {size:,} bytes, and Discord takes {limit:,} here. "
        "`/game export` compresses the whole game into one file."
    )
