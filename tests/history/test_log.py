import re

from sqlalchemy import select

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
    assert "First\nalice · 8 → 5/10" in adas
    assert "Fine" not in await table.bob("log", character="Ada")
    assert "First" not in await table.bob("log", session=2)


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
