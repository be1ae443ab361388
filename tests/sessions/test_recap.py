import threading
from io import BytesIO

import discord
import pytest
from PIL import Image

from bot.cogs.sessions import cards
from bot.ui import chart
from engine.play import sessions
from engine.play.caller import Caller, Person
from engine.play.sessions import recap as recaps
from tests.support.moves import spend
from tests.support.sheets import ADA, npc, sheet
from tests.support.table import Seen

ADAS = {"core_value": "Curiosity", "profession": "Researcher", "capability": "Cognitech"}


def lines(card):
    return [line for line in card.text.splitlines() if line]


def attached(card, suffix):
    return next(attachment for attachment in card.message.attachments if attachment.filename.endswith(suffix))


async def markdown_of(card):
    return (await attached(card, ".md").read()).decode()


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


async def play_an_evening(table):
    """Four scenes of small change, with a few things that matter, and an ending."""
    gm, alice, bob = table.gm, table.alice, table.bob
    await gm.does("plot start", name="Free the port", price=6)
    await gm.does("note", text="The manifest is forged")
    for scene, title in enumerate(("The docks", "The embassy", "The vault", "The roof")):
        await gm.does("scene", title=title)
        for turn in range(3):
            await spend(alice, "trivial", f"Flourish {scene}.{turn}")
            await bob.does("take-complication", level="minor", description=f"Bruise {scene}.{turn}")
            await spend(bob, description=f"Opening {scene}.{turn}", theme="Action")
        await gm.does("gm twists", character="party", amount=3)
        await gm.does("plot add", plot="Free")
        duel = await alice.does("conflict", against=f"{title[4:].title()} Guard 3 2 4", **ADAS)
        await gm.fill(duel, "Resolve")
    await alice.imports(ADA.replace("Order 2", "Order 5"))
    await bob.click(await gm.does("gm cutscene", character="Bo", hazard="The roof gives way"), "Accept fate")
    await gm.does("plot add", plot="Free", amount=2)


@pytest.mark.one_database
async def test_sixty_actions_are_told_in_25_lines_that_keep_the_ending(table):
    await play_an_evening(table)
    assert len((await table.stored()).actions) >= 60
    recap = await table.gm("session end")
    assert len(lines(recap)) == 25
    ending = ["Ada Voss: Order 2 → 5", "Bo Reyes accepts their fate", "The Plot “Free the port” is complete"]
    places = [recap.text.index(text) for text in ("The manifest is forged", "The roof\n", *ending, "Unfinished as of")]
    assert places == sorted(places)
    assert recap.text.count("Decisive victory for Ada Voss") == 4
    assert ("Flourish" in recap, "more moments" in recap) == (False, True)
    markdown = await markdown_of(recap)
    small_change = [f"{what} {scene}.{turn}" for what in ("Flourish", "Bruise") for scene in "0123" for turn in "012"]
    assert not [text for text in (*small_change, "Order 2 → **5**") if text not in markdown.replace("\\", "")]

    started = await table.gm("session start")
    previously = lines(Seen(started.result, started.message))
    assert "Session 2" in started.followup()
    assert previously[0] == "📖 Previously"
    assert [text in line for text, line in zip(ending[1:], previously[2:4], strict=True)] == [True, True]
    assert previously[4].startswith("Carried over as of")
    assert "Bo Reyes: The roof gives way (Critical)" in previously[5]


@pytest.mark.one_database
async def test_many_notes_leave_room_for_the_only_conflict_and_long_texts_fit(table):
    await table.gm.fill(await table.alice.does("conflict", against="Guard 4 4 4", **ADAS), "Resolve")
    for number in range(24):
        await table.gm.does("note", text=f"{number} " + "*_" * 490)
    recap = await table.gm("session end")
    assert ("Stalemate" in recap, "📝 23 " in recap, "more moments" in lines(recap)[-1]) == (True, True, True)
    assert len(lines(recap)) <= 25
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
    assert "Ada Voss: Ada's woe (Major) · ▼ Bo Reyes: Bo's woe (Minor) · 3 more Effects" in recap
    assert "Ada Voss vs Guard · 2 more conflicts" in recap
    markdown = await markdown_of(recap)
    assert ("2 more Effects" in markdown, "Spy" in markdown + recap.text) == (True, False)
