"""The conflict's card, at each stage, and the quick answer that needs none."""

from dataclasses import replace

from bot.cards import conflict_text, text
from bot.cards.model import Button, Card, Controls, Place, Style, Tone, note, paged
from bot.cards.presses import Do, Press
from bot.cards.text import small
from engine.play.conflicts.clicks import Updated
from engine.play.conflicts.opening import Opened
from engine.play.conflicts.quick import Quick, Why
from engine.play.conflicts.steps import Nudge
from engine.play.conflicts.view import ConflictView, sides
from engine.records.conflicts import ConflictState

_WHY = {
    Why.NO_GAME: "",
    Why.NO_SESSION: "No session is running, so nothing is stored. `/session start` begins one.",
    Why.NO_CHARACTER: "You have no character in this game, so nothing is stored. `/character create` makes one.",
    Why.NOBODY_NAMED: "You named no character, so nothing is stored. Use `character` to open a card.",
    Why.PREVIEW: "A preview: nothing is stored.",
}


def _controls(view: ConflictView, *, more: bool) -> Controls:
    def button(label: str, do: Do, style: Style = Style.PLAIN) -> Button:
        return Button(label, Press(do, view.id, detail=view.stakes if do is Do.RESOLVE else ""), style)

    details = [button("Details", Do.DETAILS)] if more else []
    if view.state is not ConflictState.OPEN:
        describe = [button("Describe", Do.DESCRIBE)] if view.state is ConflictState.RESOLVED else []
        undo = [Button("Undo", Press(Do.UNDO, view.undo_id))] if view.undo_id else []
        return [[*describe, *details, *undo]]
    own = [button("Approach", Do.APPROACH, Style.MAIN)]
    if view.pairings:
        own = [button("Goal", Do.GOAL), button("Escalate", Do.ESCALATE), button("Declare", Do.DECLARE)]
    resolve = button("Resolve", Do.RESOLVE, Style.MAIN if view.pairings else Style.PLAIN)
    return [
        [*own, button("Join", Do.JOIN)],
        [resolve, button("GM", Do.SCREEN), button("Nudge", Do.NUDGE), button("Cancel", Do.CANCEL), *details],
    ]


def card(view: ConflictView, place: Place = Place.NEW) -> Card:
    lines, more = conflict_text.layout(view)
    return Card(lines, Tone.CONFLICT, _controls(view, more=more), place=place)


def updated(result: Updated) -> list[Card]:
    """The first card takes the place of the private menu or panel that was used, if there was one."""
    back = result.receipt.action.as_gm and result.view.state is ConflictState.OPEN
    buttons = [Button("Back", Press(Do.SCREEN, result.view.id))] if back else []
    return [
        Card(["✓ The card is up to date."], controls=[buttons], private=True, place=Place.HERE),
        card(result.view, Place.HOME),
    ]


def nudged(nudge: Nudge) -> list[Card]:
    """The old copy shrinks to a line, so that nobody reads stale stakes off it. Its buttons still work."""
    new = replace(card(nudge.view), pings=nudge.user_ids)
    moved = [f"⚔️ {text.sides(sides(nudge.view))}", small("This card has moved further down.")]
    return [new, Card(moved, controls=new.controls, place=Place.REFRESH)]


def details(view: ConflictView, page: int = 0) -> Card:
    lines, buttons = paged(["### ⚔️ Every pairing"], conflict_text.details(view), Press(Do.DETAILS, view.id), page)
    return Card(lines, Tone.CONFLICT, [buttons], private=True, place=Place.HERE)


def opened(result: Quick | Opened) -> list[Card]:
    if isinstance(result, Quick):
        lines = [*conflict_text.quick(result.view), *text.lines(small(_WHY[result.why]))]
        return [Card(lines, Tone.CONFLICT, private=result.why is Why.PREVIEW)]
    shown = replace(card(result.updated.view), pings=result.user_ids)
    # Discord lets anyone read a command's options off its first response, so that one is private and the card follows.
    disguise = f"The table sees {text.names(result.hidden)} only as “Someone”." if result.hidden else ""
    return (
        [note("🎩 The conflict is open, and your options stay secret.", disguise), shown]
        if result.secret_options
        else [shown]
    )
