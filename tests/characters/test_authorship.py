"""Whoever of a sheet's authors is erased, their texts go, the others' stay, and the sheet can still be played."""

from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine.formats.sheets import SHEET_LENGTH, read_text, write_text
from engine.play.characters.authorship import without
from engine.play.shared.roster import from_sheet
from engine.play.shared.typists import credited
from engine.rules.review import mistakes
from tests.formats.test_round_trip import sheets
from tests.support.sheets import sheet as sheet_text


def saved(text, old=None, typist="owner", owner="owner"):
    sheet = read_text(text, npc=False).sheets[0] if isinstance(text, str) else text
    return credited(from_sheet("0123456789ab", owner, sheet, npc=False), old, typist)


def scores(sheet):
    return [rating.score for rating in (*sheet.capabilities, *sheet.core_values, *sheet.professions)]


@pytest.mark.slow
@settings(max_examples=60)
@given(sheets, sheets, st.sampled_from(["owner", "gm"]))
def test_a_sheet_is_sound_after_any_erasure_and_a_second_one_changes_nothing(first, second, leaving):
    mixed = replace(second, name=first.name, core_values=first.core_values, themes=first.themes + second.themes)
    assume(not mistakes(mixed, npc=False))
    left = without(saved(mixed, saved(first), "gm"), leaving)
    assert read_text(write_text([left.sheet]), npc=False).sheets == (left.sheet,)
    assert scores(left.sheet) == scores(mixed)
    assert left.typed == ()
    assert without(left, leaving) == left
    if leaving == "gm":
        assert (left.name, left.sheet.core_values) == (first.name, first.core_values)


def test_what_the_owner_replaces_outright_is_theirs_alone():
    by_gm = saved(sheet_text("Bo", more="Notes: Owes the Baron"), saved(sheet_text("Bo")), "gm")
    rewritten = saved(sheet_text("Bo", more="Notes: Likes tea"), by_gm)
    assert without(by_gm, "gm").sheet.notes == ""
    assert without(rewritten, "gm") == rewritten


def test_someone_who_hands_a_character_on_remains_the_author_of_its_texts():
    old = saved(sheet_text("Bo", more="Competitive Advantage: Soldier, Biotech"))
    given_away = saved(old.sheet, old, "gm", owner="heir")
    assert without(given_away, "gm") == given_away
    left = without(saved(replace(old.sheet, notes="Mine now"), given_away, "heir", "heir"), "owner")
    assert (left.name, left.retired, left.sheet.notes) == ("Erased 012345", False, "Mine now")
    assert left.sheet.competitive_advantages == ("Profession B", "Biotech")
    assert [theme.name for theme in left.sheet.themes] == ["Action", "Romance", "Terror"]
    assert left.sheet.core_values[0].name == "Self-Preservation"


def test_a_full_sheet_stays_short_enough_to_import():
    short = saved(sheet_text("Bo", more="Notes: x")).sheet
    full = replace(short, notes="x" * (SHEET_LENGTH - len(write_text([short]))))
    left = without(saved(replace(full, name="Cy"), saved(full), "gm"), "gm").sheet
    assert read_text(write_text([left]), npc=False).sheets == (left,)
