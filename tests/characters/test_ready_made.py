import asyncio
from datetime import UTC, datetime

import pytest

from bot.ui import CustomId
from engine.play.caller import Caller, Person
from engine.play.characters import ready_made
from engine.play.characters.ready_made import ours
from engine.play.characters.saving import SheetSaved
from engine.play.runner import Runner
from engine.rules.refusals import NotNow
from engine.rules.review import remarks
from tests.support.sheets import sheet


async def claim(person, gallery, place, **answers):
    return await person.fill(gallery, gallery.labels[place], **answers)


def test_ours_are_by_the_book_and_span_the_range_of_import():
    assert [remarks(ready) for ready in ours().values()] == [[]] * 6
    assert [ready.import_ for ready in ours().values()] == [9, 8, 7, 6, 5, 4]


@pytest.mark.one_database
async def test_a_newcomers_first_complication_pays_whoever_they_pick(table):
    for name in ("Cy", "Di", "Ed", "Flo", "Gus", "Hal"):
        newcomer = table.person(name)
        joined = await claim(newcomer, await newcomer("character pick"), 0)
        taken = await newcomer("take-complication", level="major", description="Arrested")
        if "lost to the cap. Take it anyway?" in taken:
            await newcomer.click(taken, "Go ahead")
        assert await newcomer.twists() > joined.twists, joined


def test_the_keys_on_posted_buttons_and_earlier_claims_name_the_same_characters():
    firsts = ["Odile", "Tam", "Inspector", "Suvi", "Marshal", "Patience"]
    assert [ours()[f"ours{number}"].name.split()[0] for number in range(1, 7)] == firsts


@pytest.mark.one_database
async def test_the_gm_edits_a_ready_made_character_which_stays_on_offer(table):
    gm = table.gm
    await gm.imports(sheet("Old Ash"), ready_made=True)
    assert "Old Ash" in await gm.suggestions("character edit", "character", "ash")
    assert (await table.bob("character edit", character="Old Ash")).refused
    form = await gm("character edit", character="ash")
    assert "Wit 1 → 2" in await gm.submit(form, sheet=sheet("Old Ash").replace("Wit 1", "Wit 2"))
    assert "Ash" not in await gm("status")
    assert "Wit 2" in (await table.bob.click(await table.bob("character pick"), "See Old")).form_text


@pytest.mark.one_database
async def test_a_gm_and_four_strangers_are_in_a_conflict_within_twenty_interactions(server):
    created = await server.gm("game create", name="Tides")
    assert created.labels[:3] == ["Pick a ready-made", "Build my own", "Paste a sheet"]
    for name in ("Wren", "Xia", "Yusuf", "Zed"):
        stranger, before = server.person(name), server.interactions
        joined = await claim(stranger, await stranger.click(created, "Pick a ready-made"), 0, name=name)
        assert f"{name} joins the story" in joined
        assert server.interactions - before == 3
    await server.gm.does("session start")
    card = await server.gm.does("conflict", against="party", character="Guard 3 2 4")
    assert all(name in card for name in ("Wren", "Xia", "Yusuf", "Zed"))
    assert server.interactions == 15


@pytest.mark.parametrize("prepared", [False, True], ids=["ours", "the GM's"])
async def test_two_who_claim_at_once_do_not_both_get_it_and_undo_frees_it(table, prepared):
    if prepared:
        await table.gm.imports(sheet("Prepared"), ready_made=True)
    gallery = await table.bob("character pick")
    first, key = gallery.labels[0], CustomId.read(gallery.controls[0]["custom_id"]).ref
    form = await table.bob.click(gallery, first)
    assert "Core Values" in form.form_text

    def claiming(user_id, name):
        # A runner each, so that only the database stands between them.
        caller = Caller(Person(user_id, name), table.guild.id, table.channel.id, datetime.now(UTC))
        return ready_made.claim(key, name)(Runner(table.database), caller)

    results = await asyncio.gather(claiming(1, "Cy"), claiming(2, "Di"), return_exceptions=True)
    assert {type(result) for result in results} == {SheetSaved, NotNow}
    assert "has been claimed" in await table.bob.submit(form)
    assert first not in (await table.bob("character pick")).labels
    await table.gm.does("undo")
    assert first in (await table.bob("character pick")).labels


async def test_what_the_gm_prepares_is_out_of_play_until_claimed_and_can_be_withdrawn(table):
    gm, carol = table.gm, table.person("carol")
    assert (await table.bob.imports(sheet("Mine"), ready_made=True)).refused
    await gm.submit(await gm("character create", ready_made=True), sheet=sheet("Ash", more="Notes: A quiet one."))
    await gm.imports(sheet("Birch"), ready_made=True)
    assert "Ash" not in await gm("status")
    assert "no longer offered" in await gm.choose(await gm("character pick"), "Withdraw", "Birch")
    gallery = await carol("character pick")
    assert ("A quiet one." in gallery, "Birch" in gallery) == (True, False)
    assert "taken by alice" in await claim(carol, gallery, 0, name="Ada Voss")
    assert "Ash joins" in await claim(carol, gallery, 0)
    assert await carol.twists() == 9
    assert "Played by carol" in await gm("character show", character="Ash")


@pytest.mark.one_database
async def test_a_long_list_is_paged(table):
    for name in ("Ash", "Birch", "Cedar"):
        await table.gm.imports(sheet(name), ready_made=True)
    first = await table.gm("character pick")
    assert "Patience of Stars" not in first
    assert "Patience of Stars" in await table.gm.click(first, "Next")
