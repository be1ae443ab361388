"""The conflict's card, with its buttons at each stage."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.conflicts import ConflictAction, layout
from bot.cogs.effects import EffectAction
from bot.cogs.shared import SharedAction, call_up_button
from bot.cogs.shared.live import draw
from bot.runtime.errors import ROOM, cause, explain
from bot.ui import Button, Card, ComponentAction, Controls, CustomId, Menu, Option, Place, Style, Tone, cut, small, text
from bot.ui.paging import paginate
from engine.play.conflicts.recording import OutOfDate, StakesChanged, Updated
from engine.play.conflicts.steps import Nudge
from engine.play.conflicts.view import ConflictView
from engine.records.conflicts import ConflictState
from engine.records.subjects import Shown, Subject

_REOPEN_BUTTONS = 5


def _mending(view: ConflictView) -> Controls:
    """After an undone resolve, a menu opens the form that holds the mistake, and one press resolves it again."""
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
    return [Menu("Mend…", CustomId(ConflictAction.MEND, view.id), options), [again]]


def _button(view: ConflictView, label: str, action: ComponentAction, style: Style = Style.PLAIN) -> Button:
    """Ready and Resolve carry the stakes that the card showed, so that nobody accepts others."""
    seen = view.stakes if action in (ConflictAction.RESOLVE, ConflictAction.READY) else ""
    return Button(label, CustomId(action, view.id, detail=seen), style)


def escalate_button(view: ConflictView, participant_id: str = "") -> Button:
    """Those of earlier releases have no detail, and still act on one press."""
    return Button("Escalate", CustomId(ConflictAction.ESCALATE, view.id, participant_id, "ask"))


def _when_ended(view: ConflictView) -> Controls:
    undo = [Button("Undo", CustomId(SharedAction.UNDO, view.undo_id))] if view.undo_id else []
    if view.state is ConflictState.CANCELLED:
        return [undo]
    return [
        [
            _button(view, "Details", ConflictAction.DETAILS),
            _button(view, "Describe", ConflictAction.DESCRIBE),
            _button(view, "Outcome", ConflictAction.RETELL),
        ],
        [
            _button(view, "Next round", ConflictAction.NEXT_ROUND),
            _button(view, "Clear Effects", EffectAction.CLEAR_CONFLICT),
            *undo,
        ],
    ]


def _when_open(view: ConflictView) -> Controls:
    goal = [_button(view, "Goal", ConflictAction.GOAL, Style.MAIN)] if view.clashed else []
    more = _button(view, "More", ConflictAction.MORE)
    if not view.pairings:
        own = [
            _button(view, "Approach", ConflictAction.APPROACH, Style.MAIN),
            _button(view, "Join", ConflictAction.JOIN),
        ]
        if any(sum(bool(mate.seat_id and not mate.helper) for mate in side) > 1 for side in view.by_side):
            own.append(_button(view, "Fight as one", ConflictAction.TEAM))
        return [own, [*goal, _button(view, "Resolve", ConflictAction.RESOLVE), more]]
    own = [
        _button(view, "Approach", ConflictAction.APPROACH),
        escalate_button(view),
        _button(view, "Declare", ConflictAction.DECLARE),
    ]
    ready = [_button(view, "Ready", ConflictAction.READY, Style.MAIN)] if view.considering else []
    resolve = _button(view, "Resolve", ConflictAction.RESOLVE, Style.PLAIN if ready else Style.MAIN)
    return [own, [*goal, *ready, resolve, more], *(_mending(view) if view.mending else [])]


def back_to_card(view: ConflictView) -> list[Button]:
    """A secret conflict's card is private, so the panel and Details take its place until this is pressed."""
    return [Button("Back to the card", CustomId(ConflictAction.CALL_UP, who=view.id))] if view.gm_only else []


def card(view: ConflictView, place: Place = Place.NEW) -> Card:
    lines = layout.lines_of(view)
    controls = _when_open(view) if view.state is ConflictState.OPEN else _when_ended(view)
    if view.gm_only:
        again = CustomId(ConflictAction.CALL_UP, who=view.id)
        return Card(lines, Tone.CONFLICT, controls, private=True, place=Place.HERE, again=again)
    if view.secret:
        raise ValueError("A GM's view of a conflict was about to be shown to the table.")
    return Card(lines, Tone.CONFLICT, controls, place=place, shows=Subject(Shown.CONFLICT, view.id))


draw.register(ConflictView, card)


def updated(result: Updated) -> Card:
    return card(result.view, Place.LIVE)


def nudged(nudge: Nudge) -> Card:
    return card(nudge.view)


def details(view: ConflictView, number: int = 0) -> Card:
    page = paginate(layout.details(view), CustomId(ConflictAction.DETAILS, view.id), number, most=100)
    controls = [[*page.buttons, *back_to_card(view)]]
    return Card(["### ⚔️ Every pairing", *page.lines], Tone.CONFLICT, controls, private=True, place=Place.HERE)


def outdated(found: Sequence[tuple[str, str]]) -> list[Card]:
    """Tells whoever edited a sheet that these participants, given by conflict and id, still have its old scores."""
    buttons = [
        Button("Reopen approach" + (f" {place}" if len(found) > 1 else ""), CustomId(ConflictAction.APPROACH, *ids))
        for place, ids in enumerate(found[:_REOPEN_BUTTONS], 1)
    ]
    left_out = len(found) - len(buttons)
    lines = text.lines(
        "⚔️ An open conflict still has this sheet's old scores.",
        small("Once an NPC's total has shown, only the GM can reopen it."),
        small(f"For the other {left_out}, press **Approach** on the conflict's card.") if left_out else "",
    )
    return [Card(lines, Tone.CONFLICT, [buttons], private=True)] if found else []


@explain.register
def _out_of_date(refusal: OutOfDate, custom_id: CustomId | None) -> list[Card]:
    said = cause(refusal, custom_id=custom_id)
    if not (custom_id and isinstance(refusal, StakesChanged)):
        return [said]
    stakes = layout.lines_of(refusal.view, ROOM - 200, prompting=False)
    label = "Ready" if custom_id.action is ConflictAction.READY else "Resolve"
    again = Button(label, replace(custom_id, detail=refusal.view.stakes), Style.MAIN)
    # A button that was on no card showed no stakes, so none have changed.
    why = said.text if custom_id.detail else []
    if custom_id.action is not ConflictAction.READY or refusal.view.gm_only:
        return [replace(said, text=[*why, *stakes], controls=[[again]])]
    lines = [*why, *stakes, small("**Escalate** and **Declare** are on the card")]
    return [replace(said, text=lines, controls=[[again, call_up_button(Subject(Shown.CONFLICT, refusal.view.id))]])]
