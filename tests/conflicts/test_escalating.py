"""What escalating costs is shown first, and it asks where it would gain nothing."""

import pytest

from tests.conflicts.fights import BOS, duel
from tests.notices.phones import told

pytestmark = pytest.mark.one_database
PRICE = "Escalate: 1 Reserve"


async def test_the_card_gives_the_price_and_one_press_pays_it(table):
    card = await duel(table)
    assert PRICE in card
    await table.alice.click(card, "Escalate")
    assert ("Ada Voss escalated" in card, PRICE in card) == (True, False)


async def test_a_player_who_cannot_escalate_is_given_no_price(table):
    picks = {"core_value": "Wit", "profession": "Soldier", "capability": "Biotech"}
    assert PRICE not in await table.bob.does("conflict", against="Guard 3 2 4", **picks)


async def test_it_asks_first_where_the_opponent_suffers_the_worst_already(table):
    card = await duel(table, "Drone 3 2 3")
    question = await table.alice.click(card, "Escalate")
    assert "no opponent would suffer more. Only the side that escalates would." in question
    assert "Reserve 2 of 2" in await table.alice("twists")
    await table.alice.click(question, "Escalate anyway")
    assert "Ada Voss escalated" in card
    assert "Reserve 1 of 2" in await table.alice("twists")
    assert told(table)[-1] == "@gina, Ada Voss escalates. Drone would still suffer Critical."


async def test_it_asks_first_where_an_advantage_is_taken_instead(table):
    card = await duel(table)
    await table.alice.fill(card, "Declare", intent="Advantage")
    assert "no opponent would suffer more" in await table.alice.click(card, "Escalate")


async def test_the_gm_is_asked_too_after_choosing_who_escalates(table):
    card = await table.bob.does("conflict", against="Ogre 5 5 5, Troll 5 5 5", **BOS)
    question = await table.gm.choose(await table.gm.click(card, "Escalate"), "", "Ogre")
    await table.gm.click(question, "Escalate anyway")
    assert "Ogre escalated" in card
