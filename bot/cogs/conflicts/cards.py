"""The conflict's card, at each stage, and the quick answer that needs none."""

from dataclasses import replace
from itertools import starmap

from bot.cogs.conflicts import ConflictAction, layout
from bot.cogs.history import HistoryAction
from bot.cogs.shared.live import draw
from bot.runtime.errors import ROOM, cause, explain
from bot.ui import Button, Card, ComponentAction, Controls, CustomId, Place, Style, Tone, note, small, text
from bot.ui.cards import paged
from engine.play.conflicts.clicks import OutOfDate, StakesChanged, Updated
from engine.play.conflicts.opening import Opened
from engine.play.conflicts.quick import Quick, Why
from engine.play.conflicts.steps import Nudge
from engine.play.conflicts.view import ConflictView
from engine.records.conflicts import ConflictState
from engine.records.subjects import Shown, Subject

_WHY = {
    Why.NO_GAME: "",
    Why.NO_SESSION: "No session is running, so nothing is stored. `/session start` begins one.",
    Why.NO_CHARACTER: "You have no character in this game, so nothing is stored. `/character create` makes one.",
    Why.NOBODY_NAMED: "You named no character, so nothing is stored. Use `character` to open a card.",
    Why.PREVIEW: "A preview: nothing is stored.",
}


def _controls(view: ConflictView, *, more: bool) -> Controls:
    def button(label: str, action: ComponentAction, style: Style = Style.PLAIN) -> Button:
        seen = view.stakes if action is ConflictAction.RESOLVE else ""
        return Button(label, CustomId(action, view.id, detail=seen), style)

    details = [button("Details", ConflictAction.DETAILS)] if more else []
    if view.state is not ConflictState.OPEN:
        describe = [button("Describe", ConflictAction.DESCRIBE)] if view.state is ConflictState.RESOLVED else []
        undo = [Button("Undo", CustomId(HistoryAction.UNDO, view.undo_id))] if view.undo_id else []
        return [[*describe, *details, *undo]]
    own = [button("Approach", ConflictAction.APPROACH, Style.MAIN)]
    if view.pairings:
        own = [
            button("Goal", ConflictAction.GOAL),
            button("Escalate", ConflictAction.ESCALATE),
            button("Declare", ConflictAction.DECLARE),
        ]
    resolve = button("Resolve", ConflictAction.RESOLVE, Style.MAIN if view.pairings else Style.PLAIN)
    rarer = {"GM": ConflictAction.PANEL, "Nudge": ConflictAction.NUDGE, "Cancel": ConflictAction.CANCEL}
    return [[*own, button("Join", ConflictAction.JOIN)], [resolve, *starmap(button, rarer.items()), *details]]


def card(view: ConflictView, place: Place = Place.NEW) -> Card:
    lines, more = layout.lines_of(view)
    return Card(lines, Tone.CONFLICT, _controls(view, more=more), place=place, shows=Subject(Shown.CONFLICT, view.id))


draw.register(ConflictView, card)


def updated(result: Updated) -> Card:
    return card(result.view, Place.LIVE)


def nudged(nudge: Nudge) -> Card:
    return replace(card(nudge.view), pings=nudge.user_ids)


def details(view: ConflictView, page: int = 0) -> Card:
    more = CustomId(ConflictAction.DETAILS, view.id)
    lines, buttons = paged(["### ⚔️ Every pairing"], layout.details(view), more, page)
    return Card(lines, Tone.CONFLICT, [buttons], private=True, place=Place.HERE)


def opened(result: Quick | Opened) -> list[Card]:
    if isinstance(result, Quick):
        lines = [*layout.quick(result.view), *text.lines(small(_WHY[result.why]))]
        return [Card(lines, Tone.CONFLICT, private=result.why is Why.PREVIEW)]
    shown = replace(card(result.updated.view), pings=result.user_ids)
    # Discord lets anyone read a command's options off its first response, so that one is private and the card follows.
    disguise = f"The table sees {text.names(result.hidden)} only as “Someone”." if result.hidden else ""
    secret = note("🎩 The conflict is open, and your options stay secret.", disguise)
    return [secret, shown] if result.secret_options else [shown]


@explain.register
def _out_of_date(refusal: OutOfDate, custom_id: CustomId | None) -> list[Card]:
    said = cause(refusal)
    if custom_id and isinstance(refusal, StakesChanged):
        stakes, _ = layout.lines_of(refusal.view, ROOM - 200, prompting=False)
        again = Button("Resolve", replace(custom_id, detail=refusal.view.stakes), Style.MAIN)
        said = replace(said, text=[*said.text, *stakes], controls=[[again]])
    return [said]
