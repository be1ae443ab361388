"""The builder's use cases. Until it is finished, a build is a draft that only its author sees."""

from dataclasses import dataclass, replace

from engine.play.characters import benefits, saving
from engine.play.characters.builder import steps
from engine.play.characters.builder.build import Answers, Build, Question, Step
from engine.play.characters.saving import SheetSaved
from engine.play.characters.sheets import editable, save_change
from engine.play.runner import action, query
from engine.play.shared.roster import require_unchanged, version_of
from engine.play.shared.table import Table
from engine.records.base import adapter, field_names
from engine.records.rows import Character
from engine.rules import Refusal, Sheet
from engine.rules.refusals import NotNow
from engine.store import drafts

DAYS_KEPT = drafts.KEPT_FOR.days


@dataclass(frozen=True)
class BuildView:
    """What the panel shows. `trouble` stops the draft being saved. `active` is the character that the caller plays."""

    build: Build
    trouble: Refusal | None
    remarks: list[str]
    for_gm: bool
    active: Character | None


def _subject(table: Table, character: str | None) -> Character | None:
    return editable(table, character) if character else None


def _place(table: Table, subject: Character | None) -> tuple[int, str]:
    return table.caller.person.user_id, f"build/{table.ledger.game_id}/{subject.id if subject else ''}"


def _load(table: Table, subject: Character | None) -> Build:
    if text := drafts.get(table.ledger.connection, *_place(table, subject), table.caller.at):
        build = adapter(Build).validate_json(text)
        return _caught_up(build, build.base, subject.sheet) if subject and build.base else build
    return Build(subject.sheet, (), subject.id, subject.sheet) if subject else Build()


def _caught_up(build: Build, base: Sheet, now: Sheet) -> Build:
    """The draft, with the changes that others have made to the sheet since it began.

    Where both changed one part, the draft keeps its own. Its `base` then differs from `now`, so saving asks first.
    """
    mine = [
        part
        for part in field_names(Sheet)
        if getattr(build.sheet, part) not in (getattr(base, part), getattr(now, part))
    ]
    return replace(
        build,
        sheet=replace(now, **{part: getattr(build.sheet, part) for part in mine}),
        base=replace(now, **{part: getattr(base, part) for part in mine}),
    )


def _view(table: Table, subject: Character | None, build: Build) -> BuildView:
    trouble = None
    said = []
    try:
        same = saving.namesake(table, build.sheet, table.player(subject) if subject else table.me, but=subject)
        if same and not same.retired:
            raise NotNow("You already have a character called {}. Choose another name.", same.name)
        if not build.to_do:
            saving.require_sound(build.sheet)
            said = saving.remarks_on(table, build.sheet, subject)
    except Refusal as refusal:
        trouble = refusal
    if subject:
        # The sheet itself says what saving would lose, whichever steps led here.
        build = replace(build, lost=tuple(benefits.lost(subject.sheet, build.sheet)))
    return BuildView(build=build, trouble=trouble, remarks=said, for_gm=table.is_gm, active=table.active)


def has_draft(table: Table) -> bool:
    """Whether the caller has begun to build a new character in this game, and not finished."""
    return _load(table, None) != Build()


@query
def show(table: Table, character: str | None = None) -> BuildView:
    """The draft of a new character or, given one, of a change to it."""
    subject = _subject(table, character)
    return _view(table, subject, _load(table, subject))


@query
def ask(table: Table, character: str | None, step: Step, choice: str) -> list[Question]:
    return steps.questions(_load(table, _subject(table, character)), step, choice)


@action
def take(table: Table, character: str | None, step: Step, choice: str, answers: Answers) -> BuildView:
    subject = _subject(table, character)
    build = steps.take(_load(table, subject), step, choice, answers)
    text = adapter(Build).dump_json(build).decode()
    drafts.put(table.ledger.connection, *_place(table, subject), text, table.caller.at)
    return _view(table, subject, build)


@action
def discard(table: Table, character: str | None) -> BuildView:
    subject = _subject(table, character)
    drafts.remove(table.ledger.connection, *_place(table, subject))
    return _view(table, subject, _load(table, subject))


@action
def finish(table: Table, character: str | None, *, offered: bool = False, seen: str = "") -> SheetSaved:
    """`seen` is a newer version of the sheet, which the builder has agreed to save over."""
    if offered:
        table.require_gm("prepare a ready-made character")
    subject = _subject(table, character)
    build = _load(table, subject)
    if build.to_do:
        raise NotNow("There is no finished draft to save. `/character build` shows what is left to do.")
    saving.require_sound(build.sheet)
    drafts.remove(table.ledger.connection, *_place(table, subject))
    if subject and build.base:
        require_unchanged(table, subject, seen or version_of(build.base))
        return save_change(table, subject, build.sheet)
    return saving.create(table, table.sit(table.caller.person), build.sheet, offered=offered)
