import csv
import io
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from engine.formats.scores import read_number, read_opponent
from engine.formats.sheets import Reading, SheetMistakes, read_file, read_text, write_csv, write_text, write_xlsx
from engine.rules.names import clean, clean_lines, name_key
from engine.rules.refusals import BadInput
from engine.rules.review import mistakes
from engine.rules.sheet import CAPABILITIES, THEMES, Expertise, Rating, Sheet, Theme

quick = settings(derandomize=True, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck))

AWKWARD = [*"\"'“”()[],;|:=+-@#*_`/\\.•–>&\t\n 0357é😀", "**", "```", " and ", "none", "(edited)", "Ada", "[b]", " 3"]
LABELS = ["Name: ", "Capabilities: ", "Core Values: ", "Themes: ", "Notes: ", "Tech: ", "Bio 2", "Wonder", "Society"]
LABELS += ["Bonus Twists: ", "Bonus Reserve: ", "Professions: ", "（", "）", "："]


def texts(*more, longest=6):
    return st.lists(st.sampled_from([*AWKWARD, *more]) | st.characters(), max_size=longest).map("".join)


names = texts("Ada", "Free Will", "x").map(clean).filter(name_key)
entries = texts("Order", "Free Will", "x", *LABELS, longest=4).map(clean).filter(name_key)
ratings = st.lists(st.builds(Rating, entries, st.integers(0, 5)), max_size=3).map(tuple)
themes = st.builds(Theme, st.sampled_from(THEMES) | names, texts(*LABELS, longest=4).map(clean))
stated = st.none() | st.integers(0, 11)
sheets = st.builds(
    Sheet,
    name=names,
    capabilities=st.dictionaries(st.sampled_from(CAPABILITIES), st.integers(1, 5), min_size=1).map(
        lambda scores: tuple(Rating(name, scores[name]) for name in CAPABILITIES if name in scores)
    ),
    core_values=ratings,
    professions=ratings,
    themes=st.lists(themes, max_size=3).map(tuple),
    expertise=st.sampled_from(Expertise),
    adept=st.booleans(),
    omnicompetent=st.booleans(),
    infrastructure=st.integers(0, 1),
    competitive_advantages=st.lists(names | st.sampled_from(CAPABILITIES), max_size=3).map(tuple),
    society=texts().map(clean),
    bonus_twists=st.sampled_from(["", *THEMES]),
    bonus_reserve=st.sampled_from(["", "Order", "Field Medic"]),
    stated_tech=stated,
    stated_import=stated,
    stated_reserve=stated,
    portrait=st.sampled_from(["", "https://example.org/a,b(1).png?x=1;y=2"]),
    notes=texts(*LABELS, "\nName: x\n", "\n\n", longest=10).map(clean_lines),
)
PLAIN = Sheet("Ada", (Rating("Biotech", 2),))


def assert_survives(found, npc=False):
    assert read_text(write_text(found), npc=npc) == Reading(tuple(found), ())
    assert read_file(write_csv(found), npc=npc) == Reading(tuple(found), ())


@pytest.mark.slow
@quick
@given(st.lists(sheets, min_size=1, max_size=2, unique_by=lambda sheet: name_key(sheet.name)))
def test_a_written_sheet_reads_back_the_same(found):
    assume(not any(mistakes(sheet, npc=False) for sheet in found))
    assert_survives(found)


@pytest.mark.slow
@settings(quick, max_examples=30)
@given(sheets)
def test_a_sheet_reads_back_the_same_from_a_workbook(sheet):
    assume(not mistakes(sheet, npc=False))
    assert read_file(write_xlsx([sheet]), npc=False) == Reading((sheet,), ())


@quick
@given(st.lists(st.tuples(st.sampled_from(["", *LABELS]), texts(*LABELS)), max_size=4), st.booleans())
def test_any_text_is_refused_or_gives_sheets_that_read_back_the_same(lines, npc):
    text = "Name: Ada\nCapabilities: Cog 3\n" + "\n".join(map("".join, lines))
    try:
        found = read_text(text, npc=npc).sheets
    except SheetMistakes:
        return
    assert_survives(found, npc)


@quick
@given(st.sampled_from([b"", b"\xff\xfe", b"Name,Bio,Notes\nAda,2,", b"Name: Ada\nBio 2\nNotes: "]), st.binary())
def test_any_file_is_refused_or_gives_sheets_that_read_back_the_same(start, rest):
    try:
        found = read_file(start + rest, npc=True).sheets
    except SheetMistakes:
        return
    assert_survives(found, npc=True)


@quick
@given(texts("x", "×", "CV 3", " Cap ", " 2", longest=10))
def test_any_opponent_is_refused_or_has_a_name_or_scores(text):
    assert isinstance(read_number(text), int | None)
    try:
        assert any(read_opponent(text))
    except BadInput:
        return


@pytest.mark.slow
@quick
@given(sheets)
def test_no_cell_can_run_as_a_formula_whichever_separator_excel_expects(sheet):
    text = write_csv([sheet]).decode("utf-8-sig")
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


@pytest.mark.parametrize(
    "name", ["_Ada_", "**Bo", "**Bo**", "# Cy", "a||b", "O`Neil", "=SUM(1)", "'=1", "'Tis", "-", '"Q"', "@x", "None"]
)
def test_a_name_stays_exactly_as_typed(name):
    found = read_text(f"Name: {name}\nCapabilities: Biotech 2", npc=False).sheets
    assert found == (replace(PLAIN, name=name),)
    assert_survives(found)


def test_only_entries_that_could_be_misread_are_written_in_quotes():
    values = (Rating("Life, Liberty", 4), Rating("Area 51", 3), Rating('Say "No"', 2), Rating("Give/Take", 1))
    assert write_text([replace(PLAIN, core_values=values)]).splitlines()[2] == (
        'Core Values: "Life, Liberty" 4, Area 51 3, "Say ""No""" 2, Give/Take 1'
    )


def test_each_line_of_the_notes_is_labelled_so_that_it_cannot_pass_for_a_field():
    sheet = replace(PLAIN, notes="Aliases\n\nName: Eve")
    assert write_text([sheet]).splitlines()[2:] == ["Notes: Aliases", "Notes:", "Notes: Name: Eve"]
    assert_survives([sheet])


def test_csv_has_a_byte_order_mark_windows_line_ends_and_only_the_columns_in_use():
    assert write_csv([replace(PLAIN, name="=Zoë", hidden=True)]) == (
        "\ufeffName,Biotech,Cognitech,Metatech,Nanotech,Stringtech,Core Values,Professions,Hidden\r\n"
        "'=Zoë,2,,,,,,,yes\r\n".encode()
    )
