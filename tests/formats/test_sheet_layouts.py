"""Sheets as they arrive: wrapped, a cell a line, down two columns, from a Japanese keyboard, or in a workbook."""

import csv
import io
import re
import textwrap
from dataclasses import replace
from pathlib import Path

import pytest

from engine.formats.sheets import Reading, SheetMistakes, read_file, read_text, write_text
from engine.rules.sheet import Rating, Theme
from tests.formats.reading import BASE
from tests.formats.workbooks import workbook

FOLDER = Path(__file__).parent / "sheets"
LONG = """\
Name: Ilka Marrow
Capabilities: Biotech 2, Cognitech 4, Metatech 3, Nanotech 3, Stringtech 1
Core Values: Self-Preservation 4, The Open Road 3, "Life, Liberty" 2, My Old Crew 1
Expertise: Master, Adept, Omnicompetent
Professions: Locality 2, Field Engineer (Stringtech) 3, Search and Rescue 2, Deep Space Pilot 1
Competitive Advantage: Deep Space Pilot, Stringtech, Search and Rescue
Themes: Action (Bar Room Brawls), Intrigue (Digital, Mostly), Wonder (A Good Character)
"""
(ILKA,) = read_text(LONG, npc=False).sheets
CELLS = [
    ["Name", "Ilka Marrow"],
    ["Capabilities", "Rating"],
    *([rating.name, rating.score] for rating in ILKA.capabilities),
    ["Core Values", ""],
    ["Thrift", 3],
    ["Society", 4],
    ["Professions", ""],
    ["Field Engineer", 3],
    ["Themes", "Descriptor"],
    ["Wonder", "Deep Space"],
    ["Action", ""],
    ["Terror", "Old Things"],
    ["Hidden", "no"],
]


def sample(name, npc=False):
    reading = read_file((FOLDER / name).read_bytes(), npc=npc)
    assert reading.skipped == ()
    return reading.sheets[0]


def refusal(source, npc=False):
    with pytest.raises(SheetMistakes) as refused:
        (read_text if isinstance(source, str) else read_file)(source, npc=npc)
    return str(refused.value)


def as_csv(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def test_the_sample_of_each_kind_is_read_whole():
    themes = (Theme("Action", "Brawls"), Theme("Intrigue", "Digital"), Theme("Wonder", "Deep Space"))
    assert sample("wrapped-theme.txt").themes == themes
    assert sample("wrapped-name.txt").professions == (Rating("Locality", 2), Rating("Field Engineer", 3))
    assert sample("wide-brackets.txt").themes == (
        Theme("Action", "剣戟"),
        Theme("Intrigue", "噂"),
        Theme("Wonder", "星空"),
    )
    cells, columns = sample("cell-per-line.txt"), sample("two-columns.csv")
    assert cells.capabilities == (Rating("Biotech", 2), Rating("Cognitech", 4))
    assert cells.core_values == (Rating("Thrift", 3),)
    assert columns == replace(cells, professions=(Rating("Engineer", 3),), themes=themes[2:])


@pytest.mark.parametrize("hyphens", [False, True])
def test_a_sheet_reads_the_same_at_any_width(hyphens):
    for width in range(32, 100, 3):
        wrapped = "\n".join(textwrap.fill(line, width, break_on_hyphens=hyphens) for line in LONG.splitlines())
        assert read_text(wrapped, npc=False) == Reading((ILKA,), ()), wrapped


def test_a_list_of_scores_or_themes_can_break_at_any_one_space():
    for space in re.finditer(" ", LONG):
        above = LONG[: space.start()].rpartition("\n")[2]
        if above.startswith(("Capabilities:", "Core Values:", "Professions:", "Themes:")):
            wrapped = f"{LONG[: space.start()]}\n{LONG[space.end() :]}"
            assert read_text(wrapped, npc=False) == Reading((ILKA,), ()), wrapped


@pytest.mark.parametrize(
    ("lines", "same_as"),
    [
        ("Professions: Engi-\nneer 3", "Professions: Engineer 3"),
        ("Core Values: Self-\nPreservation 4", "Core Values: Self-Preservation 4"),
        (
            "Society: The Guild of Surveyors and Other\nLost Souls",
            "Society: The Guild of Surveyors and Other Lost Souls",
        ),
        ("Themes: Action – Brawls, Wonder – Deep\nSpace", "Themes: Action (Brawls), Wonder (Deep Space)"),
        ("Ｔｈｅｍｅｓ：Action【剣戟】Wonder（星、空）。", "Themes: Action (剣戟), Wonder (星、空)"),
        ("【Professions】\n・技師（３）\n・Pilot＝２", "Professions: 技師 3, Pilot 2"),
        ("Core Values：Order：２／Wit：１", "Core Values: Order 2, Wit 1"),
        ("Themes: Action (x)\nBonus Twists: +2 for action", "Themes: Action (x)\nBonus Twists: Action"),
        ("Bonus Reserve: none", ""),
    ],
)
def test_two_ways_to_write_a_field_agree(lines, same_as):
    assert read_text(BASE + lines, npc=False) == read_text(BASE + same_as, npc=False)


LAYOUTS = {
    "two columns": as_csv(CELLS).encode(),
    "semicolons and a margin": as_csv([["", *row, ""] for row in CELLS], ";").encode(),
    "pasted cells": as_csv(CELLS, "\t").replace("Rating", "").replace("Descriptor", "").encode(),
    "a cell a line": "\n".join(str(cell) for row in CELLS for cell in row if cell).encode(),
    "a workbook": workbook(Ilka=CELLS),
}


@pytest.mark.parametrize("data", LAYOUTS.values(), ids=LAYOUTS)
def test_a_sheet_laid_out_in_cells_is_read_whole(data):
    assert write_text(read_file(data, npc=False).sheets).splitlines()[1:] == [
        LONG.splitlines()[1],
        "Core Values: Thrift 3, Society 4",
        "Professions: Field Engineer 3",
        "Themes: Wonder (Deep Space), Action, Terror (Old Things)",
    ]
    assert read_file(data, npc=False).skipped == ()


@pytest.mark.parametrize(
    "text",
    [
        BASE + "Jobs: Engineer 3, Pilot 2",
        BASE + "Society: Surveyors\n\nEngineer 3",
        BASE + "Society: Surveyors\n\nWonder (Deep Space)",
        BASE + "Motifs: Action, Wonder",
        "Name: Ada\nBiotech\nCognitech\n2\n4",
        "Name,Bio,Jobs\nAda,2,\nBo,2,Engineer 3",
        "Name,Bio,Engineer\nAda,2,3",
        "Name,Ada\nBio,2\nEngineer,3",
    ],
)
def test_what_looks_like_scores_or_themes_is_never_left_out(text):
    assert "looks like scores or Themes" in refusal(text)


@pytest.mark.parametrize("stray", ["Page 1 of 2", "Session 3", "Wonderful to meet you all!", "She has 2 cats."])
def test_other_stray_lines_are_still_only_left_out(stray):
    assert len(read_text(f"{BASE}\n{stray}", npc=False).skipped) == 1


def test_a_missing_score_in_a_stacked_list_is_not_taken_for_a_wrapped_name():
    assert "“Pilot” needs a whole number" in refusal(BASE + "Professions\nPilot\nEngineer 3")


def test_a_reading_says_which_sheets_had_a_hidden_line():
    text = f"{BASE}Hidden: no\nExtras: yes\n\nName: Bo\nBio 1\nHidden: yes\n\nName: Cy\nBio 1"
    reading = read_text(text, npc=True)
    assert reading.hidden_stated == {"ada", "bo"}
    assert [sheet.extras for sheet in reading.sheets] == [True, False, False]


def test_a_workbook_reads_as_its_csv_does():
    text = (FOLDER / "cast.csv").read_text(encoding="utf-8")
    typed = {"yes": True, "": None} | {str(score): float(score) for score in range(6)}
    rows = [[typed.get(cell, cell) for cell in row] for row in csv.reader(io.StringIO(text))]
    assert read_file(workbook(Cast=rows), npc=True) == read_text(text, npc=True)


def test_a_post_pasted_down_one_column_of_a_workbook_is_read():
    assert read_file(workbook(Ilka=[[None, line] for line in LONG.splitlines()]), npc=False).sheets == (ILKA,)
