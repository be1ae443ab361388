"""What was written against a release keeps working. `released.txt` may gain lines, and never lose one."""

from pathlib import Path

import pytest
from discord import app_commands

from bot.cogs.characters import CharacterAction
from bot.cogs.conflicts import ConflictAction
from bot.cogs.shared import SharedAction
from bot.cogs.shared.event_text import event_text
from bot.ui.custom_ids import CustomId, actions
from engine.records.actions import ROW_KINDS, Action
from engine.records.base import field_names
from engine.records.events import EVENTS

pytestmark = pytest.mark.one_database


def interface(tree):
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command):
            yield f"/{command.qualified_name}"
            for option in command.parameters:
                choices = [str(choice.value) for choice in option.choices]
                head = f"/{command.qualified_name} {option.display_name}: {option.type.name}"
                yield from (f"{head} = {choice}" for choice in choices) if choices else [head]
    yield from (f"button {action}" for action in actions())
    for kind in (*ROW_KINDS, Action, *EVENTS.values()):
        yield from (f"record {kind.__name__}.{name}" for name in field_names(kind))


async def test_commands_buttons_and_records_are_as_released(server):
    released = Path(__file__).with_name("released.txt").read_text("utf-8").splitlines()
    assert set(interface(server.env.bot.tree)) == set(released)


def test_a_buttons_id_reads_as_it_did_when_it_was_posted():
    assert CustomId.read("undo:0123456789ab") == CustomId(SharedAction.UNDO, "0123456789ab")
    assert CustomId.read("pc.new:42::7:A: B") == CustomId(CharacterAction.NEW, "42", "", "A: B", home="7")
    assert str(CustomId(ConflictAction.RESOLVE, "a", "b", "stakes", home="7")) == "c.resolve:a:b:7:stakes"


def test_every_event_has_a_telling():
    assert set(EVENTS.values()) <= set(event_text.registry)


async def test_the_commands_are_within_discords_limits(server):
    tree = server.env.bot.tree
    for command in tree.walk_commands():
        options = getattr(command, "parameters", [])
        assert len(options) <= 25
        for one in [command, *options]:
            assert 1 <= len(one.description) <= 100
            assert not one.description.endswith("…"), f"{one.name} has no description, or one that was cut short"
