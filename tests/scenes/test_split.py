import pytest

from engine.records.rows import Effect, FreeEffect, Presence, Scene
from tests.support.moves import spend
from tests.support.sheets import npc, sheet


@pytest.fixture
async def split(table):
    """Ada and Cy are at the docks, and Bo at the embassy."""
    table.carol = await table.player("carol", sheet("Cy"))
    table.docks, table.embassy = [await table.thread(table.channel, name) for name in ("docks", "embassy")]
    table.opened = await table.gm.at(table.docks).does("scene", title="The docks", who="Ada, Cy")
    await table.gm.at(table.embassy).does("scene", title="The embassy", who="Bo")
    return table


def board_of(table):
    return next(seen for seen in table.posted() if "Me" in seen.labels)


async def rows(table, kind):
    return [row for row in (await table.stored()).rows if type(row) is kind]


async def minor(gm, character, description):
    return await gm.does("gm effect", character=character, level="minor", kind="advantage", description=description)


async def test_an_evening_at_the_docks_and_the_embassy(split):
    table, ada, bo = split, split.alice.at(split.docks), split.bob.at(split.embassy)
    docks, embassy = table.gm.at(table.docks), table.gm.at(table.embassy)
    assert (await spend(ada, "trivial", "A loose plank")).twists == 8
    await minor(docks, "Cy", "High ground")
    await minor(embassy, "Bo", "An invitation")
    told = len(table.notices(table.embassy))
    ballroom = await embassy.does("scene", title="The ballroom")
    assert ("With Bo" in ballroom, len(table.notices(table.embassy))) == (True, told)

    assert (await spend(ada, "trivial", "A second plank")).twists == 7
    assert "A second plank" in await ada.does("undo")
    assert "An invitation" in await embassy.click(ballroom, "Clear Minors")
    assert [row.description.text for row in await rows(table, Effect) if row.state == "open"] == ["High ground"]

    gift = await docks.does("gm twists", character="party", amount=-1)
    assert ("Ada" in gift, "Cy" in gift, "Bo" in gift) == (True, True, False)
    await bo.does("take-complication", description="Recognised", level="trivial")
    undone = await docks.does("undo")
    assert ("carol" in undone, "Recognised" in undone) == (True, False)
    fight = await docks.does("conflict", character="Thug 3 2 3", against="party")
    assert ("Ada" in fight, "Cy" in fight, "Bo" in fight) == (True, True, False)

    await spend(ada, "minor", "A friendly pilot")
    assert "Session 1, scene 2" in await table.bob("log", character="Ada")
    told = (await (await table.gm("session recap")).file())[1].decode()
    places = [told.index(words) for words in ("The docks", "A friendly pilot", "The embassy", "Recognised")]
    assert places == sorted(places)


async def test_the_board_shows_who_is_where_until_they_are_together(split):
    board = board_of(split)
    places = [board.text.index(words) for words in ("The docks", "Ada", "Cy", "The embassy", "Bo")]
    assert places == sorted(places)
    assert all(f"<#{thread.id}>" in board.raw for thread in (split.docks, split.embassy))
    assert [
        str(one.member.id) in split.notices(split.docks)[0].pinged for one in (split.alice, split.carol, split.bob)
    ] == [
        True,
        True,
        False,
    ]
    await spend(split.alice, "trivial")
    assert "together again" in await split.gm.at(split.docks).does("scene", who="party", title="Home")
    assert ("Scene 4: Home" in board, "docks" in board, await rows(split, Presence)) == (True, False, [])
    assert (await spend(split.alice, "trivial")).twists == 8


async def test_going_back_to_a_scene_does_not_renew_its_free_effect(split):
    ada, gm = split.alice, split.gm
    await spend(ada, "trivial")
    assert list(await gm.suggestions("scene", "join"))[:2] == [
        "Scene 2: The docks (Ada Voss, Cy)",
        "Scene 3: The embassy (Bo Reyes)",
    ]
    assert "Ada Voss goes to scene 3: The embassy" in await gm.does("scene", who="Ada", join="emb")
    assert "earlier scene" in await ada("undo")
    assert (await spend(ada, "trivial")).twists == 8
    assert "used its free Effect already" in await gm.does("scene", who="Ada", join="2")
    assert (await spend(ada, "trivial")).twists == 7
    assert sorted(row.scene for row in await rows(split, FreeEffect)) == [2, 3]
    await gm.does("scene", who="Bo", join="2")
    assert ("Scene 2: The docks" in board_of(split), "split" in board_of(split)) == (True, False)
    assert "Scene 4" in await gm.does("scene")


@pytest.mark.one_database
async def test_what_a_scene_refuses(split):
    gm, before = split.gm, await split.stored()
    for person, options, words in (
        (split.alice, {"who": "Ada"}, "Only the GM"),
        (split.alice, {"who": "Ada", "join": "3"}, "Only the GM"),
        (gm, {"who": "Zed"}, "no player character"),
        (gm.at(split.embassy), {"join": "3"}, "say who goes"),
        (gm, {"join": "1"}, "say who goes"),
        (gm, {}, "no scene is played here"),
        (gm, {"who": "Bo", "join": "3", "title": "x"}, "title empty"),
        (gm, {"who": "Bo", "join": "3"}, "already in scene 3"),
        (gm, {"who": "Bo", "join": "The moon"}, "no scene in this session"),
    ):
        seen = await person("scene", **options)
        assert (seen.refused, words in seen) == (True, True), seen
    assert await split.stored() == before


async def test_a_scene_can_be_taken_back_until_something_happens_in_it(split):
    docks = split.gm.at(split.docks)
    await docks.does("scene", title="The wrong pier")
    await spend(split.bob, "trivial", theme="Action")
    assert "The wrong pier" in await docks.does("undo")
    assert ("The docks" in board_of(split), len(await rows(split, Scene))) == (True, 3)
    assert "this came after" in await docks("undo")


@pytest.mark.one_database
async def test_an_npcs_minor_is_cleared_where_it_was_made(split):
    docks, embassy = split.gm.at(split.docks), split.gm.at(split.embassy)
    await split.gm.imports(npc("Shade"), "npc")
    await minor(docks, "Shade", "Hidden in the fog")
    assert "No Minor" in await embassy.click(await embassy.does("scene"), "Clear Minors")
    pier = await docks.does("scene")
    assert "moved on" in await docks.click(split.opened, "Clear Minors")
    assert "Hidden in the fog" in await docks.click(pier, "Clear Minors")


@pytest.mark.one_database
async def test_the_gm_splits_the_party_and_moves_a_player_from_the_board(table):
    gm = table.gm
    assert "With Bo" in await gm.fill(await gm.more(), "Next scene", title="The roof", who=["Bo Reyes"])
    assert "With Bo" in await gm.does("scene")
    assert "goes to scene 1" in await gm.fill(await gm.more(), "Next scene", who=["Bo Reyes"], join="Scene 1")
    assert await rows(table, Presence) == []


async def test_a_split_game_is_exported_whole_and_a_new_session_starts_together(split):
    await spend(split.alice, "trivial")
    copy = split.guild.create_text_channel("copy")
    await split.gm.at(copy).does("game import", file=await (await split.gm("game export")).file())
    assert len([row for row in (await split.stored(copy)).rows if type(row) is Presence]) == 3
    assert (await spend(split.alice.at(copy), "trivial")).twists == 7
    board = await split.gm.at(copy)("status")
    assert ("The embassy" in board, "<#" in board.raw) == (True, False)
    await split.gm.does("session end")
    await split.gm.does("session start")
    assert "Session 2\nScene 1" in await split.gm("status")
