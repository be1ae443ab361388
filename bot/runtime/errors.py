"""What is said when something can't be done. Always private."""

from dataclasses import replace
from functools import singledispatch

from bot.ui import Answers, Button, Card, CustomId, Option, Style, note, text
from bot.ui.cards import menus
from engine.play.refusals import WhichOne
from engine.rules import Refusal

ROOM = text.ROOM - 200


def cause(refusal: Refusal, advice: str = "") -> Card:
    return note(f"🚫 {refusal.template.format(*(text.esc(value, 400) for value in refusal.values))} {advice}".strip())


@singledispatch
def explain(refusal: Refusal, custom_id: CustomId | None) -> list[Card]:
    """A feature registers its own for a refusal that needs more than its words."""
    return [cause(refusal)]


def refused(refusal: Refusal, custom_id: CustomId | None, typed: Answers) -> list[Card]:
    """`typed` is the form that was refused, if it was one."""
    if isinstance(refusal, WhichOne) and custom_id:
        options = [Option(*option) for option in refusal.options]
        return [replace(note(str(refusal)), controls=menus(str(refusal), custom_id, options))]
    card, *others = explain(refusal, custom_id)
    return [_with_typing(card, custom_id, typed), *others]


def fault(reference: str, custom_id: CustomId | None, typed: Answers) -> Card:
    card = note(
        "⚠️ Sorry: something went wrong on our side. If a change was saved, its receipt follows, and is in `/log`.",
        text.small(f"For whoever hosts the bot, the reference in its log is `{reference}`."),
    )
    return _with_typing(card, custom_id, typed)


def _with_typing(card: Card, custom_id: CustomId | None, typed: Answers) -> Card:
    if not (custom_id and (typed.texts or typed.choices)):
        return card
    controls = card.controls or [[Button("Fix", custom_id, Style.MAIN)]]
    return replace(card, controls=controls, kept=typed)
