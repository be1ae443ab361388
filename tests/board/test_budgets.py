"""The board and **Me** as a phone shows them."""

import pytest

from tests.support.sheets import sheet

pytestmark = pytest.mark.one_database
# What a phone 844 px tall shows of a channel, above its message box and below its header.
SCREEN = 690


async def height_of_the_waits(phone, me):
    """From their heading to the end of the message."""
    message = await phone.show(me)
    whole, heading = await message.bounding_box(), await message.get_by_text("Waiting for you").bounding_box()
    return whole["y"] + whole["height"] - heading["y"]


async def test_the_board_of_four_players_with_18_effects_and_a_wait_fits_18_rows(table, phone):
    for player, name in (("priya", "Ines Calloway"), ("tom", "Juniper Vale")):
        await table.player(player, sheet(name))
    await table.gm.does("scene", title="The raid on Dock Nine")
    for whom in (*["party"] * 4, "Ada, Bo"):
        await table.gm.does("gm effect", character=whom, level="minor", kind="complication", description="Bruised")
    await table.gm.does("gm bad-luck", character="Ines", level="minor", description="Rain")
    board = await table.gm("status")
    assert "18 open Effects" in board
    assert await phone.rows(board) <= 18


async def test_what_waits_is_in_view_at_the_end_of_a_tall_page(table, phone):
    for _ in range(4):
        await table.gm.does("gm effect", character="Ada", level="minor", kind="complication", description="A bad knee")
    await table.gm.does("gm cutscene", character="Ada", hazard="The airlock opens")
    await table.gm.does("gm bad-luck", character="Ada", level="minor", description="Her old captain is in the crowd")
    await table.gm.does("conflict", against="Ada", character="Dock Wardens 3 2 4")
    me = await table.alice("twists")
    assert await height_of_the_waits(phone, me) <= SCREEN
    await table.alice.click(me, "Decline")
    assert await height_of_the_waits(phone, me) <= SCREEN


async def test_the_buttons_of_me_and_more_take_few_rows(table, phone):
    assert await phone.button_rows(await table.alice("twists")) == 3
    assert await phone.button_rows(await table.alice.more()) == 5
    assert await phone.button_rows(await table.gm.more()) == 7
