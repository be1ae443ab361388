"""The list of open Effects, one Effect's own card, and their forms."""

from dataclasses import replace

from bot.cogs.effects import EffectAction
from bot.cogs.shared import display
from bot.ui import Button, Card, CustomId, Form, Menu, Option, TextField, cut, esc, small, text
from engine.play import limits
from engine.play.effects.pages import PAGE, EffectList
from engine.play.shared.open_effects import EffectView
from engine.records.rows import Origin

# **Clear all** carries this much of the id of each Effect that its list showed.
ID_START = 5


def fill_in(found: EffectView) -> Form:
    details = TextField("details", "The details", limits.DESCRIPTION, str(found.effect.details or ""), long=True)
    return Form("Fill in", CustomId(EffectAction.FILL_IN, found.effect.id), [display.effect(found.note), details])


def reword(found: EffectView) -> Form:
    words = TextField("description", "What it is", limits.DESCRIPTION, str(found.effect.description or ""), long=True)
    return Form("Reword", CustomId(EffectAction.REWORD, found.effect.id), [display.effect(found.note), words])


def _origin(view: EffectView, now: int | None) -> str:
    effect = view.effect
    through = f", via {esc(effect.through, 100)}" if effect.through else ""
    opponent = f" with {esc(effect.source, 60)}" if effect.description else ""
    origin = {
        Origin.THEME: f"Theme of {esc(effect.source, 60)}{through}",
        Origin.TAKEN: "Taken willingly",
        Origin.BAD_LUCK: "Bad Luck, accepted",
        Origin.CONFLICT: f"Conflict{opponent}{through}",
        Origin.CUTSCENE: "A cutscene",
        Origin.GM: "From the GM",
    }[effect.origin]
    when = f"session {effect.session}" if effect.session and effect.session != now else ""
    return small(origin, when, "hidden NPC" if view.hidden else "")


def _entry(view: EffectView, now: int | None) -> str:
    return "\n".join(text.lines(display.effect(view.note), text.quote(view.effect.details), _origin(view, now)))


def _option(view: EffectView) -> Option:
    label = f"{cut(view.note.on or 'The world', 60)}: {display.effect_name(view.note.level, view.note.kind)}"
    return Option(view.effect.id, label, display.effect_words(view.note))


def listing(found: EffectList) -> Card:
    """Long entries make a shorter page."""
    entries = text.pages([_entry(view, found.session) for view in found.effects], text.ROOM - 100)[0]
    shown, start, end = found.effects[: len(entries)], found.start, found.start + len(entries)
    whole, page = len(shown) == found.total, CustomId(EffectAction.PAGE, found.of or "", detail=str(start))
    lines = text.lines(
        "### Open Effects", entries or "None.", "" if whole else small(f"{start + 1}–{end} of {found.total:,}")
    )
    options = [_option(view) for view in shown if view.may_clear]
    menus = [Menu("Clear Effects", CustomId(EffectAction.CLEAR), options, several=True)] if options else []
    turns = (("Previous", max(0, start - PAGE), start > 0), ("Next", end, end < found.total))
    buttons = [Button(label, replace(page, detail=str(to))) for label, to, possible in turns if possible]
    if found.for_gm and options:
        menus.append(Menu("Heal, worsen or reword…", CustomId(EffectAction.OPEN), options))
        if found.of:
            ids = "".join(view.effect.id[:ID_START] for view in shown)
            buttons.append(
                Button(
                    "Clear all" if whole else "Clear this page", CustomId(EffectAction.CLEAR_ALL, found.of, detail=ids)
                )
            )
    return Card(lines, controls=[*menus, buttons], private=True, again=page)


def single(found: EffectView) -> Card:
    """A step's button names the level that it leads to, so a second press goes no further."""
    effect = found.effect
    levels = {"Step down": effect.level.stepped(-1), "Step up": effect.level.stepped(1)}
    steps = [
        Button(label, CustomId(EffectAction.STEP, effect.id, detail=to))
        for label, to in levels.items()
        if to and to is not effect.level
    ]
    rest = [
        Button("Reword", CustomId(EffectAction.REWORD, effect.id)),
        Button("Clear", CustomId(EffectAction.CLEAR, effect.id)),
    ]
    whole = (
        [Button("Clear all of that conflict's", CustomId(EffectAction.CLEAR_CONFLICT, effect.conflict_id))]
        if effect.conflict_id
        else []
    )
    return Card(
        [_entry(found, None)],
        controls=[[*steps, *rest], whole],
        private=True,
        again=CustomId(EffectAction.OPEN, who=effect.id),
    )
