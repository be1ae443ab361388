"""A conflict among hidden NPCs, and an NPC's first scores."""

import json

import pytest

from tests.conflicts.fights import ADAS, behind_more, duel, keys, waits
from tests.effects.test_changing import single
from tests.sessions.evening import markdown_of
from tests.support.sheets import npc

SECRETS = ("Moth", "Viper", "coup", "throne", "Poisoned")


async def coup(table):
    for name in ("Moth", "Viper"):
        await table.gm.imports(npc(name, more="Hidden: yes"), "npc")
    return await table.gm(
        "conflict", against="Viper 1 1 1", character="Moth 3 2 4", title="The coup", goal="The throne"
    )


async def what_the_table_knows(table):
    asked = [await table.alice(command) for command in ("log", "effects", "status", "session recap")]
    _, exported = await (await table.alice("game export")).file()
    return "\n".join([*(seen.text for seen in (*asked, *table.posted())), exported.decode()])


async def test_a_conflict_among_hidden_npcs_leaves_no_trace_for_the_table(table):
    card = await coup(table)
    assert card.private
    assert "Decisive" not in card
    assert "No contest: Moth wins" in card
    assert await waits(table) == []
    assert "Someone" not in await what_the_table_knows(table)
    resolve = card.button("Resolve")
    assert (await table.alice.click_old(resolve)).refused
    form = await table.gm.click(card, "Resolve")
    await table.gm.submit(form, **{key: "Poisoned" for key in form.fields if key.startswith("effect.")})
    assert "Moth succeeded: The throne" in card
    assert "Moth succeeded: The throne" in await table.gm("log", search="coup")
    assert "Poisoned" in await table.gm("effects")
    assert (await table.gm.click(card, "Next round")).private
    known = await what_the_table_knows(table)
    assert not [word for word in (*SECRETS, "Someone", "ConflictOpened", "ConflictResolved") if word in known]
    _, exported = await (await table.gm("game export")).file()
    assert [row["secret"] for row in json.loads(exported)["Conflict"]] == [True, True]


@pytest.mark.one_database
async def test_its_effects_stay_secret_when_their_holder_is_revealed(table):
    card = await coup(table)
    form = await table.gm.click(card, "Resolve")
    await table.gm.submit(form, **{key: "Poisoned" for key in form.fields if key.startswith("effect.")})
    await table.gm.click(await table.gm("npc show", npc="Viper"), "Reveal")
    known = await what_the_table_knows(table)
    assert [word for word in SECRETS if word in known] == ["Viper"]


@pytest.mark.one_database
async def test_adding_someone_known_asks_first_and_then_gives_the_table_the_card(table):
    card = await coup(table)
    await table.gm.click(card, "More")
    question = await table.gm.fill(card, "Add", names="Ada", side="A new side")
    assert "This conflict is secret" in question
    await table.gm.click(question, "Go ahead")
    public = next(seen for seen in table.posted() if "The coup" in seen and seen.labels)
    await table.alice.fill(public, "Approach", **ADAS)
    assert "Someone 2 · 2" in public
    assert "Moth" not in await what_the_table_knows(table)


@pytest.mark.one_database
async def test_showing_the_table_checks_the_title_for_hidden_names(table):
    card = await coup(table)
    await table.gm.click(card, "More")
    await table.gm.fill(card, "Title", title="Moth strikes")
    assert "may give away Moth" in await behind_more(table.gm, card, "Show the table")
    assert "Moth" not in await what_the_table_knows(table)


async def test_an_npc_with_only_a_name_is_asked_for_its_scores_and_keeps_them(table):
    await table.gm.imports("Name: Quill", "npc")
    card = await duel(table, "Quill")
    unnamed = await table.gm.fill(card, "Approach", scores="3 2 4")
    assert "Give the Capability's name" in unnamed
    await table.gm.fill(unnamed, "Fix", scores="Secrecy 3, Clerk 2, meta 4")
    assert "Quill · 20" in card
    kept = await table.gm("npc show", npc="Quill")
    assert all(score in kept for score in ("Secrecy 3", "Clerk 2", "Metatech 4"))
    assert "Secrecy" not in await what_the_table_knows(table)
    await table.gm.does("undo")
    assert "Metatech" not in await table.gm("npc show", npc="Quill")


@pytest.mark.one_database
async def test_scores_that_are_given_while_resolving_are_kept_across_an_undo_and_not_asked_again(table):
    await table.gm.imports("Name: Quill", "npc")
    card = await duel(table, "Quill")
    assert "from 1 to 5" in await table.gm.fill(card, "Resolve", scores="3 2 Metatech 9")
    await table.gm.fill(card, "Resolve", scores="Secrecy 3 Clerk 2 Metatech 4")
    await table.gm.click(card, "Undo")
    await table.gm.click(card, "Resolve as before")
    assert "Metatech 4" in await table.gm("npc show", npc="Quill")
    again = await duel(table, "Quill")
    await table.gm.fill(again, "Resolve")
    assert "Quill · 20" in again


def hints(form):
    labels = [part for part in form.result.modal["components"] if "component" in part]
    return {label["component"]["custom_id"]: label.get("description") or "" for label in labels}


def warned(form):
    return [key for key, hint in hints(form).items() if hint.startswith("The table reads this.")]


@pytest.mark.one_database
async def test_a_field_about_a_hidden_npc_says_that_the_table_reads_it_and_rewording_its_effect_is_secret(table):
    gm = table.gm
    await gm.imports(npc("Moth", more="Hidden: yes"), "npc")
    await gm.does("conflict", against="Moth 3 2 4", character="Ada", **ADAS)
    card = next(seen for seen in table.posted()[::-1] if "Resolve" in seen.labels)
    panel = await gm.click(card, "More")
    moth = await gm.choose(panel, "Act for", "Moth")
    assert warned(await gm.click(moth, "Declare")) == ["description"]
    form = await gm.click(card, "Resolve")
    assert warned(form) == ["goals", *keys(form, "effect.")]
    await gm.submit(form)
    form = await gm.click(card, "Describe")
    assert warned(form) == list(form.fields)
    await gm.submit(form, **{list(form.fields)[-1]: "Cracked mask"})
    assert "Someone: Cracked mask" in await table.alice("session recap")

    form = await gm.click(await single(table, "Moth"), "Reword")
    assert "Only GMs read this" in form.form_text
    await gm.submit(form, description="A royal birthmark")
    assert "birthmark" in await gm("effects")
    await gm.fill(card, "Describe", **{next(iter((await gm.click(card, "Describe")).fields)): "A bruise"})
    await gm.click(card, "Next round")
    known = await what_the_table_knows(table) + await markdown_of(await table.alice("session recap", campaign=True))
    assert ("Cracked mask" in known, "birthmark" in known, "Moth" in known) == (True, False, False)
    assert "No entry" in await table.alice("log", search="birthmark")
    form = await gm.click(await single(table, "Ada"), "Reword")
    assert "The table reads this" in form.form_text


@pytest.mark.one_database
async def test_no_field_of_a_secret_conflict_says_that_the_table_reads_it(table):
    assert not warned(await table.gm.click(await coup(table), "Resolve"))
