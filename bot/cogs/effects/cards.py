"""The list of open Effects, and the form that fills one in."""

from bot.cogs.effects import EffectAction
from bot.cogs.shared import display
from bot.ui import Button, Card, CustomId, Form, Menu, Option, TextField, cut, esc, small, text
from bot.ui.cards import page_buttons
from engine.play import limits
from engine.play.effects import EffectList
from engine.play.shared.open_effects import EffectView
from engine.records.rows import Origin


def fill_in(found: EffectView) -> Form:
    details = TextField("details", "The details", limits.DESCRIPTION, str(found.effect.details or ""), long=True)
    return Form("Fill in", CustomId(EffectAction.FILL_IN, found.effect.id), [display.effect(found.note), details])


_EFFECTS_A_PAGE = 25


def _origin(view: EffectView, now: int | None) -> str:
    effect = view.effect
    through = f", via {esc(effect.through, 100)}" if effect.through else ""
    origin = {
        Origin.THEME: f"Theme of {esc(effect.source, 60)}{through}",
        Origin.TAKEN: "Taken willingly",
        Origin.BAD_LUCK: "Bad Luck, accepted",
        Origin.CONFLICT: f"Conflict with {esc(effect.source, 60)}{through}",
        Origin.CUTSCENE: "A cutscene",
        Origin.GM: "From the GM",
    }[effect.origin]
    when = f"session {effect.session}" if effect.session and effect.session != now else ""
    return small(origin, when, "hidden NPC" if view.hidden else "")


def _entry(view: EffectView, now: int | None) -> str:
    return "\n".join(text.lines(display.effect(view.note), text.quote(view.effect.details), _origin(view, now)))


def _option(view: EffectView) -> Option:
    label = f"{cut(view.note.on or 'The world', 60)}: {display.effect_name(view.note.level, view.note.kind)}"
    return Option(view.effect.id, label, str(view.note.description or ""))


def listing(found: EffectList, page: int = 0) -> Card:
    entries = [_entry(view, found.session) for view in found.effects]
    # A page ends when its text is full, or the menu beside it is.
    sizes = [
        len(part[at : at + _EFFECTS_A_PAGE])
        for part in text.pages(entries, text.ROOM - 100)
        for at in range(0, len(part), _EFFECTS_A_PAGE)
    ] or [0]
    page = min(page, len(sizes) - 1)
    shown = slice(sum(sizes[:page]), sum(sizes[: page + 1]))
    options = [_option(view) for view in found.effects[shown] if view.may_clear]
    lines = text.lines(
        "### Open Effects",
        entries[shown] or "None.",
        small(f"Page {page + 1} of {len(sizes)}") if len(sizes) > 1 else "",
    )
    everything = (
        [Button("Clear all", CustomId(EffectAction.CLEAR_ALL, found.of))]
        if found.of and found.for_gm and options
        else []
    )
    menu = [Menu("Clear Effects", CustomId(EffectAction.CLEAR), options, several=True)] if options else []
    return Card(
        lines,
        controls=[*menu, [*page_buttons(CustomId(EffectAction.PAGE, found.of or ""), page, len(sizes)), *everything]],
        private=True,
        again=CustomId(EffectAction.PAGE, found.of or "", detail=str(page)),
    )
