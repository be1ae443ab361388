import re
from datetime import timedelta
from itertools import chain

import pytest
from sqlalchemy import select, update

from engine.records.events import Noted
from engine.store import games, tables
from engine.store import log as stored_log
from engine.store.tables import term
from tests.history.test_notes import erase
from tests.support.moves import spend
from tests.support.sheets import npc


async def test_the_log_is_paged_and_filtered_and_shows_before_and_after(table):
    await spend(table.alice, description="First")
    await table.gm.does("session end")
    await table.gm.does("session start")
    for number in range(12):
        await table.gm.does("gm twists", character="Bo", amount=-1, reason=f"Fine {number}.")
    log = await table.alice("log")
    assert (log.private, log.labels) == (True, ["Older"])
    first_page = log.text
    await table.alice.click(log, "Older")
    assert "Fine 3." in log
    assert "Fine 4." not in log
    await table.alice.click(log, "Newer")
    assert log.text == first_page
    adas = await table.bob("log", character="Ada", session=1)
    assert "Session 1, scene 1" in adas
    assert "First\nalice: 8 → 5/10" in adas
    assert "Fine" not in await table.bob("log", character="Ada")
    assert "First" not in await table.bob("log", session=2)


@pytest.mark.one_database
async def test_times_are_left_to_each_readers_zone_and_given_again_after_an_hour(table):
    await table.alice.does("note", text="Morning")
    earlier = (await table.stored()).actions[-1].at - timedelta(hours=2)
    await table.database.write(lambda connection: connection.execute(update(tables.action).values(at=earlier)))
    await table.alice.does("note", text="Noon")
    morning, noon = (int(action.at.timestamp()) for action in (await table.stored()).actions[-2:])
    log = await table.bob("log")
    assert re.findall(r"<t:\d+:f>|Morning|Noon|20\d\d", log.text) == [
        f"<t:{noon}:f>",
        "Noon",
        f"<t:{morning}:f>",
        "Morning",
    ]


async def test_what_happened_between_sessions_and_the_whole_log_can_be_read_by_the_table(table, monkeypatch):
    gm = table.gm
    await gm.does("session end")
    await gm.does("note", text="A month passes")
    await gm.does("note", text="A secret", private=True)
    await gm.does("session start")
    await gm.does("undo")
    await gm.does("note", text="And another")
    await gm.does("session start")
    await gm.does("note", text="In play")
    await gm.does("session end")
    await gm.does("note", text="Afterwards")
    monkeypatch.setattr(stored_log, "_STREAMED", 4)

    def notes(entries):
        return [one.action.event.text.text for one in entries if isinstance(one.action.event, Noted)]

    def read(connection):
        ledger = games.open_here(connection, table.channel.id, None, lock=False)
        return [notes(stored_log.before_session(ledger, number)) for number in range(1, 5)], list(
            stored_log.pages(ledger)
        )

    between, pages = await table.database.read(read)
    assert between == [[], ["A month passes", "And another"], ["Afterwards"], []]
    assert max(map(len, pages)) == 4
    assert notes(chain(*pages)) == ["A month passes", "And another", "In play", "Afterwards"]


async def found(person, search, **filters):
    return re.findall(r"^> (.*)", (await person.does("log", search=search, **filters)).text, re.MULTILINE)


async def test_a_search_finds_entries_with_all_its_words(table):
    texts = ["The Café's keys are at the embassy", "An embattled envoy, 100% lost", "港の鍵 under_the_mat"]
    await spend(table.alice, description=texts[0])
    await table.gm.does("session end")
    await table.gm.does("session start")
    for text in texts[1:]:
        await table.bob.does("note", text=text)
    for search, wanted in {
        "EMBASSY cafe": [0],
        "emba": [1, 0],
        "embassy envoy": [],
        "embark": [],
        "voss keys": [0],
        "100%": [1],
        "鍵 mat": [2],
    }.items():
        assert await found(table.bob, search) == [texts[place] for place in wanted], search
    assert await found(table.bob, "emba", character="Ada") == await found(table.bob, "emba", session=1) == texts[:1]
    assert await found(table.bob, "emba", session=9) == []
    assert "No entry has" in await table.bob("log", search="embark")
    assert "neither" in await table.bob("log", search="%_")
    assert "up to 8 words" in await table.bob("log", search="a b c d e f g h i")


async def test_a_search_keeps_its_words_from_page_to_page(table):
    for number in range(10):
        await table.gm.does("gm twists", character="Bo", amount=-1, reason=f"Fine {number}.")
        await table.gm.does("note", text="Aside")
    log = await table.alice("log", search="fine", character="Bo", session=1)
    first_page = log.text
    await table.alice.click(log, "Older")
    assert re.findall("Fine .|Aside", log.text) == ["Fine 1", "Fine 0"]
    await table.alice.click(log, "Newer")
    assert log.text == first_page


async def test_a_search_finds_no_secret(table):
    await table.gm.imports(npc("Spymaster"), "npc")
    assert "1 NPC added" in await table.gm("log", search="spymaster")
    assert "No entry has" in await table.alice("log", search="spymaster")


async def test_the_index_follows_an_import_and_forgets_what_is_erased(table):
    await spend(table.alice, description="Zeppelin")
    _, export = await (await table.gm("game export")).file()
    elsewhere = table.gm.at(table.guild.create_text_channel("elsewhere"))
    await elsewhere.does("game import", file=("game.json", export))
    assert await found(elsewhere, "zeppelin", character="Ada") == ["Zeppelin"]
    await erase(table.alice)
    index = await table.database.read(lambda connection: connection.scalars(select(term.c.words)).all())
    assert (" tides" in index, re.findall("zepp|voss", "".join(index))) == (True, [])
    assert "Minor Advantage" in await elsewhere("log", character="Erased")


async def test_a_search_reads_on_from_the_newest_actions_into_those_already_filed(table):
    for number in range(40):
        await table.gm.does("note", text=f"{'Clue' if number % 3 else 'Aside'} {number}.", private=number % 5 == 0)
    terms = await table.database.read(lambda connection: connection.scalars(select(term.c.term)).all())
    assert {"", "clue"} < set(terms), "some are filed, and some are waiting"
    log = await table.alice("log", search="clue")
    numbers = re.findall(r"Clue (\d+)", log.text)
    while "Older" in log.labels:
        await table.alice.click(log, "Older")
        numbers += re.findall(r"Clue (\d+)", log.text)
    assert numbers == [str(number) for number in range(39, 0, -1) if number % 3 and number % 5]


@pytest.mark.one_database
async def test_one_search_finds_how_a_conflict_ended(table):
    picks = {"core_value": "Freedom", "profession": "Engineer", "capability": "Bio"}
    card = await table.alice.does(
        "conflict", against="Dock Wardens 1 1 1", title="The raid", goal="Get the ledger", **picks
    )
    await table.gm.fill(card, "Resolve", narration="They slip away in the fog")
    for number in range(10):
        await table.bob.does("note", text=f"Aside {number}")
    for search in ("raid", "ledger", "wardens"):
        first_entry = (await table.bob("log", search=search)).text.split("\n\n")[0]
        assert ("Critical" in first_entry, "in the fog" in first_entry) == (True, True), search


@pytest.mark.one_database
async def test_a_hit_shows_the_line_that_matched(table):
    gm, wound = table.gm, {"level": "major", "kind": "complication"}
    for description, secret in (("An earworm", False), ("A limp", False), ("A worse earworm", True)):
        await gm.does("gm effect", character="Bo", description=description, secret=secret, **wound)
    await gm.click(await gm("session downtime", time="A week"), "Pass: the rest fade")
    for search in ("earworm", "bo EARW"):
        found = await table.alice("log", search=search)
        assert "2 Effects stepped down\n▼ Bo Reyes: Major → Moderate\nAn earworm\nBy" in found
        assert ("limp" in found, "worse" in found) == (False, False)
    assert "earworm" not in await table.alice("log", search="week")
    await table.alice.does("conflict", against="Guard 3 2 4", goal="Reach the *vault*")
    assert "> Reach the *vault*" in await table.bob("log", search="vault")
