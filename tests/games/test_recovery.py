"""A game whose channels are gone can still be reached by its GM, or by a server manager."""

import json

import pytest

from tests.support.sheets import npc


@pytest.fixture
async def hall(table):
    """The game's only channel is deleted. This is another one."""
    await table.gm.imports(npc("Shade", more="Hidden: yes"), "npc")
    hall = table.guild.create_text_channel("hall")
    await table.env.bot.get_channel(table.channel.id).delete()
    await table.env.settle()
    return hall


async def test_its_gm_exports_it_and_links_it_again(table, hall):
    gm = table.gm.at(hall)
    assert list(await gm.suggestions("game export", "game")) == ["Tides (no channel)"]
    assert "`game` option" in await gm("game export")
    assert b"Shade" in (await (await gm("game export", game="Tides")).file())[1]
    await gm.does("game link", game="Tides")
    assert await table.alice.at(hall).twists() == 8
    assert f"Channels: <#{hall.id}>\n" in await gm("game settings")


async def test_a_manager_recovers_it_but_sees_no_secret_until_appointed_in_public(table, hall):
    manager = table.person("max", manager=True).at(hall)
    _, exported = await (await manager("game export", game="Tides")).file()
    assert (json.loads(exported)["audience"], b"Shade" in exported) == ("players", False)
    await manager.does("game link", game="Tides")
    assert "Shade" not in await manager("npc list")
    await manager.does("game add-gm", user=manager)
    assert "Shade" in await manager("npc list")


@pytest.mark.parametrize("who", ["gm", "manager"])
async def test_it_is_deleted_from_another_games_channel(table, hall, who):
    await table.bob.at(hall).does("game create", name="Other")
    person = (table.gm if who == "gm" else table.person("max", manager=True)).at(hall)
    question = await person("game delete", game="Tides")
    assert "Channels: none" in question
    assert "Tides was deleted" in await person.click(question, "Delete")
    assert "Tides" not in str(await person.suggestions("game delete", "game"))
    assert "Other" in await person("status")


@pytest.mark.one_database
async def test_no_player_reaches_it_nor_a_manager_of_another_server(table, hall):
    value = (await table.gm.at(hall).suggestions("game link", "game"))["Tides (no channel)"]
    table.guild = table.env.create_guild()
    outsider = table.person("olga", manager=True).at(table.guild.create_text_channel("far"))
    for person in (table.alice.at(hall), outsider):
        assert await person.suggestions("game link", "game") == {}
        for command in ("game link", "game export", "game delete"):
            assert (await person(command, game=value)).refused
