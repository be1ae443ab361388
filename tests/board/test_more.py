"""A GM prepares and runs a campaign from **More**, without typing a command."""

import pytest

from tests.support.sheets import npc, sheet

one_database = pytest.mark.one_database


async def press(person, label):
    return await person.click(await person.more(), label)


async def test_notes_lists_only_the_notes_that_one_may_read_and_makes_another(table):
    gm = table.gm
    await gm.fill(await press(gm, "Notes"), "Make a note", text="The Duke is dying", readers="Only me")
    await table.bob.click(await table.bob("note", text="A slip"), "Remove")
    await gm.click(await gm("note", text="The well is dry", private=True), "Reveal")
    for number in range(7):
        await table.alice.does("note", text=f"Clue {number}")
        await gm.does("gm twists", character="Ada", amount=-1)
    notes = await press(gm, "Notes")
    assert (notes.private, notes.text.count("Clue"), "The well is dry" in notes) == (True, 7, True)
    assert "Ada Voss" not in notes
    await gm.click(notes, "Older")
    assert (notes.text.count("📝"), "The Duke is dying" in notes) == (2, True), "the title and one note"
    assert "Older" not in (await press(table.bob, "Notes")).labels


@one_database
@pytest.mark.parametrize("gm_plays", [False, True])
async def test_a_conflict_is_prepared_between_sessions(table, gm_plays):
    gm = table.gm
    if gm_plays:
        await gm.imports(sheet("Gus"))
    await gm.imports(npc("Warden"), "npc")
    await gm.does("session end")
    preview = await gm.submit(await press(gm, "Prepare"), against="Warden", title="The raid", goal="Arrest")
    assert (preview.private, "Bo Reyes" in preview) == (True, True)
    await gm.click(preview, "Keep for later")
    listed = await press(gm, "Prepared")
    assert "The raid\nWarden\n🎯 Arrest" in listed
    assert "Prepare a conflict" in listed.labels


@one_database
async def test_preparing_a_conflict_against_a_player_is_refused_in_the_forms_words(table):
    refusal = await table.gm.submit(await press(table.gm, "Prepare"), against="Ada")
    assert refusal.text == "🚫 That names the players' side, and not its opponents."


@one_database
async def test_a_hidden_plot_is_started_changed_paid_for_and_revealed(table):
    gm = table.gm
    plots = await press(gm, "Plots")
    assert "**Price** takes a whole number" in (await gm.fill(plots, "Start one", name="Coup", price="lots")).raw
    assert (await gm.fill(plots, "Start one", name="Coup", price="6", audience="Only GMs")).private
    plot = await gm.choose(await press(gm, "Plots"), "GM: manage", "Coup")
    assert plot.labels == ["Put Twists in", "Delay", "Name and price", "Reveal", "Veto"]
    await gm.fill(plot, "Name and price", name="The coup", price="4")
    await gm.fill(plot, "Put Twists in", amount="3")
    await gm.click(plot, "Delay")
    assert plot.labels == ["Resume", "Name and price", "Reveal", "Veto"]
    assert "coup" not in await press(table.bob, "Plots")
    await gm.click(plot, "Reveal")
    assert "3 of 4, delayed" in await press(table.bob, "Plots")


@one_database
async def test_a_player_proposes_a_plot(table):
    form = await table.alice.click(await press(table.alice, "Plots"), "Start one")
    assert list(form.fields) == ["name"]
    assert "alice proposes a Plot: Exodus" in await table.alice.submit(form, name="Exodus")
