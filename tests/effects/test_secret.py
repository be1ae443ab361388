"""Effects that only GMs know of, and Effects on the world."""

import json
import re

import pytest

from bot.cogs.effects import EffectAction
from bot.ui import CustomId
from tests.support.moves import spend
from tests.support.sheets import ADA, npc

PLAIN = {"level": "minor", "kind": "complication"}


def give(table, character, description="Poisoned", **options):
    return table.gm("gm effect", character=character, description=description, **PLAIN | options)


async def all_that_a_player_gets(table):
    alice = table.alice
    commands = ("effects", "status", "twists", "log", "session recap", "character show")
    cards = [await alice(command) for command in commands]
    cards += [await alice("effects", character="Ada"), await alice("log", search="poisoned")]
    got = [[card.raw, card.labels] for card in cards]
    got.append(await alice.suggestions("theme", "counters"))
    for download in (await alice("game export"), await alice.click(await alice("privacy"), "Download mine")):
        got.append(sorted((await download.file())[1].decode().splitlines()))
    return re.sub(r"\b[0-9a-f]{12}\b|\d{17,}", "id", json.dumps(got, ensure_ascii=False))


async def test_nothing_that_the_gm_does_with_a_secret_effect_reaches_a_player(table):
    gm = table.gm
    await give(table, "Ada", "A known cut")
    before = await all_that_a_player_gets(table)
    posted = [one.raw for one in table.posted()]

    for kind in ("complication", "advantage"):
        given = await give(table, "party, the world", kind=kind, secret=True)
        assert (given.private, "Secret until you reveal it" in given) == (True, True)
    for label in ("Step up", "Clear"):
        assert (await gm.click(await gm.choose(await gm("effects"), "Heal", "Bo"), label)).private
    assert (await gm("undo")).private
    await gm.fill(await gm.choose(await gm("effects"), "Heal", "world"), "Reword", description="Poisoned wells")

    assert (await gm("effects")).text.count("🔒 Secret") == 6
    assert [one.raw for one in table.posted()] == posted
    assert await all_that_a_player_gets(table) == before


async def test_revealing_tells_the_table_once_and_is_final(table):
    given = await give(table, "Ada, world", secret=True)
    revealed = await table.gm.click(await table.gm.choose(await table.gm("effects"), "Heal", "Ada"), "Reveal")
    assert not revealed.private
    assert "Ada Voss's Minor Complication is revealed" in revealed
    assert "The world" not in await table.bob("effects")
    assert "final" in await table.gm("undo")
    assert "The world's Minor Complication is revealed" in await table.gm.click(given, "Reveal")
    assert (await table.bob("effects")).text.count("Poisoned") == 2
    assert "knows of that Effect already" in await table.gm.click(given, "Reveal")


async def test_an_effect_on_a_hidden_npc_is_secret_and_says_so(table):
    gm = table.gm
    await gm.imports(npc("Shade", more="Hidden: yes"), "npc")
    assert "Secret while the NPC is hidden" in await give(table, "Shade", "Limping")
    assert "Give theirs by itself" in await give(table, "Shade, the world")
    given = await give(table, "Shade, Ada", secret=True)
    assert "Shade is hidden" in await gm.click(given, "Reveal")
    await gm.click(await gm("npc show", npc="Shade"), "Reveal")
    listed = await table.bob("effects")
    assert ("Limping" in listed, "Poisoned" in listed) == (True, False)
    assert "2 Effects are revealed" in await gm.click(given, "Reveal")


async def test_clearing_a_mix_tells_the_table_only_what_it_knew_and_one_undo_restores_all(table):
    await give(table, "Ada", "A known cut")
    await give(table, "Ada", secret=True)
    cleared = await table.gm.click(await table.gm("scene"), "Clear Minors")
    assert "also changed 1 secret Effect" in cleared.followup()
    assert cleared.followup().private
    assert "1 Effect cleared" in table.posted()[-1]
    await table.gm.click(cleared, "Undo")
    assert "Poisoned" in await table.gm("effects")
    assert not any("Poisoned" in one or "secret" in one for one in (*table.posted(), await table.bob("log")))


@pytest.mark.one_database
async def test_a_secret_effect_neither_binds_a_player_nor_stands_in_the_way_of_their_undo(table):
    await table.alice.submit(await table.alice("character edit"), sheet=ADA.replace("Biotech 2", "Biotech 3"))
    await give(table, "Ada", secret=True)
    await table.alice.does("undo")
    assert "Biotech 2" in await table.alice("character show")
    await spend(table.alice, description="Poisoned")
    assert (await table.alice("theme", theme="Wonder", description="A cure", counters="Poisoned")).refused


@pytest.mark.one_database
async def test_the_world_is_offered_and_a_character_of_that_name_keeps_it(table):
    world = (await table.gm.suggestions("gm effect", "character", "wor"))["The world"]
    await table.gm.imports(npc("World"), "npc")
    assert "▼ The world has" in await give(table, world)
    assert "▼ World has" in await give(table, "world")
    assert "nothing to reveal" in await give(table, "Ada", level="trivial", secret=True)


@pytest.mark.one_database
async def test_the_form_gives_a_secret_effect_without_a_command(table):
    form = await table.gm.click_old({"custom_id": str(CustomId(EffectAction.ADD))})
    given = await table.gm.submit(form, character=["world", "party"], description="Watched", audience="Only GMs")
    assert (given.private, "The world, Ada Voss and Bo Reyes each have" in given) == (True, True)


@pytest.mark.one_database
async def test_a_sheet_and_the_gm_panel_mark_which_effects_are_secret(table):
    for level, secret in (("minor", False), ("major", True)):
        effect = {"level": level, "kind": "complication", "description": "A cough", "secret": secret}
        await table.gm.does("gm effect", character="Ada", **effect)
    panel = await table.gm.click(await table.alice.does("conflict", against="Guard 3 2 4"), "More")
    for card in (await table.gm("character show", character="Ada"), panel):
        assert ("Major Complication 🔒" in card, card.text.count("🔒"), "Minor Complication" in card) == (True, 1, True)
