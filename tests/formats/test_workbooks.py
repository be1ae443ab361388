"""A workbook is read as its author sees it."""

import io
from dataclasses import replace
from datetime import date

import pytest
from openpyxl import load_workbook

from engine.formats.sheets import FILE_BYTES, Reading, fits, read_file, read_text, write_xlsx
from engine.rules.sheet import Rating
from tests.formats.reading import mistakes_in
from tests.formats.workbooks import CAST, CLERK, HEADER, PILOT, Tab, repacked, transposed, workbook

CSV = "".join(",".join(map(str, row)) + "\n" for row in CAST)
BOTH = read_text(CSV, npc=True).sheets
NOTES = [*HEADER, "Notes"]
EMPTY = [None] * 4


def read(**tabs):
    return read_file(workbook(**tabs), npc=True)


def refusal(**tabs):
    return "\n".join(mistakes_in(workbook(**tabs), npc=True))


SAME_CAST = {
    "Hidden merged down": Tab([HEADER, CLERK, PILOT[:4]], ["E2:E3"]),
    "a merge over an old value": Tab([HEADER, CLERK, [*PILOT[:4], "no"]], ["E2:E3"]),
    "a merge down the whole tab": Tab([HEADER, CLERK, PILOT[:4]], ["E2:E1048576"]),
    "Hidden merged across": Tab(transposed([HEADER, CLERK, PILOT[:4]]), ["B5:C5"]),
    "a merge over an empty row": Tab([HEADER, CLERK, [], [*PILOT[:4]]], ["E2:E4"]),
    "a wide column": Tab([[*row, None, None] for row in CAST], ["E1:G1", "E2:G2", "E3:G3"]),
    "a value wider than its label": Tab([*CAST, [*EMPTY, None, None, 0]], ["E2:G2"]),
    "tall rows": Tab([HEADER, CLERK, [], PILOT], [f"{column}2:{column}3" for column in "ABCDE"]),
    "a header of two rows": [
        ["Name", "Capabilities", None, "Core Values", "Hidden"],
        [None, "Biotech", "Cognitech"],
        CLERK,
        PILOT,
    ],
    "a score beside its name": Tab(
        [[*HEADER[:4], None, "Hidden"], [*CLERK[:3], "Order", 3, "yes"], [*PILOT[:3], "Thrift", 2, "yes"]], ["D1:E1"]
    ),
    "Hidden above the names": transposed([[row[4], *row[:4]] for row in CAST]),
    "a second table": [HEADER, CLERK, [], HEADER[::-1], PILOT[::-1]],
    "a second table down": [*transposed([HEADER, CLERK]), [], *transposed([HEADER, PILOT])],
    "formats past the data": Tab(CAST, formatted=["A1048576", "XFD2"]),
    "checkboxes down": [*CAST, *[[*EMPTY, False]] * 5, [*EMPTY, True]],
    "checkboxes across": transposed([*CAST, *[[*EMPTY, False]] * 5]),
    "formulas down": [*CAST, ['=""'] * 5, ["=0"] * 5, ["=#N/A"] * 5, [None, "=A9+1"]],
    "formulas across": transposed([*CAST, ['=""'] * 5, ["=0"] * 5, ["=#N/A"] * 5]),
    "calculated values": [HEADER, ['="Toll Clerk"', "=2", 2.9999999999999996, '="Order 3"', '="yes"'], PILOT],
}


@pytest.mark.parametrize("tab", SAME_CAST.values(), ids=SAME_CAST)
def test_a_tab_reads_as_the_plain_table_does(tab):
    assert read(Cast=tab) == Reading(BOTH, ())


def test_a_merged_cell_holds_for_each_field_and_character_that_it_covers():
    clerk, pilot = read(
        Cast=Tab([NOTES, ["A", 2, None, "Order 3", None, "Kin"], [], ["B"]], ["B2:C4", "D2:D4", "F2:F4"])
    ).sheets
    assert clerk.capabilities == (Rating("Biotech", 2), Rating("Cognitech", 2))
    assert (clerk.notes, replace(pilot, name="A")) == ("Kin", clerk)


@pytest.mark.parametrize("turn", [False, True])
def test_a_merged_name_makes_one_character_of_its_rows_or_columns(turn):
    rows = [HEADER, CLERK, [None, None, None, "Thrift 2"]]
    (clerk,) = read(Cast=Tab(transposed(rows), ["B1:C1"]) if turn else Tab(rows, ["A2:A3"])).sheets
    assert clerk == replace(BOTH[0], core_values=(Rating("Order", 3), Rating("Thrift", 2)))


@pytest.mark.parametrize("title", ["Table 1", "Tabelle 2", "表 1", "Wonder: Act 3", "Name: The Docks", "NPC", "Bio 2"])
def test_any_title_above_the_header_is_left_out_and_said_so(title):
    expected = Reading(BOTH, (f"Line 2: “{title}” is above the table, and was left out.",))
    assert read(Cast=Tab([[], [title], [], *CAST], ["A2:E2"])) == expected
    assert read_text(f",,,,\n{title},,,,\n\n{CSV}", npc=True) == expected


def test_headings_and_totals_beside_the_characters_are_left_out_and_said_so():
    rows = [[*HEADER, "Sum"], ["Dock 3"], [*CLERK, "=5"], ["Act 4"], [*PILOT, "=3"], [*EMPTY, None, "=0"]]
    assert read(Cast=Tab(rows, ["A2:F2"])) == Reading(
        BOTH,
        (
            "Line 1: “Sum” isn't a field of a sheet, so its cells were left out.",
            "Line 2: “Dock 3” isn't a row of the table, and was left out.",
            "Line 4: “Act 4” has no scores, and was left out.",
        ),
    )


def test_a_footnote_is_left_out_but_scores_without_a_name_are_refused():
    remark = "Line 4: “Ask Sam” has no name beside it, and was left out."
    assert read(Cast=[*CAST, [None, "Ask Sam"]]) == Reading(BOTH, (remark,))
    assert "Line 4: The character needs a name." in refusal(Cast=[*CAST, [None, None, None, "Duty 2"]])


def test_a_character_may_have_the_name_of_a_capability():
    (robot,) = read(Robot=[["Name", "Cog"], ["Biotech", 2], ["Nanotech", 3]]).sheets
    assert (robot.name, len(robot.capabilities)) == ("Cog", 2)


def test_the_reply_says_which_tabs_were_read_and_why_the_others_were_not():
    reading = read(
        Cover=[["The Docks"], ["Name: Session 3"]],
        Summary=[["NPCs", 2], ["Biotech", 1.5], ["Cognitech", "=B1/2"]],
        Index=[["Name", "Hidden"], ["Toll Clerk", "yes"]],
        Blank=[],
        Quay=[HEADER, CLERK],
        River=transposed([HEADER, PILOT]),
        Template=[HEADER],
        Old=Tab(CAST, hidden=True),
    )
    assert reading == Reading(
        BOTH,
        (
            "Read the tabs “Quay”, “River”.",
            "Left out the tabs “Cover”, “Summary”, “Index”, “Template”, "
            "where no character has both a Name and a Capability.",
            "Left out the tab “Old”, which the workbook hides.",
        ),
    )


def test_a_tab_for_each_character_may_be_named_after_them():
    tabs = {row[0]: transposed([HEADER[1:], row[1:]]) for row in (CLERK, [*PILOT[:4], None])}
    assert read(**tabs).sheets == (BOTH[0], replace(BOTH[1], hidden=False))


def test_a_character_on_two_tabs_is_refused():
    assert "There is already a sheet for “Toll Clerk”, on the tab “Quay”" in refusal(Quay=CAST, Copy=CAST)
    said = refusal(Cast=[HEADER[:4], CLERK[:4]], Secrets=[["Name", "Hidden"], ["toll clerk", "yes"]])
    assert said.startswith("Tab “Secrets”, line 2: This gives Hidden for “Toll Clerk”")


def test_a_mistake_is_on_the_line_of_its_row_and_names_its_tab_if_there_are_several():
    rows = [["Name", "Bio", "Notes"], ["Ada", 2, "two\nlines"], ["Bo", 9]]
    assert refusal(Cast=rows) == "Line 3: Biotech must be from 1 to 5, not 9."
    assert refusal(Quay=CAST, River=rows).startswith("Tab “River”, line 3: Biotech must be")


@pytest.mark.parametrize("turn", [False, True])
def test_a_hidden_character_is_left_out_and_a_hidden_field_is_read(turn):
    rows = [*CAST, ["Old Guard", 9]]
    reading = read(Cast=Tab(transposed(rows), [], [5], [4]) if turn else Tab(rows, [], [4], [5]))
    assert reading.sheets == BOTH
    assert {remark.partition(": ")[2] for remark in reading.skipped} == {
        "“Old Guard” is in a hidden row or column, and was left out.",
        "“Hidden” is in a hidden row or column, and was read all the same.",
    }


def test_a_workbook_whose_characters_are_all_hidden_says_so():
    assert "“Toll Clerk” is in a hidden row" in refusal(Cast=Tab(CAST, hidden_rows=[2, 3]))
    assert "“Cast”, which the workbook hides" in refusal(Cover=[["The Docks"]], Cast=Tab(CAST, hidden=True))


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("=1+2", "has a formula that was never calculated. Open the file in a spreadsheet, save it"),
        ("=#REF!", "shows the error “#REF!”. Mend its formula"),
        (date(2026, 2, 5), "was turned into a date by the spreadsheet. Format it as text"),
    ],
)
@pytest.mark.parametrize("column", range(5))
def test_a_value_that_cannot_be_known_is_refused_with_its_cell_and_the_remedy(value, cause, column):
    rows = [HEADER, [*CLERK[:column], value, *CLERK[column + 1 :]], PILOT]
    (mistake,) = mistakes_in(workbook(Cast=rows), npc=True)
    assert mistake.startswith(f"Line 2: Cell {'ABCDE'[column]}2 {cause}")
    assert f"Cell B{column + 1} {cause}" in refusal(Cast=transposed(rows))


def test_a_zero_that_only_stands_in_for_a_result_is_not_believed():
    data = workbook(Cast=[HEADER, [*CLERK[:4], "=0"]])
    assert not read_file(data, npc=True).sheets[0].hidden
    asking = repacked(data, lambda xml: xml.replace(b"<calcPr", b'<calcPr fullCalcOnLoad="1"'), "xl/workbook.xml")
    assert "Cell E2 has a formula that was never calculated" in mistakes_in(asking, npc=True)[0]


def test_notes_keep_their_line_breaks_and_dates():
    reading = read(Cast=[NOTES, [*CLERK, "Takes bribes._x000D_\nFears the river."], [*PILOT, date(2026, 2, 5)]])
    assert [sheet.notes for sheet in reading.sheets] == ["Takes bribes.\nFears the river.", "2026-02-05"]


def with_rows(rows):
    return lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: xml + b" " * 11_000_000, "too big once unpacked"),
        (with_rows(b'<row r="1000000"><c r="BZ1000000"><v>1</v></c></row>'), "reaches cell BZ1000000"),
        (with_rows(b'<row r="9000"><c r="XFD9000"><v>1</v></c></row>'), "reaches cell XFD9000"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY a "b">]>' + xml, "isn't text"),
        (lambda xml: xml[:-200], "isn't text"),
    ],
    ids=["padded", "far down", "far across", "entities", "cut short"],
)
def test_a_workbook_past_the_limits_or_damaged_is_refused(change, cause):
    assert cause in mistakes_in(repacked(workbook(Cast=CAST), change))[0]


def test_a_merge_is_counted_for_every_cell_that_it_covers():
    assert "too big" in refusal(Cast=Tab([["x"], *[[]] * 998, [None] * 999 + ["y"]], ["A1:XFD1048576"]))


@pytest.mark.parametrize(
    "text", ["=1+1", "'=1+1", "@x", "#N/A", "007", "2/5", "TRUE", "a_x000D_b", "_x005F_", "a\uffff"]
)
def test_exported_text_stays_text(text):
    sheet = replace(BOTH[0], name=text, notes=f"{text}\n{text}")
    data = write_xlsx([sheet])
    assert read_file(data, npc=True) == Reading((sheet,), ())
    name, biotech, *_ = load_workbook(io.BytesIO(data))["Cast"][2]
    assert (name.data_type, name.number_format, biotech.value) == ("s", "@", 2)


def test_an_export_must_fit_the_limit_once_unpacked():
    data = write_xlsx(BOTH)
    assert (fits(data), fits(repacked(data, lambda xml: xml + b" " * FILE_BYTES))) == (True, False)
