import pytest

from tests.support.sheets import ADA, SAMPLES, SHIP, npc, sheet


@pytest.mark.one_database
async def test_a_mistake_is_listed_in_private_and_fix_reopens_what_was_typed(table):
    carol, typed = table.person("carol"), sheet("Cy", "Cogntech 3, Biotech 9") + "Notes: ```" + "x" * 3_600
    refusal = await carol.submit(await carol("character create"), sheet=typed)
    assert refusal.refused
    assert "Did you mean Cognitech?" in refusal
    assert "not 9" in refusal
    await table.restart()
    again = await carol.click(refusal, "Fix")
    assert again.fields["sheet"]["value"] == typed
    created = await carol.submit(again, sheet=sheet("Cy"))
    assert (created.private, created.twists) == (False, 9)


@pytest.mark.one_database
async def test_an_edit_is_posted_as_a_difference(table):
    form = await table.alice("character edit")
    assert form.fields["sheet"]["value"].strip() == ADA.strip()
    edited = await table.alice.submit(form, sheet=ADA.replace("Order 2", "Order 0"))
    assert not edited.private
    assert "Order 2 → 0" in edited
    assert "Curiosity" not in edited
    await table.alice.click(edited, "Undo")
    assert "Order 2" in await table.bob("character show", character="ada")


async def test_export_then_import_is_the_same_sheet(table):
    carol = await table.player("carol", SHIP)
    shown = await carol("character show", share=True)
    assert not shown.private
    assert "Tech 5 · Import 4 · Reserve 3\nReserve set by hand" in shown
    name, data = await (await carol("character export")).file()
    assert name == "the-long-way-home.txt"
    assert "nothing changed" in await carol.imports(data)
    assert "nothing changed" in await table.alice.imports(
        (SAMPLES / "ada-forum-post.txt").read_text("utf-8").encode("utf-16")
    )


@pytest.mark.one_database
async def test_an_unusual_sheet_is_accepted_with_remarks(table):
    created = await table.person("carol").imports(
        "Name: Cy\nCapabilities: Biotech 3\nThemes: Baking (Pies)\nShoe size: 9"
    )
    assert "Baking is a home-made Theme" in created
    assert "Shoe size" in created


async def test_names_match_however_they_are_typed_and_are_never_guessed(table):
    await table.player("carol", sheet("O'Neil"))
    await table.player("dan", sheet("Adam"))
    assert "Played by carol" in await table.bob("character show", character="o’neil ")
    assert "taken by carol" in await table.bob.imports(sheet("O’NEIL"))
    assert "fits more than one player character: Ada Voss, Adam" in await table.bob("character show", character="ada")
    assert "Did you mean Ada Voss?" in await table.bob("character show", character="Ada Vos.")
    assert "Played by alice" in await table.bob("character show", character="voss")


async def test_stored_names_are_found_without_their_accents_and_an_exact_match_wins(table):
    gm = table.gm
    await gm.imports((SAMPLES / "accents.txt").read_text("utf-8") + f"\n{npc('Zoë')}{npc('Zoe')}", "npc")
    await table.player("carol", sheet("Jiří Kovář"))
    assert list(await gm.suggestions("npc show", "npc", "emil")) == ["Émile Brandão (NPC)", "Emilia Stroud (NPC)"]
    assert list(await gm.suggestions("npc show", "npc", "brandao")) == ["Émile Brandão (NPC)"]
    assert "Émile Brandão" in await table.alice("conflict", against="Emile Brandao")
    assert "Played by carol" in await gm("character show", character="kovar")
    assert "Zoë" in await gm("npc show", npc="zoë")
    assert "Zoë" not in await gm("npc show", npc="zoe")


@pytest.mark.one_database
async def test_the_two_benefits_and_extras_are_shown(table):
    await table.alice.imports(ADA + "Bonus Twists: wonder\nBonus Reserve: Engineer")
    assert "+2 Twists for Wonder\n+1 Reserve for Engineer" in await table.alice("character show")
    assert "Extras" in await table.gm.imports(npc("Gang", more="Extras: yes"), "npc")


@pytest.mark.one_database
async def test_the_gm_enters_a_sheet_for_someone_else(table):
    carol = table.person("carol")
    assert (await table.bob("character create", player=carol)).refused
    assert "gina for carol" in await table.gm.submit(
        await table.gm("character create", player=carol), sheet=sheet("Cy")
    )
    assert await carol.twists() == 9
    assert "sheet changes" in await table.gm.imports(sheet("Cy", "Biotech 4"), player=carol)


async def test_retiring_hands_over_to_the_players_next_character_and_can_be_reversed(table):
    await table.alice.imports(sheet("Second Self"))
    assert "Ada Voss is now the active character" in await table.alice("character retire")
    await table.alice.does("character retire")
    assert "/character create" in await table.alice("twists")
    assert "Ada Voss joins" in await table.alice.imports(ADA)
    assert await table.alice.twists() == 8


async def test_a_retired_character_can_be_looked_up_but_plays_no_more(table):
    hand = await table.alice("twists")
    await table.alice.does("take-complication", level="minor", description="A limp")
    offer = await table.gm("gm bad-luck", character="Ada", level="major", description="Rain")
    peril = await table.gm("gm cutscene", character="Ada", hazard="Flood")
    buttons = offer.button("Accept"), peril.button("Save"), hand.button("Theme")
    await table.alice.does("character retire")
    for button in buttons:
        refusal = await table.alice.click_old(button)
        assert (refusal.refused, "id:" in refusal) == (True, False)
    assert "Ada" not in await table.bob("status")
    assert "A limp" in await table.bob("log", character="Ada")
    assert "A limp" in await table.bob("effects", character="Ada")
    assert (await (await table.alice("character export", character="Ada")).file())[1].decode().strip() == ADA.strip()


@pytest.mark.one_database
async def test_every_name_on_a_sheet_is_offered_and_its_label_is_understood(table):
    ada = table.alice
    assert list(await ada.suggestions("take-complication", "core-value", "r")) == [
        "Self-Preservation 4",
        "Curiosity 5",
        "Freedom 3",
        "Order 2",
    ]
    assert list(await ada.suggestions("conflict", "profession", "eng")) == ["Engineer 2"]
    assert len(await ada.suggestions("conflict", "capability")) == 5
    assert len(await ada.suggestions("plot-immunity", "through")) == 12
    assert list(await ada.suggestions("theme", "character")) == ["Ada Voss"]
    assert await table.person("olga").suggestions("theme", "theme") == {}
    assert "+ Freedom 1" in await ada("take-complication", level="minor", description="x", core_value="Freedom 3")
    assert "Wonder (Scenic Vistas)" in await ada("theme", theme="scenic", description="y")
    assert "Engineer" in await ada("plot-immunity", hazard="z", through="Engineer (Profession)")
