import pytest

from tests.support.sheets import ADA, npc

BUILT = """\
Name: Ilka Marrow
Civilization: The Docks
Society: Wardens
Neuroform: Static, Multiple
Capabilities: Biotech 1, Cognitech 4, Nanotech 4, Stringtech 1
Core Values: Self-Preservation 4, Order 5, Thrift 3, Wit 1, Duty 3
Expertise: Master
Professions: Locality 2, Soldier 3, Pilot 3, Cook 2, Spy 2
Bonus Twists: Wonder
Bonus Reserve: Soldier
Themes: Action (Brawls), Intrigue (Digital), Wonder (Deep Space)
"""


async def name_and_home(person, panel, name="Ilka Marrow"):
    values = {"value0": "Order", "value1": "Thrift", "value2": "Wit"}
    return await person.fill(panel, "1. Name", name=name, civilization="The Docks", **values)


async def six_steps(person, panel):
    panel = await name_and_home(person, panel)
    panel = await person.fill(panel, "2. Core Values", **{"1": "would die", "3": "half convinced"})
    form = await person.choose(panel, "3. Themes", "Wonder", "Action", "Intrigue")
    panel = await person.submit(form, Action="Brawls", Intrigue="Digital", Wonder="Deep Space")
    assert "Twists" not in panel.text.partition("👉")[0]
    panel = await person.fill(panel, "4. Capabilities", Cognitech="4", Metatech="None", Nanotech="4")
    assert "Tech 3, with 7 Twists" in panel
    form = await person.choose(panel, "5. Professions", "Master")
    panel = await person.submit(form, **{"0": "Soldier", "1": "Pilot", "2": "Cook", "3": "Spy"})
    assert "Tech 3, with 6 Twists" in panel
    return await person.fill(
        panel,
        "6. Origins",
        civilization="Twists: Wonder",
        society="Wardens",
        benefit="Reserve: Soldier",
        value="Duty",
        neuroform=["Multiple", "Static"],
    )


async def change(person, panel, entry, score):
    return await person.submit(await person.choose(panel, "Change one rating", entry), score=score)


@pytest.mark.one_database
async def test_a_first_character_is_built_in_fourteen_interactions_and_in_private(table):
    carol, before = table.person("carol"), await table.stored()
    panel = await six_steps(carol, await carol("character build"))
    assert panel.private
    assert await table.stored() == before
    finished = await carol.click(panel, "Finish")
    assert table.interactions == 14
    assert finished.private
    assert not finished.followup().private
    assert "Ilka Marrow joins the story" in finished.followup()
    assert "ℹ️" not in finished
    assert (await (await carol("character export")).file())[1].decode() == BUILT
    assert "A new character" in await carol("character build")


async def test_a_draft_and_its_open_form_survive_a_restart_and_are_one_persons_in_one_game(table):
    carol = table.person("carol")
    panel = await carol.fill(await carol("character build"), "4. Capabilities", Biotech="5")
    form = await carol.click(panel, "2. Core Values")
    await table.restart()
    await carol.submit(form, **{"2": "argues"})
    panel = await name_and_home(carol, await carol("character build"))
    assert "Biotech 5" in panel
    assert "Thrift 2" in panel
    assert "Next: 3. Themes" in panel
    assert "Finish" not in panel.labels
    assert "Ilka" not in await table.bob("character build")
    elsewhere = carol.at(table.guild.create_text_channel("other"))
    await elsewhere.does("game create", name="Other")
    assert "Ilka" not in await elsewhere("character build")


@pytest.mark.one_database
async def test_a_taken_name_shows_at_once_and_a_draft_is_discarded_only_on_purpose(table):
    carol = table.person("carol")
    panel = await name_and_home(carol, await carol("character build"), "ada voss")
    assert "taken by alice" in panel
    panel = await carol.click(await carol.click(panel, "Discard"), "Keep building")
    assert "The Docks" in panel
    assert "The Docks" not in await carol.click(await carol.click(panel, "Discard"), "Discard it")


@pytest.mark.one_database
async def test_a_refused_step_reopens_with_what_was_given(table):
    panel = await table.alice("character build", character="Ada")
    refusal = await table.alice.fill(panel, "Origins", society="Surveyors")
    assert "A Society brings one more Core Value" in refusal
    assert "Surveyors" in await table.alice.fill(refusal, "Fix", value="Maps")


@pytest.mark.one_database
async def test_leaving_the_book_is_remarked_on_before_it_is_public_and_the_gm_can_offer_the_result(table):
    gm = table.gm
    panel = await change(gm, await six_steps(gm, await gm("character build")), "Soldier 3", "5")
    assert "a new Master has Professions rated 3, 3, 2, 2" in panel
    assert "Ilka Marrow is offered" in await gm.click(panel, "Offer as ready-made")
    assert "Ilka Marrow" in await table.bob("character pick")


@pytest.mark.one_database
async def test_one_core_value_changes_without_typing(table):
    alice = table.alice
    panel = await alice.click(await alice("character show"), "Change one thing")
    form = await alice.choose(panel, "Change one rating", "Order 2")
    assert all("options" in field for field in form.fields.values())
    saved = await alice.click(await alice.submit(form, score="no longer"), "Save")
    assert "Order 2 → 0" in saved.followup()
    assert (await (await alice("character export")).file())[1].decode() == ADA.replace("Order 2", "Order 0")


@pytest.mark.one_database
async def test_saving_keeps_a_newer_change_to_another_part_and_asks_about_one_to_the_same(table):
    alice = table.alice
    panel = await change(alice, await alice("character build", character="Ada"), "Order 2", "0")
    await table.gm.imports(ADA.replace("Biotech 2", "Biotech 1"), player=alice)
    assert "Biotech" not in (await alice.click(panel, "Save")).followup()
    panel = await change(alice, await alice("character build", character="Ada"), "Order 0", "1")
    await table.gm.imports(ADA.replace("Order 2", "Order 5"), player=alice)
    asked = await alice.click(panel, "Save")
    assert (asked.refused, "Order 5" in asked) == (True, True)
    assert "Order 5 → 1" in await alice.click(asked, "Save mine over it")


@pytest.mark.one_database
async def test_the_panel_and_its_forms_hold_the_fullest_sheet(table):
    entries = ", ".join(f'"{"*_" * 15} {letter}" 2' for letter in "abcdefghijklmnopqrstuvwx")
    full = f"Name: {'@' * 60}\nBio 2\nCore Values: {entries}\nProfessions: {entries}\nNotes: {'*' * 1_900}"
    carol = await table.player("carol", full)
    panel = await carol("character build", character="@")
    for label in ("Name", "Core Values", "Capabilities", "Origins"):
        assert "Pick what to change" in await carol.fill(panel, label)
    for menu, option in (("Professions", "Professional"), ("Change one rating", "Portrait")):
        assert "Pick what to change" in await carol.submit(await carol.choose(panel, menu, option))


@pytest.mark.one_database
@pytest.mark.parametrize("way", ["panel", "file"])
async def test_changing_a_score_that_an_open_conflict_uses_offers_to_reopen_the_approach(table, way):
    alice = table.alice
    card = await alice("conflict", against="Guard 3 2 4", core_value="Order", profession="Engineer", capability="Bio")
    if way == "file":
        saved = await alice.imports(ADA.replace("Order 2", "Order 5"))
    else:
        panel = await change(alice, await alice("character build", character="Ada"), "Order 2", "5")
        saved = await alice.click(panel, "Save")
    await alice.fill(saved.followup(-1), "Reopen approach")
    assert "(5 + 2) × 2 = 14" in card


@pytest.mark.one_database
async def test_a_form_submitted_over_a_newer_change_asks_first(table):
    alice = table.alice
    old = await alice("character edit")
    await table.gm.imports(ADA.replace("Order 2", "Order 5"), player=alice)
    new = await alice("character edit")
    assert new.result.modal["custom_id"] != old.result.modal["custom_id"]
    assert "Order 5" in new.fields["sheet"]["value"]
    mistaken = await alice.submit(old, sheet=ADA.replace("Freedom 3", "Freedom 9"))
    asked = await alice.fill(mistaken, "Fix", sheet=ADA.replace("Freedom 3", "Freedom 4"))
    assert (asked.refused, "has changed since" in asked, "Order 5" in asked) == (True, True, True)
    assert "Freedom 3 → 4" in await alice.fill(asked, "Reopen mine, to save over it")


@pytest.mark.one_database
async def test_an_npcs_form_asks_too(table):
    await table.gm.imports(npc("Shade"), "npc")
    old = await table.gm("npc edit", npc="Shade")
    await table.gm.imports(npc("Shade", "Biotech 5"), "npc")
    asked = await table.gm.submit(old, sheet=npc("Shade", "Biotech 1"))
    assert "has changed since" in asked
    assert "Biotech 1" in await table.gm.fill(asked, "Reopen mine, to save over it")


@pytest.mark.one_database
async def test_a_new_sheet_is_held_against_the_book_and_an_edit_repeats_no_remark(table):
    carol = table.person("carol")
    typed = ADA.replace("Ada Voss", "Cy").replace("Locality 2", "Pilot 5")
    created = await carol.imports(typed)
    assert "Locality 2" in created
    assert "a new Professional has Professions rated 3, 2, 1" in created
    edited = await carol.imports(typed.replace("Pilot 5", "Pilot 4").replace(" (Logical)", ""))
    assert edited.text.count("ℹ️") == 1
    assert "none for Comprehension" in edited
    assert "ℹ️" not in await table.bob.submit(await table.bob("character create"))
