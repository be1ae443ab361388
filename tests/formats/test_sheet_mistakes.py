"""Sheets and files that are refused, and what the refusal says."""

import pytest

from engine.formats.sheets import (
    FILE_BYTES,
    MOST_SHEETS,
    SHEET_LENGTH,
    SheetMistakes,
    fits,
    read_text,
    write_text,
)
from tests.formats.reading import BASE, mistakes_in, one
from tests.support.sheets import ADA


def test_all_mistakes_are_reported_at_once_each_on_its_line():
    text = "Name: Ada\nCapabilities:\nCogntech 4\nBio 9\nProfessions:\nSpy 2\nPilot 7\nProfesions: Cook 1\n\n" + BASE
    assert mistakes_in(text) == (
        "Line 3: “Cogntech” isn't a Capability. Did you mean Cognitech?",
        "Line 4: Biotech must be from 1 to 5, not 9.",
        "Line 7: Pilot must be from 0 to 5, not 7.",
        "Line 8: “Profesions” isn't a field. Did you mean Professions?",
        "Line 10: There is already a sheet for “Ada”, on line 1.",
    )


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("", "No character was found."),
        ("Hello there", "No character was found."),
        ("Name,Biotech\n", "No character was found."),
        ("Capabilities: Cog 3", "Line 1: The character needs a name."),
        ("Name: Ada", "Line 1: The character needs at least one Capability"),
        ("Ada\nEve\nCog 3", "Line 1: The name could be “Ada” or “Eve”."),
        ("Name: Ada\nCapabilities: Cogntech 3", "Line 2: “Cogntech” isn't a Capability."),
        (BASE + "Nanotch: 2", "Line 3: “Nanotch” isn't a field. Did you mean Nanotech?"),
        (BASE + "Cognitech 4", "Line 3: Cognitech is listed more than once."),
        (BASE + "Core Values: Order", "Line 3: “Order” needs a whole number"),
        (BASE + "Core Values: Order 2.5", "Line 3: “Order 2.5” needs a whole number"),
        (BASE + "Core Values: Order -2", "Line 3: Order must be from 0 to 5, not -2."),
        (BASE + "Core Values: Order 2 Art 3, Joy 1", "Line 3: “Order 2 Art 3” has more than one score."),
        (BASE + "Professions: Spy (Old 3, Cook 1", "Line 3: A bracket in “Spy (Old 3, Cook 1” is never closed."),
        (BASE + "Expertise: Mastr", "Line 3: “Mastr” isn't a kind of Expertise. Did you mean Master?"),
        (BASE + "Expertise: Master, Amateur", "Line 3: Expertise is only one of"),
        (BASE + "Tech: 2\nTech: 3", "Line 4: Tech is given twice, here and on line 3."),
        (BASE + "Tech: " + "9" * 5000, "Line 3: Tech must be a whole number"),
        (BASE + "Infrastructure: II", "Line 3: Infrastructure must be from 0 to 1, not 2."),
        (BASE + "Hidden: yes", "Line 3: Only an NPC can be hidden."),
        (BASE + "Hidden: maybe", "Line 3: Hidden must be yes or no"),
        (BASE + "Society: " + "x" * 201, "Line 3: Society is longer than 200 characters."),
        ("Name,Bio\nO'Neil,2\no’neil ,3", "Line 3: There is already a sheet for “o’neil”, on line 2."),
        ("Name,Bio,Cogntech\nAda,2,3", "Line 1: “Cogntech” isn't a field. Did you mean Cognitech?"),
        ("Name,Bio,Professions\nAda,2,Spy 1, Cook 2", "Line 2: This row has 4 cells, and the header has 3."),
        ('Name,Bio,Notes\nAda,2,"a\nb"\nBo,x,', "Line 4: Biotech must be a whole number, not “x”."),
        ('Name,Bio,Notes\nAda,2,"open\nBo,3,', "Line 2: A cell here is far too long, or its double quotes"),
        ("Name,Bio,Notes\nAda,2," + "x" * 200_000, "Line 2: A cell here is far too long"),
        ("Who,Bio,Cog,Meta\nAda,2,3,4", "Line 1: The table needs a column headed Name."),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_reported_once_with_its_line_and_cause(text, start):
    (mistake,) = mistakes_in(text)
    assert mistake.startswith(start)


def test_an_npc_has_no_themes():
    assert mistakes_in(ADA, npc=True) == ("Line 5: NPCs never have Themes.",)


@pytest.mark.parametrize(
    "link",
    ["ada.png", "ftp://example.org/a", "https://localhost/a", "https://example.org/a b", "https://.org", "http://a.b:99999",
     "https://example.org/" + "a" * 481],
    ids=len,
)  # fmt: skip
def test_a_portrait_is_a_link_that_discord_would_take(link):
    assert mistakes_in(f"{BASE}Portrait: {link}")[0].startswith("Line 3: Portrait must be an http(s) link")


def test_what_was_typed_stays_out_of_the_template():
    with pytest.raises(SheetMistakes) as refusal:
        read_text(BASE + "Tech: {0} @everyone", npc=False)
    assert "everyone" not in refusal.value.template
    assert "“{0} @everyone”" in str(refusal.value)


def test_a_sheet_must_fit_a_form_when_written_out():
    room = SHEET_LENGTH - len(BASE + "Notes: \n")
    assert len(write_text([one("Notes: " + "x" * room)])) == SHEET_LENGTH
    assert "longer than 4,000 characters" in mistakes_in(BASE + "Notes: " + "x" * (room + 1))[0]


def test_a_file_holds_a_thousand_sheets_and_no_more():
    text = "Name,Bio\n" + "".join(f"Guard {number},2\n" for number in range(MOST_SHEETS))
    assert len(read_text(text, npc=True).sheets) == 1000
    assert "more than 1,000 sheets" in mistakes_in(text + "Captain,3")[0]


def test_a_file_past_a_limit_of_size_is_refused():
    for data in (b" " * (FILE_BYTES + 1), b"a\n" * 100_001, b"Name,Bio\n" + b"a," * 250_000):
        assert mistakes_in(data) == (
            "This is over 10 MiB, 100,000 lines or 250,000 cells. Split it into smaller files.",
        )
    assert [fits(b"a\n" * lines) for lines in (100_000, 100_001)] == [True, False]


def test_mistakes_past_fifty_are_counted():
    found = mistakes_in("Name,Bio\n" + "".join(f"Guard {number},9\n" for number in range(80)))
    assert (len(found), found[-1]) == (51, "…and 30 more.")


@pytest.mark.parametrize(
    "data",
    [
        b"PK\x03\x04\x14\0\0\0word/document.xml",
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0>\0\x03",
        b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\nstream\nx\x9c\x81\x8d",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01",
        b"\x01\0\0\x02\x03",
        ADA.encode("utf-16")[:-1],
        "Name: Šťastný\nBio 2".encode("cp1250"),
    ],
    ids=["docx", "xls", "pdf", "png", "noise", "cut short", "another code page"],
)
def test_a_file_that_is_not_text_is_refused_with_the_way_on(data):
    (mistake,) = mistakes_in(data)
    assert "isn't text" in mistake
    assert "Save a spreadsheet as .xlsx" in mistake
    assert "(.txt) or CSV, in UTF-8" in mistake
