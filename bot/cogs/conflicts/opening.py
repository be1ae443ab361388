"""The reply to `/conflict`: its card, a private forecast, or a quick answer where nothing is stored."""

from typing import Any

from bot.cogs.conflicts import cards, forecast, layout
from bot.cogs.conflicts.prepared_buttons import with_keep_button
from bot.runtime.routing import Route
from bot.ui import Card, Tone, note, small, text
from engine.play.conflicts import opening
from engine.play.conflicts.forecast import Forecast
from engine.play.conflicts.opening import Opened
from engine.play.conflicts.options import Options
from engine.play.conflicts.quick import Quick, Why

_WHY = {
    Why.NO_GAME: "",
    Why.NO_SESSION: "No session is running, so nothing is stored.",
    Why.NO_CHARACTER: "You have no character, so nothing is stored.",
    Why.NOBODY_NAMED: "You named no `character`, so nothing is stored.",
    Why.PREVIEW: "A preview: nothing is stored.",
}
_LONE_TEAM = "For Teamwork, give a headcount in `group` or `their-group`."


def open_conflict(options: Options) -> Route[Any]:
    return opening.conflict(options), _reply


def _reply(result: Quick | Forecast | Opened) -> Card | list[Card]:
    if isinstance(result, Forecast):
        return preview_card(result)
    return _quick(result) if isinstance(result, Quick) else _opened(result)


def preview_card(found: Forecast) -> Card:
    card = Card([*forecast.lines(found), small(_WHY[found.why])], Tone.CONFLICT, private=True)
    return with_keep_button(card, found.to_keep) if found.to_keep else card


def _quick(found: Quick) -> Card:
    notes = text.lines(small(_LONE_TEAM if found.lone_team else ""), small(_WHY[found.why]))
    return Card([*layout.quick(found.view), *notes], Tone.CONFLICT, private=found.secret or found.why is Why.PREVIEW)


def _opened(result: Opened) -> list[Card]:
    shown = cards.card(result.updated.view)
    if result.updated.view.gm_only or not result.secret_options:
        return [shown]
    # Discord lets anyone read a command's options off its first response, so that one is private and the card follows.
    return [note("🎩 The conflict is open, and your options stay secret.", disguised(result)), shown]


def disguised(result: Opened) -> str:
    return f"The table sees {text.names(result.hidden)} only as “Someone”." if result.hidden else ""
