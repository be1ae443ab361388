import pytest

from tests.conflicts.fights import ADAS, WARDENS
from tests.support.sheets import npc


async def grant(table, character, description, level="minor", kind="complication"):
    return await table.gm("gm effect", character=character, level=level, kind=kind, description=description)


async def single(table, label):
    return await table.gm.choose(await table.gm("effects"), "Heal", label)


async def test_an_effect_is_stepped_reworded_and_cleared_in_place(table):
    await grant(table, "Ada", "A cut")
    await table.gm.click(await single(table, "Ada"), "Step up")
    await table.gm.fill(await single(table, "Ada"), "Reword", description="A deep cut")
    assert "Moderate Complication\nA deep cut" in await table.bob("effects")
    for _ in range(2):
        await table.gm.does("undo")
    assert "1 Effect cleared" in await table.gm.click(await single(table, "Minor"), "Step down")
    await table.gm.does("undo")
    assert "1 Effect cleared" in await table.gm.click(await single(table, "Minor"), "Clear")


async def test_a_nameless_effect_is_known_by_its_conflict_and_goal_and_a_conflicts_are_cleared_at_once(table):
    await grant(table, "Bo", "A cold")
    card = await table.alice("conflict", against="Bo", goal="Open the vault", **ADAS)
    await table.bob.fill(card, "Approach", core_value="Loyalty", profession="Soldier", capability="Biotech")
    await table.gm.fill(card, "Resolve")
    assert "Critical Complication\nfrom Ada Voss (“Open the vault”)" in await table.bob("effects")
    assert (await table.bob.click(card, "Clear Effects")).refused
    assert "Open the vault" in await table.gm.click(card, "Clear Effects")
    left = await table.bob("effects")
    assert ("A cold" in left, "Critical" in left) == (True, False)


@pytest.mark.one_database
async def test_clear_all_clears_only_what_its_list_showed(table):
    for number in range(4):
        await grant(table, "Ada", f"Cut {number}")
    button = (await table.gm("effects", character="Ada")).button("Clear all")
    await grant(table, "Ada", "The fifth")
    assert "4 Effects cleared" in await table.gm.click_old(button)
    assert "The fifth" in await table.gm("effects")


async def test_the_list_is_read_a_page_at_a_time_and_hidden_npcs_take_up_none_of_it(table):
    await table.gm.imports(npc("Shade", more="Hidden: yes"), "npc")
    await grant(table, "Shade", "Unseen")
    for number in range(6):
        assert "Ada Voss and Bo Reyes each have" in await grant(table, "party", f"Omen {number}")
    listing = await table.bob("effects")
    assert (listing.text.count("Omen"), "1–10 of 12" in listing) == (10, True)
    await table.bob.click(listing, "Next")
    assert (listing.text.count("Omen"), listing.text.count("Omen 5")) == (2, 2)


@pytest.mark.one_database
async def test_an_npc_shows_its_effects_and_extras_keep_none(table):
    await table.gm.imports(npc("Gang"), "npc")
    await grant(table, "Gang", "Scattered")
    assert "Minor Complication\nScattered" in await table.gm("npc show", npc="Gang")
    await table.gm.imports(npc("Gang", more="Extras: yes"), "npc")
    card = await table.alice("conflict", against="Gang", **ADAS)
    await table.gm.fill(card, "Approach", **WARDENS)
    await table.gm.fill(card, "Resolve")
    assert "Gang suffers Major" in card
    assert "keeps no Effects" in await grant(table, "Gang", "Bruised")
    assert "Complication" not in await table.gm("npc show", npc="Gang")


async def test_an_effect_from_a_conflict_can_lose_its_words_and_any_other_keeps_some(table):
    card = await table.alice("conflict", against="Bo", **ADAS)
    await table.bob.fill(card, "Approach", core_value="Loyalty", profession="Soldier", capability="Biotech")
    await table.gm.fill(card, "Resolve")
    await table.gm.fill(await single(table, "Critical"), "Reword", description="Winded")
    form = await table.gm.click(await single(table, "Critical"), "Reword")
    assert not form.fields["description"]["required"]
    await table.gm.submit(form, description="")
    listed = await table.bob("effects")
    assert ("Winded" in listed, "from Ada Voss" in listed) == (False, True)

    await grant(table, "Ada", "A cut", level="major")
    assert "is empty" in await table.gm.fill(await single(table, "Major"), "Reword", description=" ")


async def test_emptying_the_details_removes_them(table):
    taken = await table.alice.does("take-complication", level="minor", description="A limp")
    await table.gm.fill(taken, "Fill in", details="The landing")
    assert "nothing changed" in await table.gm.fill(taken, "Fill in")
    assert "details removed" in await table.gm.fill(taken, "Fill in", details="")
    assert "landing" not in await table.bob("effects")
    await table.gm.does("undo")
    assert "landing" in await table.bob("effects")


@pytest.mark.one_database
async def test_effects_with_the_same_words_are_told_apart_by_where_they_came_from(table):
    await grant(table, "Ada", "Bruised")
    await table.gm.does("scene")
    await grant(table, "Ada", "Bruised")
    await table.alice.does("take-complication", level="minor", description="Bruised")
    await grant(table, "Ada", "Cut")
    labels = [option["label"] for option in (await table.gm("effects")).controls[0]["options"]]
    assert [label.removeprefix("Ada Voss: Minor Complication") for label in labels] == [
        " (from the GM, scene 1)",
        " (from the GM, scene 2)",
        " (taken willingly)",
        "",
    ]


@pytest.mark.one_database
async def test_a_receipt_for_many_says_how_many_it_leaves_out(table):
    names = [f"Guard {letter}" for letter in "ABCDEFGHI"]
    await table.gm.imports("\n".join(map(npc, names)), "npc")
    for _ in range(3):
        assert "Guard D and 5 more each have" in await grant(table, ", ".join(names), "Dazed")
    cleared = await table.gm.click(await table.gm("scene"), "Clear Minors")
    assert ("27 Effects cleared" in cleared, cleared.text.count("Dazed"), "…and 2 more" in cleared) == (True, 25, True)


@pytest.mark.one_database
async def test_the_list_and_the_receipts_are_short_on_a_phone(table, phone):
    words = "A deep cut along the arm that will not close"
    assert await phone.rows(await grant(table, "Ada", words)) <= 6
    assert await phone.rows(await table.gm.click(await single(table, "Ada"), "Step up")) <= 6
    assert await phone.rows(await table.bob("effects")) <= 6
    assert await phone.rows(await table.gm.click(await single(table, "Ada"), "Clear")) <= 6


async def test_the_worlds_effects_can_be_listed_by_themselves(table):
    for on, words, secret in (("Ada", "A limp", False), ("world", "A drought", False), ("world", "A plague", True)):
        await table.gm.does(
            "gm effect", character=on, level="major", kind="complication", description=words, secret=secret
        )
    listed = await table.gm("effects", character="the world")
    await table.gm.click(listed, "↻")
    assert listed.text.startswith("Effects on the world")
    assert [words in listed for words in ("A limp", "A drought", "A plague")] == [False, True, True]
    players = await table.bob("effects", character="world")
    assert ("A drought" in players, "A plague" in players) == (True, False)
