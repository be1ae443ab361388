"""`/npc import` and `/npc export` with workbooks."""

import io

import pytest
from openpyxl import load_workbook

from tests.formats.workbooks import CLERK, HEADER, PILOT, Tab, workbook
from tests.support.sheets import CAST, npc


async def test_a_merged_cell_hides_every_npc_that_it_covers_and_the_reply_names_the_tabs(table):
    data = workbook(Cover=[["The Docks"]], Quay=Tab([["Table 1"], HEADER, CLERK, PILOT[:4]], ["E3:E4"]))
    reply = await table.gm.does("npc import", file=("cast.xlsx", data))
    assert reply.private
    for said in ("2 NPCs added", "Read the tab “Quay”.", "Left out the tab “Cover”", "“Table 1” is above the table"):
        assert said in reply
    assert (await table.gm("npc list")).text.count("hidden") == 2


async def test_a_formula_without_a_result_refuses_the_whole_file(table):
    data = workbook(Cast=[HEADER, PILOT, [*CLERK[:2], "=1+2", *CLERK[3:]]])
    refusal = await table.gm("npc import", file=("cast.xlsx", data))
    assert refusal.refused
    assert "Cell C3 has a formula that was never calculated" in refusal
    assert "0 NPCs" in await table.gm("npc list")


async def test_an_exported_workbook_is_imported_whole_in_another_game(table):
    await table.gm.imports(CAST + "\n" + npc("=1+1", more="Notes: @everyone\nNotes: '=2\nExtras: yes"), "npc")
    name, data = await (await table.gm("npc export", format="xlsx")).file()
    elsewhere = table.gm.at(table.guild.create_text_channel("copy"))
    await elsewhere.does("game create", name="Copy")
    await elsewhere.does("npc import", file=(name, data))
    assert name == "cast.xlsx"
    assert await (await elsewhere("npc export")).file() == await (await table.gm("npc export")).file()


@pytest.mark.parametrize("options", [{}, {"format": "xlsx"}])
async def test_an_empty_cast_is_exported_as_a_spreadsheet_to_start_from(table, options):
    reply = await table.gm("npc export", **options)
    name, data = await reply.file()
    assert (name, reply.private, "The cast is empty" in reply) == ("cast.xlsx", True, True)
    header, example = load_workbook(io.BytesIO(data))["Cast"].values
    assert {"Name", "Biotech", "Stringtech", "Core Values", "Professions", "Hidden", "Notes"} <= set(header)
    assert example[:2] == ("Harbour Guard", 2)
    assert "1 NPC added" in await table.gm.does("npc import", file=(name, data))
