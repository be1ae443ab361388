from dataclasses import replace

import pytest

from bot.ui import rendering, text
from engine.play import limits
from engine.records.base import Words, new_id
from engine.records.rows import Effect
from engine.rules import Level
from engine.store import games
from tests.projects.moves import under_way
from tests.support.sheets import npc

one_database = pytest.mark.one_database
LEVELS = (Level.MINOR, Level.MODERATE, Level.CRITICAL)
FADE, STAY = "Pass: the rest fade", "Pass: the rest stay"


def give(table, character, description, level="moderate", **options):
    effect = {"character": character, "description": description, "level": level, "kind": "complication"}
    return table.gm.does("gm effect", **effect, **options)


async def open_many(table, count, words="wound that came of a long fall down the stairs"):
    """Ada, Bo and the world each get a third, and a third are of each level."""
    await give(table, "party, world", "A first wound", "minor")
    first = [row for row in (await table.stored()).rows if isinstance(row, Effect)]
    copies = [
        replace(first[n % 3], id=new_id(), level=LEVELS[n // 3 % 3], description=Words(f"{n:04} {words}"))
        for n in range(3, count)
    ]
    await table.database.write(
        lambda connection: games.open_here(connection, table.channel.id, None, lock=True).add_all(copies)
    )
    table.interactions = 0


async def levels(table):
    """Of the open Effects, by their words."""
    effects = [row for row in (await table.stored()).rows if isinstance(row, Effect) and row.state == "open"]
    return {str(effect.description): effect.level for effect in effects}


def value_of(page, words):
    options = (option for menu in page.controls for option in menu.get("options", ()))
    return next(option["value"] for option in options if words in option.get("description", ""))


async def test_a_month_passes_with_thirty_effects_open_in_four_interactions(table):
    await open_many(table, 30)
    before = await levels(table)
    page = await table.gm("session downtime", time="A month")
    assert (page.private, "Next" in page.labels, page.text.count("wound")) == (True, False, 30)
    kept = []
    # The two that stay are in different menus, which is the worst case.
    for menu in page.controls[:2]:
        option = menu["options"][0]
        kept.append(next(words for words in before if words.startswith(option["description"][:4])))
        await table.gm.choose(page, menu["placeholder"], option["value"])
    await table.gm.click(page, FADE)
    assert table.interactions == 4

    faded = {words: level.stepped(-1) for words, level in before.items() if level is not Level.MINOR}
    assert await levels(table) == faded | {words: before[words] for words in kept}
    receipt = table.posted()[-1]
    assert ("Time passes" in receipt, "A month" in receipt, "Time has passed" in page) == (True, True, True)
    await table.gm.click(receipt, "Undo")
    assert await levels(table) == before
    assert page.text.count("stays") == 2, "the choices come back"


async def test_each_effect_has_a_fate_of_its_own_and_the_choices_survive_a_restart(table):
    for words in ("Kept", "Ended", "Stepped", "Untouched"):
        await give(table, "Ada", words)
    await table.gm.does("session end")
    page = await table.gm("session downtime")
    await table.gm.choose(page, "Keep", value_of(page, "Kept"))
    await table.gm.click(page, "End some")
    await table.gm.choose(page, "End", value_of(page, "Ended"))
    await table.restart()
    await table.gm.click(page, "Step some down")
    await table.gm.choose(page, "Step down", value_of(page, "Stepped"))
    assert all(fate in page for fate in ("Moderate, stays", "Moderate, ends", "Moderate, steps to Minor"))
    assert "is empty" in await table.gm.fill(page, STAY, time=" ")
    await table.gm.fill(page, STAY, time="A winter")
    assert await levels(table) == {"Kept": "moderate", "Stepped": "minor", "Untouched": "moderate"}
    details = await table.bob.click(table.posted()[-1], "Details")
    assert details.private
    assert "Ada Voss: Moderate → over\nEnded\n▼ Ada Voss: Moderate → Minor\nStepped" in details


async def test_it_leaves_alone_what_the_gm_did_not_see(table):
    for words in ("Seen", "Worsened", "Reworded"):
        await give(table, "Ada" if words == "Worsened" else "Bo" if words == "Seen" else "world", words)
    page = await table.gm("session downtime", time="A week")
    await table.gm.click(page, "End some")
    await table.gm.choose(page, "End", value_of(page, "Worsened"))
    await give(table, "Bo", "Later", "minor")
    await table.gm.click(await table.gm.choose(await table.gm("effects"), "Heal", "Ada"), "Step up")
    await table.gm.fill(await table.gm.choose(await table.gm("effects"), "Heal", "world"), "Reword", description="New")
    await table.gm.click(page, "↻")
    assert page.text.count("new or changed") == 3
    await table.gm.choose(page, "End", value_of(page, "New"))
    await table.gm.click(page, FADE)
    assert await levels(table) == {"Seen": "minor", "Worsened": "major", "Later": "minor"}
    assert "since you saw them: 2 Effects" in page


async def test_secret_effects_fade_too_and_the_table_hears_nothing_of_them(table):
    await table.gm.imports(npc("Shade", more="Hidden: yes"), "npc")
    await give(table, "Shade", "Limping")
    await give(table, "Ada", "Poisoned", secret=True)
    await give(table, "the world", "Blackout")
    page = await table.gm("session downtime", time="A week")
    assert page.text.count("🔒") == 2
    await table.gm.click(page, FADE)
    assert set((await levels(table)).values()) == {"minor"}
    assert "2 secret Effects changed too" in page
    receipt = table.posted()[-1]
    assert receipt.text.splitlines()[1:] == ["> A week", "1 Effect stepped down"]
    export = (await (await table.bob("game export")).file())[1].decode()
    for told in (export, await table.bob.click(receipt, "Details"), await table.bob("log")):
        assert not any(secret in told for secret in ("Shade", "Limping", "Poisoned"))
    await table.gm.does("undo")
    assert set((await levels(table)).values()) == {"moderate"}


async def test_a_gm_can_look_up_what_became_of_secret_effects_even_after_their_holder_is_revealed(table):
    await table.gm.imports(npc("Shade", more="Hidden: yes"), "npc")
    await give(table, "Shade", "Limping")
    await give(table, "Ada", "Poisoned", "minor", secret=True)
    await give(table, "Ada", "Poisoned", "minor")
    await table.gm.click(await table.gm("session downtime", time="A week"), FADE)
    receipt = table.posted()[-1]
    await table.gm.click(await table.gm("npc show", npc="Shade"), "Reveal")
    for told in (await table.gm("log"), await table.gm.click(receipt, "Details")):
        assert "🔒 Shade: Moderate → Minor\nLimping\n🔒 Ada Voss: Minor → over\nPoisoned" in told
        assert told.text.count("🔒") == 2
    assert "🔒" not in (await table.bob("log")).text + (await table.bob.click(receipt, "Details")).text


@one_database
async def test_a_gms_log_has_the_secret_effects_that_were_cleared_with_public_ones(table):
    await give(table, "Ada", "Poisoned", secret=True)
    await give(table, "Ada", "Limping")
    await table.gm.click(await table.gm("effects", character="Ada"), "Clear all")
    assert "🔒 Ada Voss: Moderate → over\nPoisoned" in await table.gm("log")
    assert "Poisoned" not in await table.alice("log")


async def test_the_page_says_how_much_time_each_project_has_had(table):
    async def let_pass(time):
        await table.gm.click(await table.gm("session downtime", time=time), "Let it pass")

    await let_pass("A year")
    await under_way(table)
    await let_pass("A week")
    await under_way(table, name="A dock")
    await let_pass("A slip")
    await table.gm.does("undo")
    await let_pass("Two days")
    page = await table.gm("session downtime")
    assert "A star atlas\nTime: Three weeks\nPassed so far: A week and Two days" in page
    assert "A dock\nTime: Three weeks\nPassed so far: Two days" in page


async def test_projects_finish_in_it_and_can_then_leave_an_advantage(table):
    atlas, dock = await under_way(table), await under_way(table, name="A dock")
    page = await table.gm("session downtime", time="A month")
    await table.gm.choose(page, "Finish Projects", "atlas", "dock")
    await table.gm.choose(page, "Finish Projects", "Don't finish A dock")
    await table.gm.fill(page, "Change the time", time="A year")
    await table.gm.click(page, "Let it pass")
    receipt = table.posted()[-1]
    assert ("A year" in receipt, "Ada Voss finishes A star atlas" in receipt) == (True, True)
    assert ("Finished" in atlas, "Finished" in dock) == (True, False)
    given = await table.gm.fill(receipt, "Advantage from A star atlas", advantage="Safe routes", on="world")
    assert "The world has a Moderate Advantage" in given
    assert "has left its Advantage" in await table.gm.click(receipt, "Advantage from A star atlas")


@one_database
async def test_a_second_press_and_an_earlier_page_do_nothing(table):
    await give(table, "Ada", "A cut", "critical")
    earlier = await table.gm("session downtime", time="A day")
    old_button = earlier.button(FADE)
    page = await table.gm("session downtime", time="A week")
    button = page.button(FADE)
    assert "newer one" in await table.gm.click_old(old_button)
    await table.gm.click(page, FADE)
    assert "passed already" in await table.gm.click_old(button)
    assert await levels(table) == {"A cut": "major"}


async def test_the_page_gives_each_owners_biotech_and_each_effects_age(table):
    await give(table, "Ada", "Old")
    await table.gm.does("session end")
    await give(table, "the world", "From the break")
    await table.gm.does("session start")
    await give(table, "Ada", "Fresh", "minor")
    assert (await table.gm("session downtime")).text.splitlines()[1:10] == [
        "Ada Voss",
        "Biotech 2",
        "▼ Moderate, 1 session old",
        "Old",
        "▼ Minor, recent",
        "Fresh",
        "The world",
        "▼ Moderate, 1 session old",
        "From the break",
    ]


@one_database
@pytest.mark.parametrize("words", ["*_" * 240, "古い部隊が港を守っている。" * 38], ids=["marks", "japanese"])
async def test_every_effect_is_on_a_page_and_in_its_menu_however_long(table, words):
    await open_many(table, 70, words)
    page, read, offered = await table.gm("session downtime", time="A week"), "", set()
    while True:
        assert rendering.size_in_bytes(page.message.components) <= text.MOST_BYTES
        read += page.text
        offered |= {one["value"] for menu in page.controls[:2] for one in menu.get("options", ())}
        if "Next" not in page.labels:
            break
        await table.gm.click(page, "Next")
    assert (read.count("▼"), len(offered), read.count("If the rest fade")) == (70, 70, 3)
    await table.gm.choose(page, "Go to page", "2:")
    assert "Page 2 of 3" in page


@one_database
async def test_the_receipt_fits_a_phone(table, phone):
    await open_many(table, 9)
    await under_way(table)
    page = await table.gm("session downtime", time="A month of quiet repairs in the outer docks")
    await table.gm.choose(page, "Finish Projects", "atlas")
    await table.gm.click(page, FADE)
    assert await phone.rows(table.posted()[-1]) <= 8


@pytest.mark.slow
@one_database
async def test_the_most_effects_that_a_game_holds_fade_at_once_and_the_game_still_moves(table):
    await open_many(table, limits.OPEN_EFFECTS, "😀" * 495)
    await table.gm.click(await table.gm("session downtime", time="An age"), FADE)
    assert "668 Effects ended\n1,332 Effects stepped down" in table.posted()[-1]
    elsewhere = table.gm.at(table.guild.create_text_channel("elsewhere"))
    await elsewhere.does("game import", file=await (await table.gm("game export")).file())
    assert "1,332 Effects stepped down" in await elsewhere("log")
