"""The history's cards at a phone's width."""

import pytest

from tests.support.moves import spend

TEN_WORDS = "A maintenance drone drifts past with its hatch left open"
pytestmark = pytest.mark.one_database


async def test_the_receipts_of_notes_undos_and_scenes_fit(table, phone):
    gm, alice = table.gm, table.alice
    await spend(alice, description=TEN_WORDS)
    cards = [await alice.does("undo")]
    cards += [await alice.does("note", text=TEN_WORDS, private=private) for private in (False, True)]
    cards += [await gm.does("scene", title="The embassy", who="Ada"), await gm.does("scene", who="Bo", join="2")]
    for card in cards:
        assert await phone.rows(card) <= 8, card
