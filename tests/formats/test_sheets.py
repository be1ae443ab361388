"""What a sheet or a cast is read as, however it was typed or saved."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from engine.formats.sheets import (
    Reading,
    read_file,
    read_text,
    write_text,
)
from engine.rules.sheet import CAPABILITIES, Expertise, Rating, Sheet, Theme
from tests.formats.reading import BASE, mistakes_in, one

FOLDER = Path(__file__).parent / "sheets"
SAMPLES = {path.name: path.read_text(encoding="utf-8", errors="replace") for path in FOLDER.iterdir()}
PLAIN, FORUM, TEXT, CSV = (SAMPLES[name] for name in ("ada.txt", "ada-forum-post.txt", "cast.txt", "cast.csv"))


def rated(*pairs):
    return tuple(map(Rating, pairs[::2], pairs[1::2]))


def capable(*scores):
    return tuple(Rating(name, score) for name, score in zip(CAPABILITIES, scores, strict=False) if score)


ADA = Sheet(
    "Ada Voss",
    capable(2, 4, 3, 3, 1),
    rated("Self-Preservation", 4, "Curiosity", 5, "Freedom", 3, "Order", 2),
    rated("Locality", 2, "Researcher", 3, "Engineer", 2, "Diplomat", 1),
    (Theme("Comprehension", "Logical"), Theme("Intrigue", "Digital"), Theme("Wonder", "Scenic Vistas")),
)
CAST = (
    Sheet(
        "Warden Okoro",
        capable(3, 2, 4, 2, 3),
        rated("Self-Preservation", 4, "Order", 4),
        rated("Police", 3, "Soldier", 2),
    ),
    Sheet("Port Meridian", capable(0, 3, 3, 3, 4), rated("Trade", 3), rated("Politics", 2), infrastructure=1),
    Sheet(
        "Zoë O’Neil",
        capable(1, 1, 1, 1, 1),
        rated("Self-Preservation", 4, "Tradition", 5),
        rated("Farmer", 3),
        hidden=True,
    ),
)


def sub(pattern, replacement, text):
    changed = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    assert changed != text
    return changed


def each(cases):
    return pytest.mark.parametrize("text", cases.values(), ids=cases)


def test_the_plain_form_and_the_forum_post_are_the_same_character():
    assert read_text(PLAIN, npc=False) == read_text(FORUM, npc=False) == Reading((ADA,), ())
    assert (ADA.tech, ADA.import_, ADA.most_reserve) == (2, 8, 2)


def test_a_cast_is_the_same_as_text_and_as_csv():
    assert read_file(TEXT.encode(), npc=True) == read_file(CSV.encode(), npc=True) == Reading(CAST, ())


def test_every_field_is_read():
    (sheet,) = read_text(SAMPLES["every-field.txt"], npc=False).sheets
    assert sheet == Sheet(
        "The Long Way Home",
        capable(0, 5, 2, 4, 4),
        rated("Self-Preservation", 4, "Exploration", 5, "My Crew", 4, "Diversity", 1),
        rated("Locality", 2, "Engineer (Stringtech)", 3, "Researcher", 3, "Explorer", 3, "Crisis Control", 2),
        (Theme("Action", "Daring Rescues"), Theme("Wonder", "Deep Space"), Theme("Terror", "Ancient Evils")),
        Expertise.MASTER,
        adept=True,
        infrastructure=1,
        competitive_advantages=("Stringtech", "Explorer"),
        civilization="Drift Convoy",
        society="Surveyors",
        neuroform="Dynamic, Dataform, Multiple",
        stated_reserve=3,
        portrait="https://example.org/long-way-home.png",
        notes="A survey ship that woke up.",
    )
    assert (sheet.tech, sheet.import_, sheet.most_reserve) == (5, 4, 3)


@pytest.mark.parametrize("name", ["ada.txt", "every-field.txt"])
def test_a_sheet_is_written_in_the_plain_form(name):
    assert write_text(read_text(SAMPLES[name], npc=False).sheets) == SAMPLES[name]


LABEL = r"^([A-Z][\w ]+):"
CAPABILITY_LINE = r"^Capabilities.*"
POSTS = {
    "bold labels": sub(LABEL, r"**\1:**", PLAIN),
    "bold before the colon": sub(LABEL, r"**\1**:", PLAIN),
    "bold without a colon": sub(LABEL, r"**\1**", PLAIN),
    "bold lines": sub(r"^(.+)$", r"**\1**", PLAIN),
    "bold underlined labels": sub(LABEL, r"__**\1:**__", PLAIN),
    "italic labels": sub(LABEL, r"*\1:*", PLAIN),
    "code labels": sub(LABEL, r"`\1:`", PLAIN),
    "inline code": sub(r"^(.+)$", r"`\1`", PLAIN),
    "spoilers": sub(r"^(.+)$", r"||\1||", PLAIN),
    "bbcode": sub(LABEL, r"[b]\1:[/b]", PLAIN),
    "html": sub(LABEL + "(.*)", r"<b>\1:</b>\2<br>", PLAIN),
    "emoji": sub(LABEL, r"🧬 \1:", PLAIN),
    "emoji codes": sub(LABEL, r":star: \1:", PLAIN),
    "bullets": sub(LABEL, r"- \1:", PLAIN),
    "numbered": sub(LABEL, r"1. \1:", PLAIN),
    "quoted": sub("^", "> ", FORUM),
    "indented": sub("^", "    ", FORUM),
    "code block": f"```yaml\n{PLAIN}```",
    "tight code block": f"```{PLAIN.strip()}```",
    "colours": sub(LABEL, "\x1b[1;32m\\1:\x1b[0m", PLAIN),
    "chat log": sub(LABEL, r"[9:14 PM] Sam: \1:", PLAIN),
    "edited": PLAIN.strip() + " (edited)",
    "lower-case labels": sub(LABEL, lambda found: found[0].lower(), PLAIN),
    "upper-case labels": sub(LABEL, lambda found: found[0].upper(), PLAIN),
    "equals": sub(":", " =", PLAIN),
    "dashes": sub(":", " —", PLAIN),
    "hyphens": sub(":", " -", PLAIN),
    "french colons": sub(":", "\xa0:", PLAIN),
    "full-width": sub(": ", "：", PLAIN).replace(", ", "，").replace("4", "４"),
    "no colons": sub(":", "", PLAIN),
    "tabs": sub(": ", "\t", PLAIN),
    "only tabs": sub("[:,] ", "\t", PLAIN),
    "no spaces": sub("([:,]) ", r"\1", PLAIN),
    "semicolons": sub(",", ";", PLAIN),
    "slashes": sub(",", " /", PLAIN),
    "tight slashes": sub(", ", "/", PLAIN),
    "bars": sub(",", " |", PLAIN),
    "middle dots": sub(",", " ·", PLAIN),
    "only spaces": sub(",", "", PLAIN),
    "and": sub(r", ([^,\n]+)$", r" and \1.", PLAIN),
    "comma and": sub(r", ([^,\n]+)$", r", and \1", PLAIN),
    "trailing commas": sub(r"(\d)$", r"\1,", PLAIN),
    "wrapped": sub(", ", ",\n", PLAIN),
    "one line": PLAIN.strip().replace("\n", " | "),
    "one line without separators": PLAIN.strip().replace("\n", " "),
    "scores after colons": sub(r" (\d)", r": \1", PLAIN),
    "scores after equals": sub(r" (\d)", r"=\1", PLAIN),
    "scores after hyphens": sub(r" (\d)", r"-\1", PLAIN),
    "scores joined on": sub(r" (\d)", r"\1", PLAIN),
    "scores in brackets": sub(r"(\d)", r"[\1]", PLAIN),
    "scores in bold": sub(r"(\d)", r"**\1**", PLAIN),
    "scores out of five": sub(r"(\d)", r"\1/5", PLAIN),
    "scores first": sub(r"([\w-]+) (\d)", r"\2 \1", PLAIN),
    "scores as dots": sub(r"\d", lambda found: ("●" * int(found[0])).ljust(5, "○"), FORUM),
    "dot leaders": sub(r"(:| –) (\d)", r"....\2", FORUM),
    "entry per line": sub("[:,] (?!Ada)", lambda found: found[0][0].strip(",") + "\n", PLAIN),
    "headings": sub(LABEL + " ", r"## \1\n\n", PLAIN),
    "nested bullets": sub(LABEL, r"- \1:", sub("[:,] (?!Ada)", lambda found: found[0][0].strip(",") + "\n  - ", PLAIN)),
    "double spaced": sub("\n", "\n\n", FORUM),
    "old mac line ends": sub("\n", "\r", FORUM),
    "invisible marks": "\ufeff" + sub(" ", "\u200b\xa0", FORUM),
    "reversed": "\n".join(reversed(PLAIN.splitlines())),
    "bare title": sub("Name: ", "", PLAIN),
    "bold title": sub("# (.*)", r"__**\1**__", FORUM),
    "underlined title": sub("# (.*)", r"\1\n========", FORUM),
    "framed title": sub("# (.*)", r"=== \1 ===", FORUM),
    "sheet of": sub("# ", "Character sheet: ", FORUM),
    "title and name": "# Ada Voss\n" + PLAIN,
    "rules between": sub("\n\n", "\n\n---\n", FORUM),
    "bold entries": sub(r"^([-•]) (\w+)", r"\1 **\2**", FORUM),
    "bold themes": sub(r"^(Comprehension|Intrigue|Wonder):", r"**\1:**", FORUM),
    "theme dashes": sub(r" \((.*?)\)", r" – \1", PLAIN),
    "no capabilities label": sub("Capabilities: ", "", PLAIN),
    "any order": sub(CAPABILITY_LINE, "caps: STR 1, nano 3, Meta-tech 3, Cog. 4, bio tech 2", PLAIN),
    "absent capability": sub("Stringtech 1", "Stringtech 1, Chronotech –", PLAIN),
    "blank fields": PLAIN
    + "Society:\nTech:\nInfrastructure: none\nPortrait: n/a\nCompetitive Advantage: -\nHidden: no",
    "table down": sub(r"^- (\w+): (\d)", r"| \1 | \2 |", FORUM).replace(
        "| Bio", "| Capability | Rating |\n|---|--:|\n| Bio"
    ),
    "table across": sub(
        CAPABILITY_LINE, "| Bio | Cog | Meta | Nano | String |\n|-|-|-|-|-|\n| 2 | 4 | 3 | 3 | 1 |", PLAIN
    ),
    "columns": sub(CAPABILITY_LINE, "Bio  Cog  Meta  Nano  String\n 2    4    3     3     1", PLAIN),
    "table of fields": "| Field | Value |\n|---|---|\n" + sub(LABEL + "(.*)", r"| \1 |\2 |", PLAIN),
    "csv of fields": sub(LABEL + " (.*)", r'\1,"\2"', PLAIN),
}


@each(POSTS)
def test_a_sheet_reads_the_same_however_it_is_formatted(text):
    assert read_text(text, npc=False) == Reading((ADA,), ())


@pytest.mark.parametrize(
    "above", ["Here's my character:", "Sam — Today at 9:14 PM", "# Character Sheet", "Player: Sam"]
)
@pytest.mark.parametrize("sheet", [PLAIN, FORUM, PLAIN.removeprefix("Name: ")], ids=["name", "heading", "bare"])
def test_a_line_above_the_sheet_is_left_out_and_said_so(above, sheet):
    skipped = (f"Line 1: “{above}” wasn't understood, and was left out.",)
    assert read_text(f"{above}\n{sheet}", npc=False) == Reading((ADA,), skipped)


@pytest.mark.parametrize("below", ["Age: 34", "XP: 3", "Twists: 8", "Player: Sam", "Bio: Born on Mars", "Thanks!"])
@pytest.mark.parametrize("sheet", [PLAIN, FORUM + "\n"], ids=["plain", "forum"])
def test_a_line_below_the_sheet_is_left_out_and_said_so(below, sheet):
    reading = read_text(sheet + below, npc=False)
    assert reading.sheets == (ADA,)
    assert [text.partition(":")[0] for text in reading.skipped] == [f"Line {len(sheet.splitlines()) + 1}"]


UNQUOTED = CSV.replace(", ", "~").replace('"', "")
ROWS = [[cell.replace("~", ", ") for cell in line.split(",")] for line in UNQUOTED.splitlines()]


def table(rows, delimiter):
    return "".join(delimiter.join(row) + "\n" for row in rows)


CASTS = {
    "no blank lines": sub("\n\n", "\n", TEXT),
    "rules": sub("\n\n", "\n---\n", TEXT),
    "headings": sub("Name: ", "## ", TEXT),
    "headings and names": sub("Name: (.*)", r"## \1\nName: \1", TEXT),
    "bare titles": sub("Name: ", "", TEXT),
    "bare titles without blank lines": sub("Name: |^\n", "", TEXT),
    "bold titles": sub("Name: (.*)", r"**\1**", TEXT),
    "numbered titles": sub("Name: ", "1. ", TEXT),
    "titles over lists": sub("(s:|,) ", lambda found: found[1].strip(",") + "\n", TEXT.replace("Name: ", "")),
    "names under labels": sub("Name: ", "## Name\n", TEXT),
    "name last": sub(r"(Name.*\n)((?:.+\n)+)", r"\2\1", TEXT),
    "semicolons": table(ROWS, ";"),
    "tabs": table(ROWS, "\t"),
    "sep": "sep=;\n" + table(ROWS, ";"),
    "reordered": table([row[::-1] for row in ROWS], ";"),
    "transposed": table(zip(*ROWS, strict=True), "\t"),
    "padded": table(ROWS, " ; "),
    "padded quotes": sub(",(?! )", " , ", CSV),
    "markdown": table([["", *row, ""] for row in (ROWS[0], ["---"] * 10, *ROWS[1:])], " | "),
    "empty rows and columns": table([["", *row, ""] for row in ([""] * 10, *ROWS, [""] * 10)], ";"),
    "short rows": sub(",+$", "", CSV),
    "short headings": sub("tech|ore |alue|ession|structure", "", CSV).replace("Name", "NPC"),
    "snake case": CSV.replace("Core Values", "core_values"),
    "headings with colons": table([[f"{title}:" for title in ROWS[0]], *ROWS[1:]], ";"),
    "header again": table([*ROWS[:2], ROWS[0], *ROWS[2:]], ";"),
    "decimals": sub(r"(?<=,)(\d)(?=,)", r"\1.0", CSV),
    "check boxes": sub(",$", ",FALSE", CSV).replace("yes", "TRUE"),
    "lines in cells": sub(", ", "\n", CSV),
    "in a code block": f"```csv\n{CSV}```",
}


@each(CASTS)
def test_a_cast_reads_the_same_however_it_is_laid_out(text):
    assert read_text(text, npc=True) == Reading(CAST, ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@each({"text": TEXT, "csv": CSV})
def test_every_encoding_of_notepad_and_excel_is_read(text, encoding):
    assert read_file(text.replace("\n", "\r\n").encode(encoding), npc=True).sheets == CAST


@pytest.mark.parametrize("name", ["Zoë", "✅→", "Jiří Kovář", "剣戟", "втИн", "محمد", "🧬🧬 X", "Þórður – “Ægir”"])
@pytest.mark.parametrize("layout", ["Name: {}\nBio 3", "Name: {}\nBio 3\n", "Name;Bio;;;;;;\n{};2;;;;;;\n"])
def test_a_short_utf8_file_is_never_taken_for_another_encoding(name, layout):
    assert read_file(layout.format(name).encode(), npc=True) == read_text(layout.format(name), npc=True)


def test_a_file_that_is_not_unicode_says_how_it_was_read_and_how_to_save_it():
    data = (FOLDER / "czech-cp1250.txt").read_bytes()
    (said,) = read_file(data, npc=False).skipped
    assert said.startswith("This file isn't Unicode, so it was read as Windows-1252.")
    assert "save it as UTF-8" in said
    assert mistakes_in(data, npc=True) == ("Line 5: NPCs never have Themes.", said)


def test_a_title_is_left_out_and_an_extra_column_is_kept_for_an_npc():
    text = "My cast;;\n" + table([[*row, "Age" if row is ROWS[0] else "40"] for row in ROWS], ";")
    assert read_text(text, npc=True) == Reading(
        tuple(replace(sheet, notes=f"Age: 40\n{sheet.notes}".strip()) for sheet in CAST),
        ("Line 1: “My cast” is above the table, and was left out.",),
    )
    left_out = ("Line 1: “Age” isn't a field of a sheet, so its cells were left out.",)
    assert read_text("Name,Bio,Age\nAda,2,40", npc=False).skipped == left_out


@pytest.mark.parametrize(
    ("lines", "fields"),
    [
        ("Tech: 4 | Import: 5 | Reserve: 0", {"stated_tech": 4, "stated_import": 5, "stated_reserve": 0}),
        ("Professions: Spy 1 | Tech: 4", {"professions": rated("Spy", 1), "stated_tech": 4}),
        ("Themes: Action / Wonder", {"themes": (Theme("Action"), Theme("Wonder"))}),
        ("Expertise\nProfessional", {}),
        ("Themes: Action and Wonder", {"themes": (Theme("Action"), Theme("Wonder"))}),
        ("Theme 1: Action\nTheme 2: Wonder", {"themes": (Theme("Action"), Theme("Wonder"))}),
        ("Themes\nWonder: x\nPlayer: Sam\nThanks!", {"themes": (Theme("Wonder", "x"),)}),
        (
            "Professions\n- Name Giver 1\n- Skills Coach 2\nXP: 3",
            {"professions": rated("Name Giver", 1, "Skills Coach", 2)},
        ),
        ("Professions: Spy 1\nSociety: 4\nNotes: 3", {"professions": rated("Spy", 1), "society": "4", "notes": "3"}),
        ('Themes: ":Wonder"', {"themes": (Theme(":Wonder"),)}),
        ("Tech 4, Import 5", {"stated_tech": 4, "stated_import": 5}),
        ("Infrastructure: I (ship)", {"infrastructure": 1}),
        ("Expertise: amateur + Omni-competent", {"expertise": Expertise.AMATEUR, "omnicompetent": True}),
        ("Expertise\n- Master\n- Adept", {"expertise": Expertise.MASTER, "adept": True}),
        ("Core Values:\nSociety: 4\nOrder: 2", {"core_values": rated("Society", 4, "Order", 2)}),
        ("Core Values: Order: 2, Society: 4", {"core_values": rated("Order", 2, "Society", 4)}),
        ("CVs: self-pres 4, “Life, Liberty” 0", {"core_values": rated("Self-Preservation", 4, "Life, Liberty", 0)}),
        ("Professions: Engineer 3 (Bio, Nano)", {"professions": rated("Engineer (Bio, Nano)", 3)}),
        ("Professions: Pilot/Navigator 3, R&D 1", {"professions": rated("Pilot/Navigator", 3, "R&D", 1)}),
        ("Professions: Search and Rescue 3", {"professions": rated("Search and Rescue", 3)}),
        ("Professions: Pilot / Navigator 3", {"professions": rated("Pilot / Navigator", 3)}),
        ("Professions\nNanotech Engineer 3", {"professions": rated("Nanotech Engineer", 3)}),
        ("Professions\n3D Printing 2\nPilot 1", {"professions": rated("3D Printing", 2, "Pilot", 1)}),
        ("Professions\nExplorer 2\nProfessor 1", {"professions": rated("Explorer", 2, "Professor", 1)}),
        ("Core Values\nCapacity 2\nThemis 1", {"core_values": rated("Capacity", 2, "Themis", 1)}),
        ("Competitive Advantage: cog and Nano", {"competitive_advantages": ("Cognitech", "Nanotech")}),
        ("Competitive Advantage\n- Cognitech\n- Spy", {"competitive_advantages": ("Cognitech", "Spy")}),
        ("Themes: WONDER: Big, Shiny Things", {"themes": (Theme("Wonder", "Big, Shiny Things"),)}),
        ("Themes: Mystery (Old), terror", {"themes": (Theme("Mystery", "Old"), Theme("Terror"))}),
        ("Society\nSurveyors", {"society": "Surveyors"}),
        ("Portrait: <HTTPS://example.org/a.png>", {"portrait": "https://example.org/a.png"}),
        (
            "Notes:\n- one\n\nName unknown.\nAge: 3\nTech: 4",
            {"notes": "- one\n\nName unknown.\nAge: 3", "stated_tech": 4},
        ),
        ("Notes: a\nHistory\nSociety - hates it\nReserved", {"notes": "a\nHistory\nSociety - hates it\nReserved"}),
        ("Society: a\0b\u202e  c", {"society": "ab c"}),
    ],
)
def test_a_field_is_read_as_it_was_meant(lines, fields):
    assert one(lines) == replace(one(""), **fields)


def test_a_near_miss_of_a_theme_is_kept_with_a_suggestion():
    assert read_text(BASE + "Themes: Wondr (Space)", npc=False).skipped == (
        "Line 3: “Wondr” was kept as a home-made Theme. Did you mean Wonder?",
    )
