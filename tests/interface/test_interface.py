"""The commands, buttons and records that the bot offers, taken as a whole."""

from pathlib import Path

import pytest

from bot import cogs
from bot.cogs.characters import CharacterAction
from bot.cogs.conflicts import ConflictAction
from bot.cogs.shared import SharedAction
from bot.cogs.shared.event_text import event_text
from bot.ui.custom_ids import CustomId
from engine.records.events import EVENTS
from tests.releases.interface import interface

RELEASES = Path(__file__).parents[1] / "releases"
pytestmark = pytest.mark.one_database


@pytest.mark.parametrize("pinned", sorted(RELEASES.glob("*/interface.txt")), ids=lambda path: path.parent.name)
async def test_every_released_command_button_and_record_is_still_there(server, pinned):
    assert set(pinned.read_text("utf-8").splitlines()) - set(interface(server.env.bot.tree)) == set()


def test_a_buttons_id_reads_as_it_did_when_it_was_posted():
    assert CustomId.read("undo:0123456789ab") == CustomId(SharedAction.UNDO, "0123456789ab")
    assert CustomId.read("pc.new:42::7:A: B") == CustomId(CharacterAction.NEW, "42", "", "A: B", home="7")
    assert str(CustomId(ConflictAction.RESOLVE, "a", "b", "stakes", home="7")) == "c.resolve:a:b:7:stakes"


def test_every_event_has_a_telling():
    cogs.load()
    untold = [event for event in EVENTS.values() if event_text.dispatch(event) is event_text.dispatch(object)]
    assert not untold, "register its wording with `event_text`"


async def test_the_commands_are_within_discords_limits(server):
    tree = server.env.bot.tree
    for command in tree.walk_commands():
        options = getattr(command, "parameters", [])
        assert len(options) <= 25
        for one in [command, *options]:
            assert 1 <= len(one.description) <= 100
            assert not one.description.endswith("…"), f"{one.name} has no description, or one that was cut short"
