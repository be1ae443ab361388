import pytest

from tests.support.moves import spend
from tests.support.sheets import ADA, npc, sheet

pytestmark = pytest.mark.one_database


def board_of(table):
    return next(seen for seen in table.posted() if "Me" in seen.labels)


async def test_the_sessions_card_is_a_live_board(table):
    board = board_of(table)
    for player, name in (("carol", "Cy"), ("dan", "Di")):
        await table.player(player, sheet(name))
    await table.gm.imports(npc("Shade", more="Hidden: yes"), "npc")
    for name in [*["Ada", "Bo", "Cy"] * 6, "Shade"]:
        await table.gm.does("gm effect", character=name, level="minor", kind="complication", description="Bruised")
    await table.gm.does("scene", title="The vault")
    await spend(table.alice, "trivial")
    await table.alice.does("reserve", reason="A push")
    await table.alice.does("conflict", against="Bo")
    await table.gm.does("gm bad-luck", character="Cy", level="minor", description="Rain")
    peril = await table.gm.does("gm cutscene", character="Di", hazard="Flood")
    assert "Scene 2: The vault" in board
    assert "Ada Voss (alice)\n●●●●●●●●○○ 8/10 Twists\nReserve 1 of 2, free Effect used\nBo Reyes (bob)" in board
    assert "9/10 Twists\nReserve 1 of 1, free Effect ready" in board
    assert "Waiting for Di to escape peril" in board
    assert "18 open Effects, 1 open conflict" in board
    assert (board.links[0], len(board.links)) == (peril.message.id, 3)
    assert board.labels == ["Theme", "Complication", "Immunity", "Me", "More"]


async def test_status_retires_the_channels_last_board_but_not_the_sessions(table):
    pinned, first = board_of(table), await table.bob("status")
    elsewhere = await table.bob.at(await table.thread(table.channel))("status")
    second = await table.alice("status")
    await spend(table.alice)
    assert (first.links, first.labels) == ([second.message.id], [])
    assert all("(alice)\n●●●●●○○○○○ 5/10" in seen for seen in (pinned, second, elsewhere))
    await table.gm.does("session end")
    assert ("is over" in pinned, pinned.labels, "Between sessions" in second) == (True, [], True)


async def test_a_player_plays_an_evening_from_the_board_without_a_command(table):
    board, ada = board_of(table), table.alice
    await table.gm.does("plot start", name="Exodus", price=9)
    assert (await ada.fill(board, "Theme", theme="Wonder", description="Dawn", level="Minor")).twists == 5
    assert (await table.bob.fill(board, "Complication", description="Lost", level="Trivial")).twists == 9
    assert (await table.bob.fill(board, "Immunity", hazard="Cold", through="Soldier")).twists == 4
    me = await ada.click(board, "Me")
    assert (me.private, "Dawn" in me, "Curiosity" in await ada.click(me, "Sheet")) == (True, True, True)
    for label, words in (("Effects", "Dawn"), ("Plots", "Exodus"), ("Log", "Cold")):
        seen = await ada.click(await ada.click(board, "More"), label)
        assert (seen.private, words in seen) == (True, True)
    more = await ada.click(board, "More")
    assert "Next scene" not in more.labels
    assert "1 of 2" in await ada.fill(more, "Reserve", reason="A push")
    assert "Soldier 3" in await ada.fill(more, "Read", target="Bo")
    assert (await ada.fill(more, "Pay into a Plot", theme="Wonder", core_value="Order", amount="2")).twists == 3
    assert (await ada.click(more, "Undo")).twists == 5
    assert "Approach" in (await ada.fill(more, "Conflict", against="Guard 3 2 4")).labels


async def test_the_gm_runs_a_session_from_the_board(table):
    board, gm = board_of(table), table.gm
    more = await gm.click(board, "More")
    await gm.fill(more, "Next scene", title="The docks")
    await gm.fill(more, "Gift", character=["Ada", "Bo"], amount="-2")
    assert all(part in board for part in ("The docks", "(alice)\n●●●●●●○○○○ 6/10", "(bob)\n●●●●●●●○○○ 7/10"))
    assert "whole number" in await gm.fill(more, "Gift", character=["Ada"], amount="a few")
    await table.bob.click(await gm.fill(more, "Bad Luck", character="Bo", description="Rain"), "Decline")
    await table.bob.click(await gm.fill(more, "Cutscene", character=["Bo"], hazard="Flood"), "Accept fate")
    form = await gm.choose(await gm.click(board, "Theme"), "For whom", "Ada")
    assert "gina for alice" in await gm.submit(form, description="A hunch")
    await gm.click(more, "End the session")
    assert "is over" in board
    await gm.fill(more, "Start a session", title="Again")
    assert "Session 2: Again" in board_of(table)


async def test_a_newcomer_is_shown_the_way_in(table):
    olga = table.person("olga")
    assert (await olga.click(board_of(table), "Theme")).refused
    assert "Build my own" in (await olga.click(board_of(table), "Me")).labels


async def test_a_receipt_fits_eight_rows_beside_its_characters_portrait(table, phone):
    await table.alice.imports(ADA + "Portrait: https://example.com/ada.png")
    for receipt in (
        await spend(table.gm, character="Ada"),
        await table.alice("take-complication", level="moderate", description="Lost", core_value="Freedom"),
    ):
        assert await phone.rows(receipt) <= 8
        assert "https://example.com/ada.png" in str(receipt.message.components)
    assert "example.com" not in str((await spend(table.bob, theme="Action")).message.components)


async def test_the_complication_form_says_when_the_purse_has_no_room_for_the_payout(table):
    async def form():
        return str((await table.alice.click(await table.alice("twists"), "Complication")).result.modal)

    assert "Critical (+2)" in await form()
    await table.gm.does("gm twists", character="Ada", amount=2)
    assert "Critical (+0)" in await form()
    await table.gm.does("gm twists", character="Ada", amount=-10)
    assert "lost to the cap" not in await form()


async def test_the_board_shows_a_party_of_twelve_and_says_how_many_more(table):
    board = board_of(table)
    for letter in "CDEFGHIJKL":
        await table.player(letter.lower(), sheet(f"{letter}ynthia Longname"))
    assert (board.text.count("/10"), "more" in board) == (12, False)
    await table.player("m", sheet("Mo"))
    assert (board.text.count("/10"), "…and 1 more" in board) == (12, True)
    assert "Mo (m)" in await table.bob.click(await table.bob.click(board, "More"), "Players")


async def test_no_immunity_is_left_out_unsaid(table):
    for hazard in ("Fire", "Cold", "Vacuum", "Acid", "Lies", "Rust", "Noise"):
        await table.gm.does("gm twists", character="Ada", amount=10)
        await table.alice.does("plot-immunity", hazard=hazard, through="Nanotech")
    me = await table.alice("twists")
    assert "Immune to Fire, Cold and 5 more" in board_of(table)
    assert me.text.count("Immune to") == 7


async def test_me_shows_what_must_be_answered_whole_and_with_its_price(table):
    hazard = "The whole west wall of the customs house comes down on the crowded quay below"
    await table.gm.does("gm cutscene", character="Ada", hazard=hazard, level="major")
    await table.gm.does("gm bad-luck", character="Ada", level="moderate", description=f"{hazard}, twice")
    me = await table.alice("twists")
    assert [part for part in (f"{hazard} ", "(7 Twists)", f"{hazard}, twice", "= +3") if part not in me] == []


async def test_me_tells_of_a_half_built_character(table):
    carol = table.person("carol")
    names = {"name": "Cy", "civilization": "Tao", "value0": "Hope", "value1": "Salt", "value2": "Kin"}
    await carol.fill(await carol("character build"), "1. Name", **names)
    assert "half-built character" in await carol("twists")


async def test_more_has_all_of_a_campaign_for_a_gm_with_a_character_and_a_big_party(table):
    for letter in "CDEFG":
        await table.player(letter.lower(), sheet(f"{letter}ynthia"))
    await table.gm.imports(sheet("Gus"))
    await table.gm.imports(npc("Shade", more="Hidden: yes") + "\n\n" + npc("Wisp", more="Hidden: yes"), "npc")
    await table.gm.does("conflict", against="Wisp", character="Shade")
    await table.gm.click(await table.gm("conflict", against="Guard 3 2 4", preview=True), "Keep for later")
    secret = await table.gm.call_up("Shade, Wisp")
    assert (secret.private, "Resolve" in secret.labels) == (True, True)
    assert "Call up a card" not in (await table.alice.more()).labels
    pages = {"Projects": "Projects", "Cast": "Shade", "Prepared": "Guard", "Recap": "Session 1", "Chronicle": "Tides"}
    for label, shown in (pages | {"Downtime": "Downtime"}).items():
        assert shown in await table.gm.click(await table.gm.more(), label)
    assert (await table.gm.click(await table.gm.more(), "Give an Effect")).result.modal
