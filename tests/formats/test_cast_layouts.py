"""One cast is laid out at random, as GMs keep theirs. It gives the same NPCs, or a refusal that names the cause."""

import csv
import io
from datetime import date
from itertools import groupby
from random import Random

import pytest
from openpyxl.utils import get_column_letter

from engine.formats.sheets import read_file, read_text
from tests.formats.reading import mistakes_in
from tests.formats.workbooks import Tab, transposed, workbook

LABELS = ["Name", "Biotech", "Cognitech", "Core Values", "Professions", "Hidden", "Notes"]
ROWS = [
    ["Toll Clerk", 2, 3, "Order 3", "Official 2", True, "Takes bribes."],
    ["Barge Pilot", 2, 2, "Thrift 2, Freedom 1", "Pilot 3", True, "Takes bribes."],
    ["Zoë 7", 1, 1, "Thrift 2, Freedom 1", None, True, None],
    ["港の番人", 4, None, "Order 3", "Pilot 3", False, "Sleeps.\nSnores."],
]
TITLES = ["Table 1", "Tabelle 2", "Состав, акт 3", "登場人物 1", "Wonder (Docks)", "Name: The Docks"]
OTHER_TABS = [
    [],
    [["The Docks"], [], ["Session", 3], ["Updated", date(2026, 2, 5)]],
    [["NPCs", "=4"], ["Biotech", 2.25], ["Hidden", "=COUNTIF(F:F,TRUE)"]],
    [["Name", "Notes"], *([row[0], "See their tab"] for row in ROWS)],
    [LABELS],
    Tab([LABELS, *ROWS], hidden=True),
]
UNKNOWN = {"=1+1": "never calculated", "=#REF!": "shows the error", date(2026, 2, 5): "turned into a date"}


def as_csv(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


CAST = read_text(as_csv([LABELS, *ROWS]), npc=True).sheets


def table(random, rows, spare):
    """The labels and rows with their columns in any order, and some of the `spare` rows under them."""
    order = random.sample(range(len(LABELS)), len(LABELS))
    below = random.choices(spare, k=random.randrange(4))
    return [[row[at] for at in order] for row in [LABELS, *rows, *below]]


def placed(random, rows):
    """The rows under a title and beside a margin, and how far down and right that moved them."""
    above = random.choices([[], [random.choice(TITLES)]], k=random.randrange(4))
    left = random.randrange(3)
    return [*above, *([None] * left + row for row in rows)], len(above), left


def merges(random, rows, count):
    """Merges some runs of one value, down a column or along a row of the first `count` characters."""
    runs = [[(row, column) for row in range(1, count + 1)] for column in range(len(LABELS))]
    if random.random() < 0.3:
        runs = [[(row, column) for column in range(len(LABELS))] for row in range(1, count + 1)]
    for places in runs:
        for _, group in groupby(places, key=lambda place: repr(rows[place[0]][place[1]])):
            first, *rest = group
            if rest and random.random() < 0.7:
                for row, column in rest:
                    rows[row][column] = None
                yield first, rest[-1]


def as_formula(value):
    return value if isinstance(value, bool) else f"={value}" if isinstance(value, int) else f'="{value or ""}"'


def tab_of(random, characters):
    calculated = [[as_formula(value) for value in row] for row in characters]
    sound = not any(value in UNKNOWN for row in characters for value in row)
    characters = calculated if sound and random.random() < 0.3 else characters
    retired = [["Old Guard", 9, *[None] * 5]] * random.randrange(2)
    spare = [[None] * 5 + [False, None], ['=""'] * 7, ["=0"] * 7, ["=#N/A"] * 7]
    rows = table(random, [*characters, *retired], spare)
    merged = list(merges(random, rows, len(characters)))
    turned = random.random() < 0.4
    rows, down, right = placed(random, transposed(rows) if turned else rows)

    def address(place):
        row, column = place[::-1] if turned else place
        return f"{get_column_letter(right + column + 1)}{down + row + 1}"

    tab = Tab(rows, [f"{address(first)}:{address(last)}" for first, last in merged])
    tab.formatted = random.sample(["A1048576", "XFD1", "Z999"], random.randrange(3))
    if retired:
        (tab.hidden_columns if turned else tab.hidden_rows).append(len(characters) + 2 + (right if turned else down))
    return tab


def workbook_of(random, rows):
    cuts = sorted(random.sample(range(1, len(rows)), random.randrange(len(rows))))
    tabs = [tab_of(random, rows[start:end]) for start, end in zip([0, *cuts], [*cuts, len(rows)], strict=True)]
    for other in random.sample(OTHER_TABS, random.randrange(3)):
        tabs.insert(random.randrange(len(tabs) + 1), other)
    return workbook(**{f"Tab {number}": tab for number, tab in enumerate(tabs)})


@pytest.mark.parametrize("seed", range(40))
def test_any_workbook_of_the_cast_gives_the_same_npcs(seed):
    assert read_file(workbook_of(Random(seed), ROWS), npc=True).sheets == CAST


@pytest.mark.parametrize("seed", [*range(15), 129, 289])
def test_one_unknown_value_anywhere_is_refused_for_its_cause(seed):
    random, rows = Random(seed), [list(row) for row in ROWS]
    value = random.choice(list(UNKNOWN))
    random.choice(rows)[random.randrange(len(LABELS) - 1)] = value
    assert UNKNOWN[value] in mistakes_in(workbook_of(random, rows), npc=True)[0]


@pytest.mark.parametrize("seed", range(50))
def test_any_csv_of_the_cast_gives_the_same_npcs(seed):
    random = Random(seed)
    rows = table(random, ROWS, [[None] * 5 + ["FALSE", None], [None, 0, 0, None, "#N/A", None, None]])
    rows, _, _ = placed(random, transposed(rows) if random.random() < 0.4 else rows)
    assert read_text(as_csv(rows, random.choice(",;\t")), npc=True).sheets == CAST
