"""Someone who is away keeps their Twists, and nothing waits for them unbeknown to the GM."""

import pytest

from tests.notices.phones import OVER, told
from tests.support.moves import spend

one_database = pytest.mark.one_database


async def test_someone_away_is_marked_left_out_of_the_party_and_not_pinged(table):
    board, before = await table.gm("status"), len(told(table))
    assert "bob is away" in await table.bob.click(await table.bob("twists"), "Away")
    assert "Bo Reyes (bob, away)" in board
    assert "Bo Reyes" not in await table.gm("conflict", against="party", character="Mob 2 1 2")
    await table.gm.does("gm twists", character="Bo", amount=-1)
    assert told(table)[before:] == ["@alice, Ada Voss needs an approach against Mob."]
    assert await table.bob.twists() == 8


@one_database
async def test_the_gm_is_told_when_the_game_waits_for_someone_away_and_they_are_asked_once_back(table):
    await table.gm.does("gm cutscene", character="Bo", hazard="Vacuum")
    who = await table.gm.click(await table.gm.more(), "Who is away")
    assert "bob is here" in who
    await table.gm.choose(who, "Say that", "bob is away")
    assert ("bob is away" in who, "alice is here" in who) == (True, True)
    assert told(table)[-2:] == [OVER, "@gina, bob is away: Bo Reyes is in peril: Vacuum."]
    assert "Save" in (await table.gm("twists")).labels
    await table.gm.choose(who, "Say that", "bob is back")
    assert told(table)[-2:] == [OVER, "@bob, Bo Reyes is in peril: Vacuum."]


async def test_acting_brings_them_back_and_looking_does_not(table):
    await table.alice.click(await table.alice("twists"), "Away")
    assert "Back" in (await table.alice("twists")).labels
    await table.alice.does("note", text="I suspect Bo", private=True)
    assert "away" in await table.gm("status")
    await spend(table.alice)
    assert "away" not in await table.gm("status")
    await table.alice.does("undo")
    assert "away" not in await table.gm("status")


async def test_a_conflicts_card_sees_that_acting_has_brought_them_back(table):
    await table.alice.click(await table.alice("twists"), "Away")
    card = await table.gm("conflict", against="Ada", character="Mob 2 1 2")
    assert "from the GM" in card
    await table.alice.does("note", text="Back again")
    assert "from the GM" not in card


@one_database
async def test_going_away_can_be_undone_and_is_not_done_twice(table):
    me = await table.alice("twists")
    away = me.button("Away")
    await table.alice.click(me, "Away")
    assert "away already" in await table.alice.click_old(away)
    await table.alice.does("undo")
    assert "Away" in me.labels


@one_database
async def test_a_gm_who_is_away_is_marked_on_the_board(table):
    board = await table.alice("status")
    assert "Twists" not in await table.gm.click(await table.gm("twists"), "Away")
    assert "gina (GM) is away" in board
    await table.gm.does("scene")
    assert "away" not in board


@one_database
async def test_someone_whom_the_gm_brings_back_is_told(table):
    await table.bob.click(await table.bob("twists"), "Away")
    await table.gm.choose(await table.gm.click(await table.gm.more(), "Who is away"), "Say that", "bob is back")
    assert told(table)[-1] == "@bob, gina marked you as back."
