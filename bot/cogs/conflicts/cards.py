"""The conflict's card, at each stage, and the quick answer that needs none."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.conflicts import ConflictAction, forecast, layout
from bot.cogs.effects import EffectAction
from bot.cogs.shared import SharedAction
from bot.cogs.shared.live import draw
from bot.runtime.errors import ROOM, cause, explain
from bot.ui import Button, Card, ComponentAction, Controls, CustomId, Option, Place, Style, Tone, cut, note, small, text
from bot.ui.cards import menus, paged
from engine.play.conflicts.forecast import Forecast
from engine.play.conflicts.opening import Opened
from engine.play.conflicts.quick import Quick, Why
from engine.play.conflicts.recording import OutOfDate, StakesChanged, Updated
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


def _mending(view: ConflictView) -> Controls:
    """After an undone resolve: straight to the form that holds the mistake, and back with one press."""
    kinds = {
        "approach": ConflictAction.APPROACH,
        "declaration": ConflictAction.DECLARE,
        "modifiers": ConflictAction.MODIFY,
    }
    options = [
        Option(f"{action}/{participant.id}", f"{cut(participant.who, 80)}: {label}")
        for participant in view.opposed
        for label, action in kinds.items()
    ]
    again = Button("Resolve as before", CustomId(ConflictAction.RESOLVE_AGAIN, view.id, detail=view.effects_at_stake))
    return [*menus("Mend…", CustomId(ConflictAction.MEND, view.id), options), [again]]


def _controls(view: ConflictView) -> Controls:
    def button(label: str, action: ComponentAction, style: Style = Style.PLAIN) -> Button:
        seen = view.stakes if action is ConflictAction.RESOLVE else ""
        return Button(label, CustomId(action, view.id, detail=seen), style)

    undo = [Button("Undo", CustomId(SharedAction.UNDO, view.undo_id))] if view.undo_id else []
    if view.state is ConflictState.CANCELLED:
        return [undo]
    if view.state is ConflictState.RESOLVED:
        clear = button("Clear Effects", EffectAction.CLEAR_CONFLICT)
        return [[button("Details", ConflictAction.DETAILS), button("Describe", ConflictAction.DESCRIBE), clear, *undo]]
    more = button("More", ConflictAction.MORE)
    if not view.pairings:
        could_team = any(sum(bool(mate.seat_id and not mate.helper) for mate in side) > 1 for side in view.by_side)
        team = [button("Fight as one", ConflictAction.TEAM)] if could_team else []
        own = [button("Approach", ConflictAction.APPROACH, Style.MAIN), button("Join", ConflictAction.JOIN), *team]
        return [own, [button("Resolve", ConflictAction.RESOLVE), more]]
    own = [
        button("Approach", ConflictAction.APPROACH),
        button("Escalate", ConflictAction.ESCALATE),
        button("Declare", ConflictAction.DECLARE),
    ]
    return [
        own,
        [button("Resolve", ConflictAction.RESOLVE, Style.MAIN), more],
        *(_mending(view) if view.mending else []),
    ]


def card(view: ConflictView, place: Place = Place.NEW) -> Card:
    if view.secret:
        raise ValueError("A GM's view of a conflict was about to be shown to the table.")
    return Card(
        layout.lines_of(view), Tone.CONFLICT, _controls(view), place=place, shows=Subject(Shown.CONFLICT, view.id)
    )


draw.register(ConflictView, card)


def updated(result: Updated) -> Card:
    return card(result.view, Place.LIVE)


def nudged(nudge: Nudge) -> Card:
    return card(nudge.view)


def details(view: ConflictView, page: int = 0) -> Card:
    more = CustomId(ConflictAction.DETAILS, view.id)
    lines, buttons = paged(["### ⚔️ Every pairing"], layout.details(view), more, page)
    return Card(lines, Tone.CONFLICT, [buttons], private=True, place=Place.HERE)


def opened(result: Quick | Forecast | Opened) -> list[Card]:
    if isinstance(result, Forecast):
        return [Card([*forecast.lines(result), small(_WHY[Why.PREVIEW])], Tone.CONFLICT, private=True)]
    if isinstance(result, Quick):
        lines = [*layout.quick(result.view), *text.lines(small(_WHY[result.why]))]
        return [Card(lines, Tone.CONFLICT, private=result.secret or result.why is Why.PREVIEW)]
    shown = card(result.updated.view)
    # Discord lets anyone read a command's options off its first response, so that one is private and the card follows.
    disguise = f"The table sees {text.names(result.hidden)} only as “Someone”." if result.hidden else ""
    secret = note("🎩 The conflict is open, and your options stay secret.", disguise)
    return [secret, shown] if result.secret_options else [shown]


def outdated(found: Sequence[tuple[str, str]]) -> list[Card]:
    """For whoever has edited a sheet: `found` are the open conflicts, and participants, that have its old scores."""
    buttons = [
        Button("Reopen approach" + (f" {place}" if len(found) > 1 else ""), CustomId(ConflictAction.APPROACH, *ids))
        for place, ids in enumerate(found[:5], 1)
    ]
    lines = [
        "⚔️ An open conflict still has this sheet's old scores.",
        small("Once an NPC's total has shown, only the GM can reopen it."),
    ]
    return [Card(lines, Tone.CONFLICT, [buttons], private=True)] if found else []


@explain.register
def _out_of_date(refusal: OutOfDate, custom_id: CustomId | None) -> list[Card]:
    said = cause(refusal)
    if custom_id and isinstance(refusal, StakesChanged):
        stakes = layout.lines_of(refusal.view, ROOM - 200, prompting=False)
        again = Button("Resolve", replace(custom_id, detail=refusal.view.stakes), Style.MAIN)
        said = replace(said, text=[*said.text, *stakes], controls=[[again]])
    return [said]
