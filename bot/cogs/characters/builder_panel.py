"""The builder's private panel: the sheet so far, what to do next, and a control for each step."""

from collections.abc import Iterable

from bot.cogs.characters import CharacterAction, cards
from bot.runtime import errors
from bot.ui import (
    Button,
    Card,
    Controls,
    CustomId,
    Menu,
    Option,
    Style,
    Tone,
    esc,
    small,
    text,
)
from engine.play.characters.builder import build as model
from engine.play.characters.builder import drafts, professions, steps, themes
from engine.play.characters.builder.build import Build, Step
from engine.play.characters.builder.drafts import BuildView
from engine.rules import Rating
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
    Step.NAME: "Who are you, and what do you care about?",
    Step.CORE_VALUES: "How far would you go for each?",
    Step.THEMES: "Pick three. You spend Twists through them to bend the story.",
    Step.CAPABILITIES: "More technology wins conflicts, and leaves you fewer Twists.",
    Step.PROFESSIONS: "What is your line of work?",
    Step.ORIGINS: "What does your Civilization give you?",
}
_ROOM = 450


def _numbered(build: Build, step: Step) -> str:
    return TITLES[step] if build.character_id else f"{model.REQUIRED.index(step) + 1}. {TITLES[step]}"


def _sheet_so_far(build: Build) -> list[str]:
    sheet = build.sheet

    def rated(title: str, ratings: tuple[Rating, ...]) -> list[str]:
        return [cards.rating_lines(title, tuple(rating for rating in ratings if rating.name), _ROOM)]

    parts = {
        Step.CORE_VALUES: rated("Core Values", sheet.core_values),
        Step.THEMES: cards.section("Themes", [esc(theme) for theme in sheet.themes], _ROOM),
        Step.CAPABILITIES: rated("Capabilities", sheet.capabilities),
        Step.PROFESSIONS: [*rated("Professions", sheet.professions), *cards.training(sheet)],
        Step.ORIGINS: cards.section(
            "Origins", [esc(sheet.society), esc(sheet.neuroform), *cards.benefits(sheet)], _ROOM
        ),
    }
    # Core Values are named in the first step, so they show before their own step has rated them.
    shown = [step for step in parts if step not in build.to_do or (step is Step.CORE_VALUES and sheet.name)]
    return text.lines(
        small(esc(sheet.civilization)),
        cards.price(sheet) if Step.CAPABILITIES in shown else "",
        *(parts[step] for step in shown),
        small(f"Notes: {esc(sheet.notes, 80)}") if sheet.notes else "",
    )


def options(offered: Iterable[model.Option]) -> list[Option]:
    return [Option(option.value, option.label, option.meaning) for option in offered]


def _last_row(view: BuildView) -> list[Button]:
    """The buttons that save or discard the draft or, before it is begun, lead elsewhere."""
    build = view.build
    ready = not build.to_do and not view.trouble
    if ref := build.character_id:
        save = [Button("Save", CustomId(CharacterAction.FINISH, ref), Style.MAIN)] if ready else []
        return [*save, Button("Discard", CustomId(CharacterAction.DISCARD, ref))] if build.sheet != build.base else []
    buttons = []
    if build == Build():
        buttons.append(Button("Pick a ready-made instead", CustomId(CharacterAction.PICK)))
        if view.active:
            buttons.append(Button(f"Change {view.active.name}", CustomId(CharacterAction.BUILD, view.active.id)))
        return buttons
    if ready:
        buttons.append(Button("Finish", CustomId(CharacterAction.FINISH), Style.MAIN))
    if ready and view.for_gm:
        buttons.append(Button("Offer as ready-made", CustomId(CharacterAction.OFFER)))
    return [*buttons, Button("Discard", CustomId(CharacterAction.DISCARD, detail="ask"))]


def _controls(view: BuildView) -> Controls:
    build = view.build
    ref = build.character_id or ""
    next_step = next(iter(build.to_do), None)

    def opens(step: Step | str) -> CustomId:
        return CustomId(CharacterAction.STEP, ref, detail=step)

    def button(step: Step) -> Button:
        return Button(_numbered(build, step), opens(step), Style.MAIN if step is next_step else Style.PLAIN)

    others = Menu("Change one rating, or add", opens(""), options(steps.other_options(build)))
    return [
        *([others] if ref else []),
        [button(Step.NAME), button(Step.CORE_VALUES)],
        Menu(
            f"{_numbered(build, Step.THEMES)}: pick three",
            opens(Step.THEMES),
            options(themes.theme_options()),
            exactly=THEME_COUNT,
        ),
        [button(Step.CAPABILITIES)],
        Menu(
            _numbered(build, Step.PROFESSIONS),
            opens(Step.PROFESSIONS),
            options(professions.expertise_options(build.sheet)),
        ),
        [button(Step.ORIGINS)],
        *([] if ref or build.to_do else [others]),
        _last_row(view),
    ]


def _what_next(view: BuildView) -> list[str]:
    build = view.build
    if view.trouble:
        return [errors.cause(view.trouble).text[0].replace("🚫", "⚠️")]
    if build.to_do:
        return [f"👉 **Next: {_numbered(build, build.to_do[0])}**", _ADVICE[build.to_do[0]]]
    if not build.character_id:
        return ["👉 **Finish** tells the table."]
    return ["👉 **Save** tells the table." if build.sheet != build.base else "👉 Pick what to change."]


def panel(view: BuildView) -> Card:
    build = view.build
    warnings = [*(f"⚠️ This loses {esc(benefit, 150)}." for benefit in build.lost), *cards.remark_lines(view.remarks)]
    lines = text.lines(
        f"### 🛠️ {esc(build.sheet.name) or 'A new character'}",
        small(f"Your draft is private, and is kept for {drafts.DAYS_KEPT} days.") if build == Build() else "",
        _sheet_so_far(build),
        text.fit(warnings, _ROOM),
        _what_next(view),
    )
    return Card(lines, Tone.STORY, _controls(view), private=True, picture=build.sheet.portrait)
