import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.rules.names import Choice, clean, clean_lines, matches, name_key, nearest, pick, search_key, suggest
from engine.rules.refusals import NotFound


def choices(*names):
    return [Choice(name, name, f"{name} (NPC)", f"id:{place}") for place, name in enumerate(names)]


CAST = choices("Ada", "Ada Voss", "O'Neil", "Jean-Luc", "Harbourmaster Quill", "Mary Ann")


def refusal(typed, among, *otherwise):
    with pytest.raises(NotFound) as refused:
        pick(typed, among, "character", *otherwise)
    return refused.value


def test_cleaning_leaves_one_line_without_controls_or_hidden_marks():
    assert clean(" a\0b\t\n c\u202e\ud800\u200b\ufeffd\xa0") == "ab cd"
    assert clean_lines("\n a  b \r\n\nc\0\n") == "a b\n\nc"


def test_cleaning_keeps_the_joiners_that_emoji_need():
    assert clean("👩\u200d🚀 Zoë") == "👩\u200d🚀 Zoë"


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("O’NEIL ", "o'neil"),
        ("“Ａda”", '"ada"'),
        ("Jean–Luc", "jean-luc"),
        ("Straße", "strasse"),
        ("Zoe\u0308", "zoë"),
        ("A\xadd\u200da", "ada"),
    ],
)
def test_spellings_of_one_name_share_a_key(typed, key):
    assert name_key(typed) == key


@given(st.text(st.characters(codec=None)))
def test_cleaned_text_can_be_stored_and_needs_no_second_cleaning(text):
    assert clean(clean(text)) == clean(text)
    assert b"\0" not in clean(text).encode()


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        (" id:2 ", "O'Neil"),
        ("o’neil ", "O'Neil"),
        ("ADA", "Ada"),
        ("ada voss (npc)", "Ada Voss"),
        ("ada v", "Ada Voss"),
        ("Ada (N", "Ada"),
        ("jean luc", "Jean-Luc"),
        ("mary-ann", "Mary Ann"),
        ("luc", "Jean-Luc"),
        ("qui", "Harbourmaster Quill"),
        ("the harbourmaster", "Harbourmaster Quill"),
    ],
)
def test_a_thing_is_named_by_value_name_label_or_a_unique_prefix_or_word(typed, found):
    assert pick(typed, CAST, "character") == found


@pytest.mark.parametrize(
    ("name", "key"),
    [("Émile Brandão", "emile brandao"), ("Søren Łuk", "soren luk"), ("İpek Nguyễn", "ipek nguyen"), ("ガ한", "ガ한")],
)
def test_the_search_key_has_no_accents_and_the_stored_key_keeps_them(name, key):
    assert search_key(name) == key
    assert name_key("Émile") == "émile"


def test_a_name_is_found_with_or_without_its_accents_and_an_exact_match_wins():
    cast = choices("Émile Brandão", "Emilia Stroud", "Zoë", "Zoe", "René")
    typed = ["Emile Brandao", "emile", "Émil", "zoe", "ZOË", "Rénè"]
    found = ["Émile Brandão", "Émile Brandão", "Émile Brandão", "Zoe", "Zoë", "René"]
    assert [pick(name, cast, "character") for name in typed] == found
    assert [choice.name for choice in suggest("emil", cast)] == ["Émile Brandão", "Emilia Stroud"]
    assert len(matches("Zoé", cast)) == 2


def test_a_label_typed_in_full_beats_a_longer_one():
    assert pick("Ada (NPC)", [Choice(1, "Bo", "Ada (NPC)", "1"), Choice(2, "Cy", "Ada (NPC) 2", "2")], "character") == 1


def test_nothing_typed_matches_nothing():
    assert matches(" \u200b", CAST) == []


def test_an_ambiguous_name_lists_up_to_five_fits_and_is_never_guessed():
    assert (
        str(refusal("ad", CAST))
        == "“ad” fits more than one character: Ada (NPC), Ada Voss (NPC). Pick one from the list."
    )
    assert refusal("guard", choices(*(f"Guard {n}" for n in range(9)))).values[1].endswith("4 (NPC) and 4 more")
    assert "Vossler (NPC), Ada Voss (NPC)" in str(refusal("voss", choices("Ada Voss", "Vossler")))


def test_a_first_name_wins_over_a_later_word():
    assert pick("bo", choices("Old Bo", "Bo Reyes"), "character") == "Bo Reyes"


def test_a_slip_gets_the_nearest_names():
    assert str(refusal("Ada Vss", CAST)) == "There is no character called “Ada Vss”. Did you mean Ada Voss or Ada?"


def test_the_nearest_names_are_at_most_five_each_once_and_include_whole_words():
    assert nearest("quill", ["Harbourmaster Quill", "Quills", "The Tranquillity Engine"]) == [
        "Quills",
        "Harbourmaster Quill",
    ]
    assert nearest("voss", ["A Voss"]) == ["A Voss"]
    assert len(nearest("gard", [f"Guard {n}" for n in range(9)])) == 5
    assert len(nearest("of", [f"Keeper of Gate {n}" for n in range(9)])) == 5
    assert (nearest("Adda", ["Ada"]), nearest("Adda", ["Ada"], 0.9)) == (["Ada"], [])


@pytest.mark.parametrize(("letters", "end"), [("ABCDEFGHIJ", "."), ("ABCDEFGHIJK", " and 1 more.")])
def test_an_unknown_name_gets_the_first_ten_to_choose_from(letters, end):
    listed = f"A, B, C, D, E, F, G, H, I, J{end}"
    assert str(refusal("Zed", choices(*letters))) == f"There is no character called “Zed”. Choose from: {listed}"


def test_with_nothing_to_choose_from_the_refusal_gives_the_way_on():
    assert str(refusal("{Zed}", [], "Make one.")) == "There is no character called “{Zed}”. Make one."
    assert str(refusal("Zed", [])) == "There is no character called “Zed”."


def test_suggestions_contain_what_was_typed_and_those_that_begin_with_it_come_first():
    assert [choice.name for choice in suggest("MA", CAST)] == ["Mary Ann", "Harbourmaster Quill"]
    assert suggest("", CAST) == CAST
