"""Answers the builder's buttons and menus: a form for each step, and saving or discarding the draft."""

from dataclasses import replace

from bot.cogs.characters import CharacterAction, cards
from bot.cogs.characters.builder_panel import TITLES, options, panel
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import (
    Answers,
    Button,
    Card,
    CustomId,
    Form,
    SelectField,
    Style,
    TextField,
    esc,
    here,
    note,
)
from engine.play.characters.builder import drafts
from engine.play.characters.builder.build import Question, Step
from engine.play.characters.builder.drafts import BuildView
from engine.play.characters.saving import SheetSaved
from engine.play.shared.naming import value_of
from engine.records.events import CharacterOffered


def _field(question: Question) -> TextField | SelectField:
    if not question.options:
        return TextField(
            question.key,
            question.label,
            max(question.length, len(question.value)),
            question.value,
            question.hint,
            question.required,
            long=question.long,
        )
    chosen = question.value.split(",") if question.several else [question.value]
    return SelectField(
        question.key,
        question.label,
        options(question.options),
        chosen,
        question.hint,
        question.required,
        question.several,
    )


def _character(custom_id: CustomId) -> str | None:
    return value_of(custom_id.ref) if custom_id.ref else None


def _step(click: Click) -> tuple[Step, str]:
    """The step and the choice that opens it. A form's id has both, and a menu's pick gives what its id lacks."""
    picked = ",".join(click.chosen)
    step, _, choice = ":".join(filter(None, (click.detail, picked))).partition(":")
    return Step(step), choice


def _open_step(click: Click) -> Route[list[Question]]:
    step, choice = _step(click)
    custom_id = CustomId(CharacterAction.STEP, click.ref, detail=f"{step}:{choice}")
    return drafts.ask(_character(click), step, choice), lambda asked: Form(
        TITLES[step], custom_id, list(map(_field, asked))
    )


def _take_step(click: Click, form: Answers) -> Route[BuildView]:
    answers = {**form.texts, **{key: ",".join(picks) for key, picks in form.choices.items()}}
    return drafts.take(_character(click), *_step(click), answers), lambda view: here(panel(view))


def _finished(result: SheetSaved) -> list[Card]:
    again = Button("Change one thing", CustomId(CharacterAction.BUILD, result.view.id, detail="here"))
    controls = [] if isinstance(result.receipt.event, CharacterOffered) else [[again]]
    done = Card([f"🛠️ **{esc(result.view.sheet.name)}** is saved."], controls=controls, private=True)
    return [here(done), *cards.saved(result)]


def _discard(click: Click) -> Route[BuildView]:
    if not click.detail:
        return drafts.discard(_character(click)), lambda view: here(panel(view))
    buttons = [
        Button("Discard it", CustomId(CharacterAction.DISCARD), Style.DANGER),
        Button("Keep building", CustomId(CharacterAction.BUILD, detail="here")),
    ]
    return drafts.show(), lambda _: here(
        replace(note("🗑️ **Discard this draft, and start again?**"), controls=[buttons])
    )


on_click(
    CharacterAction.BUILD,
    lambda click: (drafts.show(_character(click)), lambda view: here(panel(view)) if click.detail else panel(view)),
)
on_click(CharacterAction.STEP, _open_step)
on_submit(CharacterAction.STEP, _take_step)
on_click(CharacterAction.FINISH, lambda click: (drafts.finish(_character(click), seen=click.detail), _finished))
on_click(CharacterAction.OFFER, lambda click: (drafts.finish(None, offered=True), _finished))
on_click(CharacterAction.DISCARD, _discard)
