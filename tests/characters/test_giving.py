import pytest

from tests.support.sheets import ADA


async def test_a_character_goes_with_its_effects_and_history_and_twists_stay(table):
    alice, bob = table.alice, table.bob
    await alice.does("take-complication", level="minor", description="A limp")
    await alice.does("theme", theme="Wonder", level="moderate", description="Dawn")
    given = await alice("character give", character="Ada", player=bob)
    assert "Ada Voss passes to bob" in given
    assert "Bo Reyes" in await bob("twists")
    await bob.does("character switch", character="Ada")
    assert await bob.twists() == 9
    assert "A limp" in await bob("effects", character="Ada")
    assert "Dawn" in await bob("log", character="Ada")
    assert (await alice("theme", theme="Wonder", description="x", character="Ada")).refused
    await bob.does("character give", character="Ada", player=alice)
    assert (await alice.twists(), await bob.twists()) == (4, 9)


@pytest.mark.one_database
async def test_an_overruled_effect_pays_back_whoever_bought_it(table):
    await table.alice.does("theme", theme="Wonder", description="Free")
    bought = await table.alice("theme", theme="Wonder", description="Paid")
    await table.gm.does("character give", character="Ada", player=table.bob)
    await table.gm.click(bought, "Overrule")
    await table.gm.does("character give", character="Ada", player=table.alice)
    assert (await table.alice.twists(), await table.bob.twists()) == (9, 9)


@pytest.mark.one_database
async def test_a_plots_bonus_and_refund_reach_a_player_who_has_given_their_only_character(table):
    gm, alice = table.gm, table.alice
    await gm.does("plot start", name="Revolt", price=20)
    await alice.does("plot add", plot="Revolt", amount=5, theme="Wonder", core_value="Order")
    taken = await alice("take-complication", level="minor", description="A limp")
    await alice.does("character give", character="Ada", player=table.bob)
    assert (await gm.click(taken, "Plot bonus")).twists == 5
    assert (await gm("plot manage", plot="Revolt", action="veto")).twists == 10
    assert await table.bob.twists() == 9
    await gm.does("session end")


@pytest.mark.one_database
async def test_only_the_gm_or_its_player_gives_and_not_in_mid_conflict(table):
    assert "Only alice or the GM" in await table.bob("character give", character="Ada", player=table.bob)
    assert "already plays" in await table.gm("character give", character="Ada", player=table.alice)
    await table.alice.does("conflict", against="Guard 3 2 4")
    assert "open conflict" in await table.gm("character give", character="Ada", player=table.bob)


async def test_a_retired_character_comes_back_with_a_newcomer_and_it_can_be_undone(table):
    carol = table.person("carol")
    await table.alice.does("character retire")
    assert list(await table.gm.suggestions("character give", "character")) == ["Bo Reyes", "Ada Voss"]
    assert list(await table.bob.suggestions("character give", "character")) == ["Bo Reyes"]
    given = await table.gm("character give", character="Ada", player=carol)
    assert await carol.twists() == 8
    await table.gm.click(given, "Undo")
    assert "no character" in await carol("twists")
    assert "Played by alice" in await carol("character show", character="Ada")


async def erase(person):
    assert not (await person.click(await person.click(await person("privacy"), "Erase mine"), "Erase")).refused


@pytest.mark.parametrize("who", ["giver", "receiver"])
async def test_erasure_and_export_stay_right_after_a_handover(table, who):
    carol = table.person("carol")
    await table.alice.does("character give", character="Ada", player=carol)
    await carol.imports(ADA + "Notes: Carols own words")
    await erase(table.alice if who == "giver" else carol)
    name, data = await (await table.gm("game export")).file()
    assert b"Curiosity" not in data
    assert (b"Carols own words" in data) == (who == "giver")
    copy = table.gm.at(table.guild.create_text_channel("copy"))
    await copy.does("game import", file=(name, data))
    assert ("no character" in await carol.at(copy.channel)("twists")) == (who == "receiver")


async def test_the_givers_erasure_reaches_the_name_in_conflicts_fought_after_the_handover(table):
    carol = table.person("carol")
    await table.alice.does("character give", character="Ada", player=carol)
    await carol.does("conflict", against="Guard 3 2 4")
    assert "Ada Voss" in await table.bob("log")
    await erase(table.alice)
    assert "Ada Voss" not in repr(await table.stored())


@pytest.mark.one_database
async def test_the_receivers_erasure_reaches_their_name_in_an_overrule_of_the_givers_effect(table):
    bought = await table.alice("theme", theme="Wonder", description="Dawn")
    carol = table.person("carol")
    await table.alice.does("character give", character="Ada", player=carol)
    await carol.submit(await carol("character edit"), sheet=ADA.replace("Ada Voss", "Quill"))
    await table.gm.click(bought, "Overrule")
    assert "Quill" in await table.bob("log")
    await erase(carol)
    assert "Quill" not in repr(await table.stored())
