"""The builder's private panel, and a form for each of its steps."""

from dataclasses import replace

from bot.cogs.characters import CharacterAction, cards
from bot.runtime import errors
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import (
    Answers,
    Button,
    Card,
    Controls,
    CustomId,
    Form,
    Menu,
    Option,
    SelectField,
    Style,
    TextField,
    Tone,
    dots,
    esc,
    here,
    note,
    small,
    text,
)
from engine.play.characters.builder import build as model
from engine.play.characters.builder import drafts, steps
from engine.play.characters.builder.build import Build, Question, Step
from engine.play.characters.builder.drafts import BuildView
from engine.play.characters.saving import SheetSaved
from engine.play.shared.naming import value_of
from engine.records.events import CharacterOffered
from engine.rules import Rating, starting_twists
from engine.rules.sheet import THEME_COUNT

TITLES = {
    Step.NAME: "Name",
    Step.CORE_VALUES: "Core Values",
    Step.THEMES: "Themes",
    Step.CAPABILITIES: "Capabilities",
    Step.PROFESSIONS: "Professions",
    Step.ORIGINS: "Origins",
    Step.CORE_VALUE: "A Core Value",
    Step.PROFESSION: "A Profession",
    Step.ADEPT: "Adept",
    Step.DETAILS: "Details",
}
_ADVICE = {
    Step.NAME: "Who are you, where are you from, and what do you care about?",
    Step.CORE_VALUES: "How far would you go for each?",
    Step.THEMES: "Pick three. You spend Twists through them to bend the story.",
    Step.CAPABILITIES: "Your technology. More of it wins conflicts, and leaves you fewer Twists.",
    Step.PROFESSIONS: "Pick how expert you are, and then name your lines of work.",
    Step.ORIGINS: "What your Civilization gives you, and perhaps a Society or an unusual mind.",
}
_ROOM = 450


def _numbered(build: Build, step: Step) -> str:
    return TITLES[step] if build.character_id else f"{model.REQUIRED.index(step) + 1}. {TITLES[step]}"


def _parts(build: Build) -> list[str]:
    """The sheet so far."""
    sheet = build.sheet

    def rated(ratings: tuple[Rating, ...]) -> list[str]:
        return [f"{esc(rating.name)}\xa0{rating.score}" for rating in ratings if rating.name]

    parts = {
        Step.CORE_VALUES: rated(sheet.core_values),
        Step.THEMES: [esc(theme) for theme in sheet.themes],
        Step.CAPABILITIES: rated(sheet.capabilities),
        Step.PROFESSIONS: [*cards.training(sheet), *rated(sheet.professions)],
        Step.ORIGINS: [esc(sheet.society), esc(sheet.neuroform), *cards.benefits(sheet)],
    }
    lines = [small(esc(sheet.civilization))]
    for step, entries in parts.items():
        # Core Values are named in the first step, and rated in their own.
        if any(entries) and (step not in build.to_do or (step is Step.CORE_VALUES and sheet.name)):
            shown, *more = text.pages(text.lines(entries), _ROOM)
            lines.append(f"**{TITLES[step]}**\n{dots(*shown, '…' * bool(more))}")
    return lines


def _options(options: list[model.Option] | tuple[model.Option, ...]) -> list[Option]:
    return [Option(option.value, option.label, option.meaning) for option in options]


def _controls(view: BuildView) -> Controls:
    build = view.build
    ref, next_step = build.character_id or "", next(iter(build.to_do), None)

    def opens(step: Step | str) -> CustomId:
        return CustomId(CharacterAction.STEP, ref, detail=step)

    def button(step: Step) -> Button:
        return Button(_numbered(build, step), opens(step), Style.MAIN if step is next_step else Style.PLAIN)

    last = []
    started = build.sheet != build.base if ref else build != Build()
    if started and not build.to_do and not view.trouble:
        last.append(Button("Save" if ref else "Finish", CustomId(CharacterAction.FINISH, ref), Style.MAIN))
        last += [Button("Offer as ready-made", CustomId(CharacterAction.OFFER))] * (view.for_gm and not ref)
    if started:
        last.append(Button("Discard", CustomId(CharacterAction.DISCARD, ref, detail="ask" * (not ref))))
    elif not ref:
        last.append(Button("Pick a ready-made instead", CustomId(CharacterAction.PICK)))
        if view.active:
            last.append(Button(f"Change {view.active.name}", CustomId(CharacterAction.BUILD, view.active.id)))
    others = Menu("Change one rating, or add", opens(""), _options(steps.other_options(build)))
    return [
        *([others] if ref else []),
        [button(Step.NAME), button(Step.CORE_VALUES)],
        Menu(
            f"{_numbered(build, Step.THEMES)}: pick three",
            opens(Step.THEMES),
            _options(steps.theme_options()),
            exactly=THEME_COUNT,
        ),
        [button(Step.CAPABILITIES)],
        Menu(
            _numbered(build, Step.PROFESSIONS),
            opens(Step.PROFESSIONS),
            _options(steps.expertise_options(build.sheet)),
        ),
        [button(Step.ORIGINS)],
        *([] if ref or build.to_do else [others]),
        last,
    ]


def panel(view: BuildView) -> Card:
    build, sheet = view.build, view.build.sheet
    if view.trouble:
        status = errors.cause(view.trouble).text[0].replace("🚫", "⚠️")
    elif build.to_do:
        status = f"👉 **Next: {_numbered(build, build.to_do[0])}.** {_ADVICE[build.to_do[0]]}"
    elif not build.character_id:
        status = "👉 **Finish** shows the table your character. Or take any step again."
    else:
        status = "👉 **Save** shows the table what changed." if sheet != build.base else "👉 Pick what to change."
    lines = text.lines(
        f"### 🛠️ {esc(sheet.name) or 'A new character'}",
        f"Six short steps, in any order. Your draft is private, and is kept for {drafts.DAYS_KEPT} days."
        * (build == Build()),
        _parts(build),
        small(f"Notes: {esc(sheet.notes, 80)}") if sheet.notes else "",
        dots(
            f"Tech **{sheet.tech}**",
            f"**{starting_twists(sheet)}** Twists a session",
            f"Reserve **{sheet.most_reserve}**",
        ),
        small("Twists bend the story, and each point of Tech costs one. Reserve escalates conflicts."),
        text.fit(cards.remark_lines(tuple(view.remarks)), 400),
        status,
    )
    return Card(lines, Tone.STORY, _controls(view), private=True, picture=sheet.portrait)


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
        _options(question.options),
        chosen,
        question.hint,
        question.required,
        question.several,
    )


def _character(custom_id: CustomId) -> str | None:
    return value_of(custom_id.ref) if custom_id.ref else None


def _step(click: Click) -> tuple[Step, str]:
    """A form's id has both the step and the choice that opened it. A menu's has the step at most."""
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
