"""The cards for a refusal and for a fault. They are always private.

Refusals are worded for someone who typed a command. For someone who pressed a button or sent a form, the commands and
options that they name are replaced here by the buttons and fields that the features have registered.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import singledispatch

from bot.ui import Answers, Button, Card, ComponentAction, CustomId, Menu, Option, Style, note, text
from engine.play.refusals import WhichOne
from engine.rules import Refusal
from engine.rules.refusals import NotNow

ROOM = text.ROOM - 200
# The tag of a button that has nothing to do with the answers that its card keeps.
NO_DRAFT = "none"
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z`])")
_BUTTONS: dict[str, Callable[[CustomId], Button]] = {}
_LABELS: dict[ComponentAction, Mapping[str, str | None]] = {}


class AnsweredAlready(NotNow):
    """A form was sent again after it had gone through. There is nothing to fix."""

    def __init__(self) -> None:
        super().__init__("You have answered that already, so nothing changed.")


def button_for(command: str, button: Callable[[CustomId], Button]) -> None:
    """Register the button that does what `command` does. It is made from the id of the refused press or form."""
    _BUTTONS[command] = button


def form_labels(action: ComponentAction, labels: Mapping[str, str | None]) -> None:
    """Register a form's label for each option that its refusals name, or None where it has no such field."""
    _LABELS[action] = labels


def _in_the_forms_words(wording: str, labels: Mapping[str, str | None]) -> str:
    """Replace options' names by the form's labels, and drop advice about a field that the form lacks."""
    missing = [f"`{option}`" for option, label in labels.items() if label is None]
    reason, *advice = _SENTENCE_END.split(wording)
    # A sentence with a gap has to stay, or the refusal's values would fill the wrong gaps.
    kept = [sentence for sentence in advice if "{}" in sentence or not any(name in sentence for name in missing)]
    wording = " ".join([reason, *kept])
    for option, label in labels.items():
        wording = wording.replace(f"`{option}`", f"**{label}**" if label else option)
    return wording


def _with_buttons(wording: str, refused: CustomId) -> tuple[str, list[Button]]:
    buttons = []
    for command, button_from in _BUTTONS.items():
        if f"`{command}`" in wording:
            button = button_from(refused)
            wording = wording.replace(f"`{command}`", f"**{button.label}**")
            buttons.append(replace(button, custom_id=replace(button.custom_id, tag=NO_DRAFT)))
    return wording, buttons


def cause(refusal: Refusal, advice: str = "", custom_id: CustomId | None = None) -> Card:
    """The refusal's words, and then our `advice`. `custom_id` is that of the button or form, if one was refused."""
    wording = " ".join(filter(None, [refusal.template, advice.replace("{", "{{").replace("}", "}}")]))
    buttons: list[Button] = []
    if custom_id:
        wording = _in_the_forms_words(wording, _LABELS.get(custom_id.action, {}))
        wording, buttons = _with_buttons(wording, custom_id)
    said = wording.format(*(text.esc(value, 400) for value in refusal.values))
    return replace(note(f"🚫 {said}"), controls=[buttons] if buttons else [])


@singledispatch
def explain(refusal: Refusal, custom_id: CustomId | None) -> list[Card]:
    """The cards for a refusal. A feature registers its own for a kind of refusal that needs more than its words."""
    return [cause(refusal, custom_id=custom_id)]


def refused(refusal: Refusal, custom_id: CustomId | None, typed: Answers) -> list[Card]:
    """The cards for a refusal, with a way to try again. `typed` has the answers of a form that was refused."""
    if isinstance(refusal, WhichOne) and custom_id:
        options = [Option(*option) for option in refusal.options]
        return [replace(note(str(refusal)), controls=[Menu(str(refusal), custom_id, options)])]
    if isinstance(refusal, AnsweredAlready):
        return [cause(refusal)]
    card, *others = explain(refusal, custom_id)
    return [_with_answers_kept(card, custom_id, typed), *others]


def fault(reference: str, custom_id: CustomId | None, typed: Answers) -> Card:
    card = note(
        "⚠️ Sorry: something went wrong on our side. If a change was saved, its receipt follows, and is in `/log`.",
        text.small(f"For whoever hosts the bot, the reference in its log is `{reference}`."),
    )
    return _with_answers_kept(card, custom_id, typed)


def _with_answers_kept(card: Card, custom_id: CustomId | None, typed: Answers) -> Card:
    """A refused form gets **Fix**, unless the card has a control of its own that takes the answers on."""
    if not (custom_id and (typed.texts or typed.choices)):
        return card
    buttons = [button for row in card.controls if not isinstance(row, Menu) for button in row]
    has_menu = any(isinstance(row, Menu) for row in card.controls)
    if has_menu or any(button.custom_id.tag != NO_DRAFT for button in buttons):
        return replace(card, kept=typed)
    return replace(card, controls=[[Button("Fix", custom_id, Style.MAIN), *buttons]], kept=typed)
