"""The board, `party` and `/undo` agree about who is where, whatever changes the party."""

import pytest

from tests.support.moves import spend
from tests.support.sheets import sheet

NAMES = ("Ada", "Bo", "Juniper", "Dee", "Spare")
TITLES = ("The roof", "The cellar", "Later")


async def places(table):
    """By the board: the title of the scene that each character is listed under, or "" for an untitled one."""
    found, title = {}, ""
    for line in (await table.gm("status")).text.splitlines():
        if "Scene " in line:
            title = next((one for one in TITLES if one in line), "")
        found |= {name: title for name in NAMES if name in line}
    return found


async def party(gm):
    gift = await gm.does("gm twists", character="party", amount=-1)
    found = [name for name in NAMES if name in gift]
    await gm.does("undo")
    return found


@pytest.mark.parametrize(
    ("command", "options", "told"),
    [
        ("scene", {"who": "Ada", "join": "roof"}, "goes to scene"),
        ("gm twists", {"character": "Juniper", "amount": -1}, "Juniper"),
    ],
)
async def test_the_gms_undo_takes_back_her_own_command_for_the_other_group(apart, command, options, told):
    await spend(apart.bob, theme="Action")
    await apart.gm.does(command, **options)
    assert told in await apart.gm.does("undo")
    assert await apart.bob.twists() == 6


@pytest.mark.one_database
async def test_one_undo_too_many_shows_the_other_persons_action_first(table):
    await spend(table.alice, description="A rope")
    await table.gm.does("gm twists", character="Bo", amount=-1)
    await table.gm.does("undo")
    again = await table.gm("undo")
    assert (again.refused, "A rope" in again, await table.alice.twists()) == (True, True, 5)
    assert (await table.gm.click(again, "Undo")).twists == 8


async def test_a_character_who_is_handed_to_a_newcomer_stays_in_her_scene(apart):
    dan, roof = apart.person("dan"), apart.gm.at(apart.roof)
    await apart.carol.does("character give", character="Juniper", player=dan)
    assert await places(apart) == {"Ada": "", "Bo": "", "Juniper": "The roof"}
    assert await party(roof) == ["Juniper"]
    await spend(dan, description="A skylight", theme="Action")
    await spend(apart.alice)
    assert "A skylight" in await roof.does("undo")


async def test_one_who_is_handed_to_a_player_elsewhere_is_still_there_when_played(apart):
    await apart.carol.does("character give", character="Juniper", player=apart.bob)
    assert await places(apart) == {"Ada": "", "Bo": ""}
    await apart.bob.does("character switch", character="Juniper")
    assert await places(apart) == {"Ada": "", "Juniper": "The roof"}
    await apart.bob.does("undo")
    await apart.gm.does("scene", who="party", title="Later")
    await apart.bob.does("character switch", character="Juniper")
    assert await places(apart) == {"Ada": "Later", "Juniper": "Later"}


async def test_naming_a_players_other_character_brings_that_one_into_play(table):
    await table.alice.imports(sheet("Spare"))
    receipt = await table.gm.does("scene", who="Ada", title="The roof")
    assert "With Ada Voss\nNow being played: Ada Voss" in receipt
    assert await places(table) == {"Bo": "", "Ada": "The roof"}
    await table.gm.does("undo")
    assert await places(table) == {"Bo": "", "Spare": ""}
    assert "played" not in await table.gm.does("scene", who="Ada, Spare")


async def test_the_party_is_not_split_once_a_side_scenes_only_character_retires(apart):
    await apart.carol.does("character retire", character="Juniper")
    assert "split" not in await apart.gm("status")
    assert await party(apart.gm.at(apart.roof)) == ["Ada", "Bo"]
    await apart.carol.does("undo")
    assert (await places(apart))["Juniper"] == "The roof"


async def test_the_last_running_scene_becomes_the_main_one(apart):
    for player, name in ((apart.alice, "Ada"), (apart.bob, "Bo")):
        await player.does("character retire", character=name)
    await apart.player("dan", sheet("Dee"))
    assert await places(apart) == {"Juniper": "The roof", "Dee": "The roof"}
    assert "split" not in await apart.gm("status")


async def test_a_newcomer_joins_the_others_and_prefers_the_scene_played_here(apart):
    await apart.gm.at(await apart.thread(apart.channel, "cellar")).does("scene", title="The cellar", who="Ada, Bo")
    await apart.player("dan", sheet("Dee"))
    await apart.person("eve").at(apart.roof).imports(sheet("Spare"))
    found = await places(apart)
    assert (found["Dee"], found["Spare"]) == ("The cellar", "The roof")


async def test_a_bare_scene_in_an_unrelated_thread_leaves_the_main_scene_at_home(apart):
    aside = await apart.thread(apart.channel, "aside")
    await apart.gm.at(aside).does("scene", title="Later")
    board = await apart.gm("status")
    assert (f"<#{apart.channel.id}>" in board.raw, f"<#{aside.id}>" in board.raw) == (True, False)
    assert await places(apart) == {"Ada": "Later", "Bo": "Later", "Juniper": "The roof"}


async def test_an_import_into_the_same_channel_keeps_the_scenes_homes(apart):
    file = await (await apart.gm("game export")).file()
    await apart.gm.click(await apart.gm("game delete"), "Delete")
    assert "no channel" not in await apart.gm.does("game import", file=file)
    assert (await party(apart.gm.at(apart.roof)), await party(apart.gm)) == (["Juniper"], ["Ada", "Bo"])


async def test_after_an_import_elsewhere_the_gm_is_told_and_gives_a_scene_its_home(apart):
    copy = apart.guild.create_text_channel("copy")
    gm = apart.gm.at(await apart.thread(copy, "new roof"))
    receipt = await gm.at(copy).does("game import", file=await (await apart.gm("game export")).file())
    assert "Scene 2 has no channel here" in receipt
    assert "no scene is played here" in await gm("scene")
    assert f"Now played in <#{gm.channel.id}>" in (await gm.does("scene", join="roof")).raw
    assert (await party(gm), await party(gm.at(copy))) == (["Juniper"], ["Ada", "Bo"])


@pytest.mark.one_database
async def test_a_scene_that_has_a_home_moves_only_when_the_gm_confirms(apart):
    question = await apart.gm("scene", join="roof")
    assert await party(apart.gm.at(apart.roof)) == ["Juniper"]
    await apart.gm.click(question, "Play it here")
    assert await party(apart.gm) == ["Juniper"]
