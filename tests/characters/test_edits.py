"""What a change to a sheet keeps, and what it says first if it would drop something."""

import pytest

from tests.characters.test_builder import change, name_and_home, six_steps
from tests.support.sheets import ADA, sheet

pytestmark = pytest.mark.one_database
BENEFITS = "Competitive Advantage: Diplomat\nBonus Twists: Wonder\nBonus Reserve: Engineer\n"


async def exported(person):
    return (await (await person("character export")).file())[1].decode()


async def save(alice, way, text):
    return await (alice.imports(text) if way == "file" else alice.submit(await alice("character edit"), sheet=text))


@pytest.mark.parametrize("both", ["Duty\nMaps", "Duty, Maps"])
async def test_one_more_core_value_and_a_society_give_two(table, both):
    carol = table.person("carol")
    panel = await name_and_home(carol, await carol("character build"))
    refusal = await carol.fill(panel, "6. Origins", civilization="One more", society="Wardens", value="Duty")
    assert "Name both" in refusal
    panel = await carol.fill(refusal, "Fix", value=both)
    assert "Wit 3, Duty 3, Maps 3" in panel
    assert len((await carol.click(panel, "2. Core Values")).fields) == 5
    assert "Wit 3, Duty 3, Maps 3\n" in await carol.fill(panel, "6. Origins")


async def test_the_builder_asks_again_for_a_core_value_that_is_given_twice(table):
    carol = table.person("carol")
    panel = await carol("character build")
    twice = await carol.fill(panel, "1. Name", name="Cy", civilization="Docks", value0="Wit", value1="wit", value2="SP")
    assert twice.refused
    own = await carol.fill(twice, "Fix", value1="Order")
    assert "has Self-Preservation already" in own
    assert "Wit 3, Order 3, Thrift 3" in await carol.fill(own, "Fix", value2="Thrift")


async def test_in_the_builder_a_benefit_follows_a_respelling_and_a_loss_is_shown(table):
    carol = table.person("carol")
    panel = await six_steps(carol, await carol("character build"))
    panel = await carol.submit(await carol.choose(panel, "5. Professions", "Master"), **{"0": "Soldiers"})
    assert ("+1 Reserve for Soldiers" in panel, "Finish" in panel.labels) == (True, True)
    panel = await carol.submit(await carol.choose(panel, "5. Professions", "Master"), **{"0": "Baker"})
    assert ("loses the Bonus Reserve for Soldiers" in panel, "Next: 6. Origins" in panel) == (True, True)
    assert "loses" not in await carol.fill(panel, "6. Origins", benefit="Reserve: Baker")


@pytest.mark.parametrize("way", ["form", "file"])
@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("Engineer 2", "Engineering 2", "Bonus Reserve: Engineering"),
        ("Diplomat 1", "Diplomacy 1", "Competitive Advantage: Diplomacy"),
        ("Wonder (", "Wonders (", "Bonus Twists: Wonders"),
    ],
)
async def test_a_benefit_follows_a_respelling(table, way, old, new, line):
    await table.alice.imports(ADA + BENEFITS)
    assert "sheet changes" in await save(table.alice, way, ADA.replace(old, new) + BENEFITS)
    assert f"{line}\n" in await exported(table.alice)


@pytest.mark.parametrize("way", ["builder", "form", "file"])
async def test_a_change_that_loses_a_benefit_asks_first(table, way):
    alice = table.alice
    await alice.imports(ADA + BENEFITS)
    if way == "builder":
        panel = await change(alice, await alice("character build", character="Ada"), "Engineer 2", "Remove")
        assert "loses the Bonus Reserve for Engineer" in panel
        asked = await alice.click(panel, "Save")
    else:
        asked = await save(alice, way, ADA.replace("Engineer 2", "Cook 2") + BENEFITS)
    assert (asked.private, "Ada Voss would lose the Bonus Reserve for Engineer." in asked) == (True, True)
    assert "Bonus Reserve: Engineer" in await exported(alice)
    assert "sheet changes" in await alice.click(asked, "Save anyway")
    assert "Engineer" not in await exported(alice)


async def test_a_swapped_benefit_is_no_loss_and_a_capability_is_never_a_respelling_of_another(table):
    await table.alice.imports(ADA + "Bonus Twists: Wonder")
    assert "sheet changes" in await table.alice.imports(ADA + "Competitive Advantage: Cognitech")
    asked = await table.alice.imports(ADA.replace("Cognitech", "Chronotech") + "Competitive Advantage: Cognitech")
    assert "would lose the Competitive Advantage in Cognitech" in asked


async def test_a_file_that_leaves_out_the_notes_asks_and_the_form_blanks_them(table):
    await table.alice.imports(ADA + "Notes: Owes the Wardens.")
    assert "Ada Voss would lose the Notes." in await table.alice.imports(ADA)
    await save(table.alice, "form", ADA)
    assert await exported(table.alice) == ADA


@pytest.mark.parametrize("way", ["builder", "form", "file"])
async def test_a_new_character_with_a_retired_ones_name_asks_first(table, way):
    carol = await table.player("carol", sheet("Ilka Marrow"))
    await carol.does("character retire")
    typed = sheet("Ilka Marrow", "Cognitech 4")
    if way == "builder":
        asked = await carol.click(await six_steps(carol, await carol("character build")), "Finish")
    else:
        asked = await (
            carol.imports(typed) if way == "file" else carol.submit(await carol("character create"), sheet=typed)
        )
    assert (asked.private, "Ilka Marrow is a retired character" in asked) == (True, True)
    assert "Cognitech 2" in await carol("character show", character="Ilka")
    assert "Ilka Marrow joins" in await carol.click(asked, "Replace their sheet")
    assert "Cognitech 4" in await carol("character show")


async def test_a_claim_replaces_nobody_and_a_second_offer_of_one_name_asks(table):
    await table.alice.does("character retire")
    refusal = await table.alice.fill(await table.alice("character pick"), "See Tam", name="Ada Voss")
    assert "You already have a retired character called Ada Voss" in refusal
    await table.gm.imports(sheet("Ash"), ready_made=True)
    assert "Ash is on offer" in await table.gm.imports(sheet("Ash", "Biotech 4"), ready_made=True)


async def test_a_sheet_improved_after_play_shows_only_the_change_and_a_slip(table):
    improved = ADA.replace("Diplomat 1", "Diplomat 4, Spy 2")
    edited = await table.alice.imports(improved)
    assert edited.text.splitlines()[1:] == ["Diplomat 1 → 4", "＋ Spy 2"]
    slip = await table.alice.imports(improved + "Competitive Advantage: Spi")
    assert "Spi names no Capability or Profession on this sheet. Did you mean Spy?" in slip


async def test_a_sheet_shows_its_open_effects_and_a_newcomers_receipt_leads_to_it(table):
    carol = table.person("carol")
    joined = await carol.imports(sheet("Cy", "Biotech 4"))
    assert "Effects" not in await table.bob.click(joined, "Sheet")
    shared = await carol("character show", share=True)
    await carol.does("take-complication", level="minor", description="A limp")
    await table.gm.does("gm effect", character="Cy", level="major", kind="complication", description="Hex", secret=True)
    assert ("A limp" in shared, "Hex" in shared, "Hex" in await carol("character show")) == (True, False, False)
    assert "Hex" not in await table.gm("character show", character="Cy", share=True)
    assert "Hex" in await table.gm("character show", character="Cy")
    assert "A limp" in await table.bob.click(joined, "Sheet")
