import threading
from io import BytesIO

import discord
import pytest
from PIL import Image

from bot.cogs.sessions import cards, conflict_story, fitting
from bot.ui import chart
from engine.play import sessions
from engine.play.caller import Caller, Person
from engine.play.sessions import recap as recaps
from engine.records.base import Who, Words
from engine.records.conflicts import Intent
from engine.records.events import ConflictResolved, Consequence, Verdict
from engine.rules import Level
from tests.conflicts.fights import ADAS, BOS
from tests.sessions.evening import attached, in_order, markdown_of, play_an_evening
from tests.support.moves import spend
from tests.support.seen import Seen
from tests.support.sheets import npc, sheet


def lines(card):
    return [line for line in card.text.splitlines() if line]


def as_gm(table, use_case):
    caller = Caller(Person(table.gm.member.id, "gina"), table.guild.id, table.channel.id, discord.utils.utcnow())
    return use_case(table.env.bot.runner, caller)


async def test_the_recap_retells_the_session_without_what_was_undone(table):
    await spend(table.alice, description="A door opens")
    await spend(table.alice, description="A mistake")
    await table.alice.does("undo")
    await table.gm.does("scene", title="The vault")
    await table.alice.does("take-complication", level="moderate", description="The alarm")
    await table.gm.does("plot start", name="Revolution", price=20)
    recap = await table.gm("session end")
    assert not recap.private
    assert recap.text.index("A door opens") < recap.text.index("Scene 2: The vault") < recap.text.index("The alarm")
    assert "Ada Voss (alice) 8 → 8/10" in recap
    assert "0 of 20" in recap
    assert "attached file" not in recap
    markdown = await markdown_of(recap)
    assert attached(recap, ".md").filename == "tides-session-1.md"
    assert "## Scene 2: The vault" in markdown
    assert "Ada Voss (alice): 8 → 5 → 8" in markdown
    assert "mistake" not in markdown
    await table.gm.does("session start")
    await spend(table.alice, description="Next week")
    old = await table.bob("session recap", number=1)
    assert ("A door opens" in old, "Next week" in old) == (True, False)
    assert "latest is 2" in await table.bob("session recap", number=3)


@pytest.mark.one_database
async def test_a_full_evening_fits_50_rows_and_tells_every_conflicts_goal_and_outcome(table, phone):
    await play_an_evening(table)
    recap = await table.gm("session end")
    assert 40 <= await phone.rows(recap) <= 50
    assert attached(recap, ".png")
    assert in_order(
        recap.text,
        "Scene 2: The docks",
        "The ledger\n",
        "Ada Voss succeeded: Get the ledger out",
        "Scene 3: The guild hall",
        "Ines Okafor succeeded: Hold the doors until dawn",
        "Rioters failed: Loot the hall",
        "Scene 4: The roof",
        "Ines Okafor failed: Reach the airship",
        "Ines Okafor escalated",
        "Brannoch accepts their fate",
        "Unfinished",
    )
    assert ("Flourish" in recap, "·" in recap, "file has the rest" in lines(recap)[-1]) == (False, False, True)
    markdown = await markdown_of(recap)
    small_change = [f"{what} {scene}" for what in ("Flourish", "Bruise", "Opening") for scene in "123"]
    in_conflicts = [
        "Ines Okafor escalated",
        "under her arm",
        "A crushed hand",
        "Voss: Trivial Complication from Rioters",
    ]
    assert not [text for text in (*small_change, *in_conflicts, "Order 2 → **5**") if text not in markdown]

    started = await table.gm("session start")
    previously = Seen(started.result, started.message)
    assert "Session 2" in started.followup()
    assert await phone.rows(previously) <= 36
    assert in_order(
        previously.text, "Previously", "Reach the airship", "accepts their fate", "Carried over", "Free the"
    )


async def test_a_conflict_is_told_as_it_stands_after_its_outcome_and_words_change(table):
    card = await table.alice.does("conflict", against="Guard 3 2 4", title="The gate", goal="Get past", **ADAS)
    assert "The gate" in (await table.bob("session recap")).text.partition("Unfinished")[2]
    await table.gm.fill(card, "Resolve")
    await table.gm.does("session end")
    await table.gm.fill(card, "Outcome", title="The back gate", reached="Guard")
    form = await table.gm.click(card, "Describe")
    await table.gm.submit(form, **dict.fromkeys(form.fields, "Bruised"))
    recap = await table.bob("session recap")
    for told in (recap.text, await markdown_of(recap)):
        assert in_order(told, "The back gate", "Guard succeeded", "Ada Voss failed: Get past", "Bruised (Minor)")
        assert told.count("⚔️") == 1
    assert "victory" not in recap
    await table.gm.does("session start")
    assert "Between sessions" not in await table.bob("session recap")


@pytest.mark.one_database
async def test_a_brawl_with_no_outcome_says_so(table):
    card = await table.gm.does("conflict", against="party", character="Ogre 3 3 4", goal="Eat")
    for player, picks in ((table.alice, ADAS), (table.bob, BOS)):
        await player.fill(card, "Approach", **picks)
    await table.gm.fill(card, "Resolve")
    assert "Ogre wanted: Eat\nWho succeeded wasn't recorded.\n▼ Ogre: " in await table.bob("session recap")


@pytest.mark.one_database
async def test_effects_that_read_alike_share_a_line_whose_words_suit_a_crowd(table):
    card = await table.gm.does("conflict", against="party", character="40 rioters 1 1 1")
    for player, picks in ((table.alice, ADAS), (table.bob, BOS)):
        await player.fill(card, "Approach", **picks)
    assert "Rioters suffer Critical from Ada Voss" in await table.bob.click(
        await table.bob.click(card, "More"), "Details"
    )
    await table.gm.fill(card, "Resolve")
    recap = await table.bob("session recap")
    assert "▼ Rioters: 2 Critical Complications\n" in recap
    assert "▼ Rioters: 2 Critical Complications from Ada Voss and Bo Reyes" in await markdown_of(recap)
    assert "▼ Rioters: Critical Complication from Ada Voss" in await table.bob("log")


@pytest.mark.one_database
async def test_a_plot_that_was_paid_for_over_two_sessions_says_what_was_paid_earlier(table):
    await table.gm.does("plot start", name="Revolt", price=6)
    await table.alice.does("plot add", plot="Revolt", amount=3, theme="Wonder", core_value="Curiosity")
    await table.gm.does("session end")
    await table.gm.does("session start")
    await table.bob.does("plot add", plot="Revolt", amount=2, theme="Action", core_value="Loyalty")
    assert "has 5 of 6 Twists\nPaid by Bo Reyes (2)\nPaid earlier: 3" in await table.bob("session recap")
    form = await table.bob("character edit")
    await table.bob.submit(form, sheet=form.fields["sheet"]["value"].replace("Bo Reyes", "Bo Vane"))
    await table.bob.does("plot add", plot="Revolt", amount=1)
    assert "is complete\nPaid by Bo Vane (3)\nPaid earlier: 3" in await table.bob("session recap")


async def test_a_plot_is_told_once_as_it_stands_with_who_paid(table):
    await table.gm.does("plot start", name="Revolt", price=4)
    await table.alice.does("plot add", plot="Revolt", amount=3, theme="Wonder", core_value="Curiosity")
    await table.gm.does("plot add", plot="Revolt", amount=1)
    complete = await table.bob("session recap")
    assert "“Revolt” is complete\nPaid by Ada Voss (3), the GM (1)" in complete
    assert complete.text.count("Revolt") == 1
    await table.gm.does("plot manage", plot="Revolt", action="price", price=9)
    ended = await table.gm("session end")
    started = await table.gm("session start")
    for card in (ended, Seen(started.result, started.message), await table.bob("session recap", number=1)):
        assert "“Revolt” has 4 of 9 Twists\nPaid by Ada Voss (3), the GM (1)" in card
        assert (card.text.count("Revolt"), "complete" in card) == (1, False)


@pytest.mark.one_database
async def test_a_renamed_plot_is_told_once_with_what_it_bought(table):
    await table.gm.does("plot start", name="Revolt", price=1)
    await table.gm.does("plot manage", plot="Revolt", action="rename", name="The rising")
    paid = await table.gm.does("plot add", plot="The rising", amount=1)
    await table.gm.fill(paid, "What it bought", outcome="The port is free")
    recap = await table.bob("session recap")
    assert "“The rising” is complete\nPaid by the GM (1)\n> The port is free" in recap
    assert (recap.text.count("🧩"), "Revolt" in recap) == (1, False)
    book = await markdown_of(await table.bob("session recap", campaign=True))
    assert "The port is free" in book.partition("## The Plots")[2]


@pytest.mark.one_database
async def test_ending_by_starting_the_next_gives_the_same_recap(table):
    await table.gm.does("gm effect", character="Ada", level="major", kind="complication", description="A broken arm")
    ended = await table.gm("session end")
    told = ended.text
    await table.gm.does("undo")
    pressed = await table.gm.click(await table.gm("session start"), "End it and start the next")
    restarted = next(card for card in table.posted()[::-1] if "A recap of" in card and card.message != ended.message)
    assert not pressed.refused
    assert ("Ada Voss (alice)" in restarted, "Unfinished" in restarted) == (True, True)
    assert restarted.text == told


@pytest.mark.one_database
async def test_an_escape_that_was_overruled_is_only_in_the_file(table):
    cutscene = await table.gm("gm cutscene", character="Ada", hazard="A loose step", level="trivial")
    saved = await table.alice.fill(cutscene, "Save", description="I float")
    assert "I float" in await table.bob("session recap")
    await table.gm.click(saved, "Overrule")
    await table.alice.click(cutscene, "Accept fate")
    recap = await table.bob("session recap")
    assert ("I float" in recap, "accepts their fate" in recap) == (False, True)
    assert in_order(await markdown_of(recap), "I float", "overrules", "accepts their fate")


def test_a_conflict_from_an_older_release_is_told_as_far_as_its_event_goes():
    ada, bo, mob = (Who(Words(name)) for name in ("Ada", "Bo", "Mob"))
    blows = [
        Consequence(by, on, Intent.COMPLICATION, level, None, None)
        for by, on, level in ((mob, bo, Level.MINOR), (ada, mob, Level.MAJOR))
    ]
    duel = ConflictResolved(((ada,), (mob,)), Verdict.NARROW, ada, (), None)
    brawl = ConflictResolved(((ada, bo), (mob,)), Verdict.NONE, None, tuple(blows), None)
    assert conflict_story.on_card(duel).lines == ["⚔️ **Ada vs Mob**", "Narrow victory for Ada"]
    assert conflict_story.on_card(brawl).lines == ["⚔️ **Ada and Bo vs Mob**", "▼ Mob: Major Complication"]


@pytest.mark.one_database
async def test_many_notes_leave_room_for_the_only_conflict_and_long_texts_fit(table, phone):
    await table.gm.fill(await table.alice.does("conflict", against="Guard 4 4 4", **ADAS), "Resolve")
    for number in range(24):
        await table.gm.does("note", text=f"{number} " + "*_" * 490)
    recap = await table.gm("session end")
    assert ("Stalemate" in recap, "📝 23 " in recap, "file has the rest" in lines(recap)[-1]) == (True, True, True)
    assert await phone.rows(recap) <= 50
    assert (await markdown_of(recap)).count("\\*\\_" * 490) == 24


@pytest.mark.one_database
async def test_the_picture_shows_each_players_twists_and_is_drawn_off_the_event_loop(table, monkeypatch):
    drawn, draw = [], chart.step_chart
    monkeypatch.setattr(
        chart, "step_chart", lambda *args: drawn.append((threading.current_thread(), args)) or draw(*args)
    )
    await spend(table.alice)
    await table.gm.does("scene", title="The vault")
    await table.player("carol", sheet("李"))
    picture = Image.open(BytesIO(await attached(await table.gm("session recap"), ".png").read()))
    [(thread, (bands, series, length, _))] = drawn
    assert thread is not threading.main_thread()
    assert ([(band.start, band.end) for band in bands], length) == ([(0, 1), (2, 3)], 4)
    assert [row.values for row in series] == [{0: 8, 1: 5}, {0: 9}, {3: 9}]
    assert chart._Font(30).first_fitting(series[2].labels, 500) == "carol"
    assert (picture.mode, picture.width) == ("RGB", 780), "with no transparency, it reads on any theme"
    alt_text = cards.recap(await as_gm(table, recaps.recap(None))).image[2]
    assert "Ada Voss (alice): 8 at first, lowest 5, highest 8, 5 at last." in alt_text
    assert "Scene 2: The vault." in alt_text


@pytest.mark.one_database
async def test_ending_with_something_unanswered_asks_first_and_the_recap_says_that_it_lapsed(table):
    await table.gm.does("gm cutscene", character="party", hazard="Flood")
    await table.gm.does("gm bad-luck", character="Bo", level="minor", description="Rain")
    assert "Bad Luck for Bo Reyes is unanswered" in await table.gm("session recap")
    assert "Flood" in await table.gm("session start")
    question = await table.gm("session end")
    assert (question.private, "Flood" in question, "Rain" in question) == (True, True, True)
    assert await table.alice.twists() == 8
    await table.gm.click(question, "End it anyway")
    recap = await table.bob("session recap")
    assert "Bad Luck for Bo Reyes lapsed unanswered" in recap
    assert "The cutscene for Ada Voss and Bo Reyes lapsed unanswered" in recap
    assert (await markdown_of(recap)).count("lapsed") == 2
    await table.gm.does("session start")
    assert "has ended" in await table.gm.click(question, "End it anyway")
    await table.gm.does("gm cutscene", character="Bo", hazard="Fire")
    assert (await as_gm(table, sessions.end())).recap.unanswered[0].what.text == "Fire"


async def test_the_recap_loads_only_a_page_of_what_is_open_and_counts_the_rest(table, monkeypatch):
    monkeypatch.setattr(recaps, "LISTED_EFFECTS", 3)
    monkeypatch.setattr(recaps, "LISTED_CONFLICTS", 2)
    await table.gm.imports(npc("Spy", more="Hidden: yes"), "npc")
    for who, level in [("Ada", "major"), ("Spy", "critical"), *[("Bo", "minor")] * 4]:
        await table.gm.does("gm effect", character=who, level=level, kind="complication", description=f"{who}'s woe")
    for _ in range(3):
        await table.alice.does("conflict", against="Guard")
    threads = (await as_gm(table, recaps.recap(None))).threads
    assert (len(threads.effects), len(threads.conflicts)) == (3, 2)
    recap = await table.gm("session recap")
    assert in_order(
        recap.text.partition("Unfinished")[2], "Ada Voss vs Guard", "Ada's woe (Major)", "…and 3 more unfinished things"
    )
    markdown = await markdown_of(recap)
    assert ("2 more Effects" in markdown, "1 more conflict" in markdown) == (True, True)
    assert "Spy" not in markdown + recap.text


@pytest.mark.one_database
async def test_long_and_right_to_left_names_keep_a_recap_within_its_rows(table, phone):
    names = ["Wilhelmina Maximiliana von Hohenzollern-Waldburg", "عبد الرحمن بن محمد الهاشمي", "龍王陛下の第三親衛隊長"]
    for number, name in enumerate(names):
        player = await table.player(f"player{number}", sheet(name))
        for _ in range(2):
            duel = await player.does("conflict", against="Guard 3 2 4", goal=f"{name} {name}", **BOS)
            await table.gm.fill(duel, "Resolve")
    recap = await table.gm("session end")
    assert 40 <= await phone.rows(recap) <= 50
    assert "file has the rest" in recap


def test_a_conflict_that_lists_only_some_of_its_effects_counts_the_others():
    ada, bo, mob = (Who(Words(name)) for name in ("Ada", "Bo", "Mob"))
    struck = ((mob, bo, Level.MINOR), (mob, ada, Level.MODERATE), (ada, mob, Level.MAJOR), (bo, mob, Level.MAJOR))
    blows = tuple(Consequence(by, on, Intent.COMPLICATION, level, None, None) for by, on, level in struck)
    brawl = conflict_story.on_card(ConflictResolved(((ada, bo), (mob,)), Verdict.NONE, None, blows, None))
    sections = [fitting.Section([], [brawl])]

    def effects_in(rows):
        return fitting.lines_of(sections, fitting.choose(sections, rows, 1_000))[1:]

    assert effects_in(3) == ["▼ Mob: 2 Major Complications", "-# …and 2 more Effects"]
    assert effects_in(4)[1:] == ["▼ Ada: Moderate Complication", "▼ Bo: Minor Complication"]
