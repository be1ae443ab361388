"""Answers the form that enters or edits a sheet as text, and the button that shows one."""

from bot.cogs.characters import CharacterAction, cards
from bot.runtime import errors
from bot.runtime.routing import on_click, on_submit
from bot.ui import Button, CustomId
from engine.play import characters
from engine.play.caller import Person
from engine.play.shared.naming import value_of


def _player(custom_id: CustomId) -> Person | None:
    return Person(int(custom_id.ref), custom_id.detail) if custom_id.ref else None


on_click(
    CharacterAction.NEW,
    lambda click: (
        characters.may_enter(_player(click), bool(click.who)),
        lambda _: cards.new_character(_player(click), bool(click.who)),
    ),
)
on_submit(
    CharacterAction.NEW,
    lambda click, form: (characters.enter(form["sheet"], _player(click), bool(click.who)), cards.saved),
)
on_click(
    CharacterAction.EDIT,
    lambda click: (characters.to_edit(value_of(click.ref)), lambda view: cards.edit(view, click.detail)),
)
on_submit(
    CharacterAction.EDIT,
    lambda click, form: (characters.edit(value_of(click.ref), form["sheet"], click.detail), cards.saved),
)
on_click(CharacterAction.SHEET, lambda click: (characters.show(value_of(click.ref)), cards.show))

errors.button_for("/character pick", lambda _: Button("Pick a ready-made", CustomId(CharacterAction.PICK)))
errors.button_for("/character build", lambda _: Button("Build my own", CustomId(CharacterAction.BUILD)))
errors.button_for("/character create", lambda _: Button("Paste a sheet", CustomId(CharacterAction.NEW)))
