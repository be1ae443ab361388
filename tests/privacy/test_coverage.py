"""Export, import, download and erasure reach all that a campaign stores."""

import json

import pytest

from engine.records.prepared_conflicts import PreparedConflict
from engine.records.rows import Effect, Seat
from engine.records.rows.projects import Project
from engine.store.tables import metadata
from tests.privacy.test_privacy import erase
from tests.projects.moves import propose

GMS_WORDS = ("Venom", "Ambush", "Loot", "Fortnight", "Thaw")
ALICES_WORDS = ("Orrery", "Lighthouse", "Diary")
# What her notes said before she edited one and removed another.
TAKEN_BACK = ("Windmill", "Regret")


@pytest.fixture
async def played(table):
    gm, alice = table.gm, table.alice
    await gm.does("gm effect", character="Bo", level="major", kind="complication", description="Venom", secret=True)
    preview = await gm.does("conflict", against="Thug 3 2 4", title="Ambush", goal="Loot", preview=True)
    await gm.click(preview, "Keep for later")
    await gm.fill(await propose(alice, name="Orrery"), "Name the time", time="Fortnight")
    await gm.click(await gm.does("session downtime", time="Thaw"), "Pass: the rest stay")
    await alice.fill(await alice.does("note", text="Windmill"), "Edit", text="Lighthouse")
    await alice.click(await alice.does("note", text="Regret"), "Remove")
    await alice.does("note", text="Diary", private=True)
    await gm.does("gm cutscene", character="Ada", hazard="Flood")
    await alice.click(await alice("twists"), "Away")
    await table.flush()
    return table


async def every_table(table):
    def dump(connection):
        return repr([connection.exec_driver_sql(f'SELECT * FROM "{name}"').all() for name in metadata.tables])

    return (await table.database.read(dump)).lower()


def found(words, text):
    return [word for word in words if word.lower() in text.lower()]


async def test_an_export_carries_secrets_projects_edits_and_absences_into_a_copy(played):
    file = await (await played.gm("game export")).file()
    assert found((*TAKEN_BACK, "Diary"), file[1].decode()) == []
    copy = played.guild.create_text_channel("copy")
    await played.gm.at(copy).does("game import", file=file)
    rows = (await played.stored(copy)).rows
    assert [row.secret for row in rows if isinstance(row, Effect)] == [True]
    assert [str(row.title) for row in rows if isinstance(row, PreparedConflict)] == ["Ambush"]
    assert [(str(row.name), str(row.time)) for row in rows if isinstance(row, Project)] == [("Orrery", "Fortnight")]
    assert [row.name for row in rows if isinstance(row, Seat) and row.away] == ["alice"]
    assert "Lighthouse" in await played.bob.at(copy)("log", search="lighthouse")
    assert "Venom" not in await played.bob.at(copy)("effects")


async def test_each_person_downloads_what_they_typed(played):
    for person, words, away in ((played.gm, GMS_WORDS, False), (played.alice, ALICES_WORDS, True)):
        _, data = await (await person.click(await person("privacy"), "Download mine")).file()
        (game,) = json.loads(data)["games"]
        assert (set(words) - set(game["texts"]), game["away"]) == (set(), away)


async def test_an_erasure_leaves_no_trace_in_any_table(played):
    assert played.notices()
    for person, words in ((played.alice, ALICES_WORDS + TAKEN_BACK), (played.gm, GMS_WORDS)):
        traces = [*words, person.member.name, str(person.member.id)]
        assert found(traces, await every_table(played)) == traces
        await erase(person)
        await played.flush()
        assert found(traces, await every_table(played)) == []
    assert not any(row.away for row in (await played.stored()).rows if isinstance(row, Seat))
    assert "(erased)" in await played.bob.does("project")
