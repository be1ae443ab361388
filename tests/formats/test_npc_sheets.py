"""An NPC needs only a name, and keeps the lines and columns that are the GM's own."""

from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine.formats.sheets import Reading, read_file, write_csv, write_text, write_xlsx
from engine.rules.names import clean_lines, name_key
from engine.rules.review import mistakes
from engine.rules.sheet import Rating, Sheet
from tests.formats.reading import mistakes_in
from tests.formats.test_round_trip import names, quick, texts
from tests.formats.workbooks import CAST, Tab, transposed, workbook

QUILL = Sheet("Quill", (), notes="Faction: Wardens\nWants: The ledger")
MARA = Sheet("Mara", ())
ROWS = [["Name", "Faction", "Wants"], ["Quill", "Wardens", "The ledger"], ["Mara"]]


def read(source):
    return read_file(source if isinstance(source, bytes) else source.encode(), npc=True)


def names_in(reading):
    return [sheet.name for sheet in reading.sheets]


@pytest.mark.parametrize(
    "source",
    [
        "Name: Quill\nFaction: Wardens\nWants: The ledger\n\nName: Mara",
        "**Name:** Quill\n**Faction:** Wardens\n\n- Wants: The ledger\nNPC: Mara\nWants:\nCapabilities:\nHidden: no",
        "Name,Faction,Wants\nQuill,Wardens,The ledger\nMara,,-",
        "Name\tBiotech\tFaction\tWants\nQuill\t\tWardens\tThe ledger\nMara\t\t\t",
        "Name,Quill,Mara\nFaction,Wardens,\nWants,The ledger,",
        workbook(Sheet1=ROWS),
        workbook(Sheet1=transposed([*ROWS[:2], ["Mara", None, None]])),
    ],
    ids=["text", "bold", "csv", "cells", "csv down", "workbook", "workbook down"],
)
def test_an_npc_needs_only_a_name_and_keeps_its_own_labels(source):
    assert read(source) == Reading((QUILL, MARA), ())


@pytest.mark.parametrize(
    "source", ["Name\nQuill\nMara", workbook(A=[["Name"], ["Quill"], ["Mara"]])], ids=["csv", "xlsx"]
)
def test_one_column_of_names_is_a_cast(source):
    assert names_in(read(source)) == ["Quill", "Mara"]


def test_lines_among_the_scores_are_kept_in_their_order():
    text = "Name: Quill\nA nervous clerk.\nProfessions: Spy 2\nGear:\n- a knife\n- rope\n"
    text += "Age: 40\nMeta 3\nBio: Born on a barge"
    (quill,) = read(text).sheets
    assert quill.notes == "A nervous clerk.\nGear:\n- a knife\n- rope\nAge: 40\nBiography: Born on a barge"
    assert (quill.capabilities, quill.professions) == ((Rating("Metatech", 3),), (Rating("Spy", 2),))


@pytest.mark.parametrize("source", ["Name: Quill\nJobs: Spy 3", "Name,Jobs\nQuill,Spy 3"])
def test_an_own_label_that_may_hold_scores_is_kept_with_a_remark(source):
    reading = read(source)
    assert (reading.sheets[0].notes, "“Jobs” was kept with the notes" in reading.skipped[0]) == ("Jobs: Spy 3", True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Quill is a clerk.\nHe takes bribes.", "No character was found"),
        ("Quill\nMara", "No character was found"),
        ("Name, rank and number are all that he gives.\nThen he runs, fast.", "has no Capabilities"),
        ("Name your price", "“your price” has no Capabilities"),
        ("The raid\nNotes: it goes badly", "“The raid” has no Capabilities"),
        ("Name: Quill\nMeta 3\nCharacter: brave", "“brave” has no Capabilities"),
        ("Name: Quill\nCapabilites: Meta 3", "Did you mean Capabilities?"),
        ("Name: Quill\nEngineer 3", "looks like scores"),
        ("Name,Cogntech\nQuill,3", "Did you mean Cognitech?"),
    ],
)
def test_prose_and_slips_are_never_read_as_an_npc_without_scores(text, cause):
    assert cause in mistakes_in(text, npc=True)[0]


def test_what_is_under_a_heading_is_not_given_to_the_npc_above_it():
    reading = read("Name: Quill\nMeta 3\n\n## Mara\nFaction: Rebels")
    assert (reading.sheets[0].notes, len(reading.skipped)) == ("", 2)


@pytest.mark.parametrize(
    "row",
    [["Total", 3, 5], ["Average", 1.5, "=2.5"], ["Act 2"], ["Villains:"], ["Ask Sam about these."], [None] * 5 + ["x"]],
)
def test_totals_headings_and_stray_cells_are_left_out_and_said_so(row):
    reading = read(workbook(Cast=[[*CAST[0], "Faction"], *CAST[1:], row]))
    assert (names_in(reading), len(reading.skipped)) == (["Toll Clerk", "Barge Pilot"], 1)


def test_a_merged_note_holds_for_each_npc_and_comes_before_the_notes():
    rows = [["Name", "Notes", "Faction"], ["Quill", "Nervous.", "Wardens"], ["Mara"]]
    sheets = read(workbook(Cast=Tab(rows, ["C2:C3"]))).sheets
    assert [sheet.notes for sheet in sheets] == ["Faction: Wardens\nNervous.", "Faction: Wardens"]


def test_beside_tabs_with_scores_a_list_of_names_is_read_only_if_it_says_that_they_are_npcs():
    places = [["Name", "Description"], ["Dock Nine", "Wet"]]
    reading = read(workbook(Fighters=CAST, Places=places, **{"Minor NPCs": ROWS}))
    assert names_in(reading) == ["Toll Clerk", "Barge Pilot", "Quill", "Mara"]
    assert "To add the names on the tab “Places” as NPCs without scores" in reading.skipped[-1]


def test_own_labels_are_exported_as_lines_and_columns_of_their_own():
    quill = replace(QUILL, notes=f"{QUILL.notes}\nNervous.")
    assert write_text([quill], npc=True) == "Name: Quill\nFaction: Wardens\nWants: The ledger\nNotes: Nervous.\n"
    header, row = write_csv([quill], npc=True).decode().splitlines()
    assert (header.endswith(",Faction,Wants,Notes"), row.endswith(",Wardens,The ledger,Nervous.")) == (True, True)


PARTS = [
    "\nFaction: ",
    "\nWants: ",
    "\nGear: ",
    "\nBio: ",
    "\nHiden: ",
    "\nTech level x: ",
    "\n\n",
    ", Name, Bio",
    "Spy 3",
]
npcs = st.builds(
    Sheet,
    name=names | st.sampled_from(["Act 2", "Who is he?", "Total", "Cog"]),
    capabilities=st.sampled_from([(), (Rating("Metatech", 3),)]),
    hidden=st.booleans(),
    notes=st.lists(st.tuples(st.sampled_from(PARTS), texts("x", longest=3)).map("".join), max_size=4)
    .map("".join)
    .map(clean_lines),
)


@pytest.mark.slow
@settings(quick, max_examples=80)
@given(st.lists(npcs, min_size=1, max_size=3, unique_by=lambda sheet: name_key(sheet.name)))
def test_a_cast_reads_back_the_same_from_every_format(cast):
    assume(not any(mistakes(sheet, npc=True) for sheet in cast))
    for data in (write_text(cast, npc=True), write_text(cast), write_csv(cast, npc=True), write_xlsx(cast, npc=True)):
        assert read(data).sheets == tuple(cast)
