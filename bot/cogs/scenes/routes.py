"""What `/scene` and its form do."""

from typing import Any

from bot.cogs.shared import receipts
from bot.runtime.routing import Route
from engine.play import scenes
from engine.rules.refusals import BadInput


def scene(title: str | None, who: str | None, join: str | None) -> Route[Any]:
    if not join:
        return scenes.next_scene(title, who), receipts.card
    if title or not who:
        raise BadInput("To move someone to a scene that exists, say who goes, and leave the title empty.")
    return scenes.join(who, join), receipts.card
