"""The board that the whole table sees, each person's own page, and what the game is waiting for."""

from engine.play.board.views import (
    Board,
    Me,
    More,
    SessionOver,
    for_gm,
    here,
    me,
    more,
    of_session,
    sessions_own,
    to_open_scene,
    view,
)
from engine.play.twists.hands import to_spend

__all__ = [
    "Board",
    "Me",
    "More",
    "SessionOver",
    "for_gm",
    "here",
    "me",
    "more",
    "of_session",
    "sessions_own",
    "to_open_scene",
    "to_spend",
    "view",
]
