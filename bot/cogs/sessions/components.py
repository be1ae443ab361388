"""Confirming that a session ends."""

from typing import Any

from bot.cogs.sessions import SessionAction, cards
from bot.runtime.routing import Click, Route, on_click
from bot.ui import rendering
from engine.play import sessions


def _next_session(click: Click) -> Route[Any]:
    title = rendering.echoed(click.interaction.message)["title"]
    return sessions.restart(title, int(click.ref)), lambda both: cards.restarted(*both)


on_click(SessionAction.NEXT, _next_session)
