"""The buttons, menus and forms that give, reveal, change and clear Effects."""

from textwrap import wrap
from typing import Any

from bot.cogs.effects import EffectAction, cards, forms
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import Answers, here
from engine.play import effects
from engine.play.shared.naming import value_of
from engine.rules import Kind, Level


def _add(click: Click, form: Answers) -> Route[Any]:
    use_case = effects.add(
        character="; ".join(form.several("character")),
        level=Level(form["level"]),
        kind=Kind(form["kind"]),
        description=form["description"],
        secret=form["audience"] == forms.SECRET,
    )
    return use_case, cards.receipt


def _page(click: Click) -> Route[Any]:
    character = value_of(click.ref) if click.ref else None
    return effects.listing(character, click.page), lambda found: here(cards.listing(found))


def _clear(click: Click) -> Route[Any]:
    return effects.clear([click.ref] if click.ref else click.chosen), cards.receipt


def _clear_all(click: Click) -> Route[Any]:
    """The first release's buttons list no ids, and so clear every Effect on the character."""
    return effects.clear_all(value_of(click.ref), wrap(click.detail, cards.ID_START) or [""]), cards.receipt


on_click(EffectAction.ADD, lambda click: (effects.to_add(), forms.add))
on_submit(EffectAction.ADD, _add)
on_click(EffectAction.REVEAL, lambda click: (effects.reveal(click.ref), cards.receipt))
on_click(EffectAction.REVEAL_GIVEN, lambda click: (effects.reveal_given(click.ref), cards.receipt))

on_click(EffectAction.PAGE, _page)
on_click(EffectAction.OPEN, lambda click: (effects.to_change(click.who), cards.single))
on_click(EffectAction.STEP, lambda click: (effects.step(click.ref, Level(click.detail)), cards.receipt))
on_click(EffectAction.REWORD, lambda click: (effects.to_change(click.ref), forms.reword))
on_submit(EffectAction.REWORD, lambda click, form: (effects.reword(click.ref, form["description"]), cards.receipt))
on_click(EffectAction.FILL_IN, lambda click: (effects.to_fill_in(click.ref), forms.fill_in))
on_submit(EffectAction.FILL_IN, lambda click, form: (effects.fill_in(click.ref, form["details"]), cards.receipt))

on_click(EffectAction.CLEAR, _clear)
on_click(EffectAction.CLEAR_ALL, _clear_all)
on_click(EffectAction.CLEAR_CONFLICT, lambda click: (effects.clear_conflict(click.ref), cards.receipt))
on_click(EffectAction.CLEAR_MINORS, lambda click: (effects.clear_minors(click.ref), cards.receipt))
