import pytest

from engine.formats.scores import read_number, read_opponent
from engine.rules.conflict import Scores
from engine.rules.refusals import BadInput

SPELLINGS = [
    "3 2 4", " 3  2  4 ", "3+2x4", "3 + 2 X 4", "(3+2)×4", "(3 + 2) * 4", "(3+2)x4", "3/2/4", "3, 2, 4", "3,2,4",
    "3;2;4", "3-2-4", "3 - 2 - 4", "3–2–4", "3:2:4", "(3 2 4)", "[3/2/4]", "３ ２ ４", "（３＋２）×４", "3 2 4.",
    "(3+2)×4 = 20", "`3 2 4`", "CV 3, Prof 2, Cap 4", "Capability: 4 Core Value: 3 Profession: 2",
]  # fmt: skip


@pytest.mark.parametrize("scores", SPELLINGS)
@pytest.mark.parametrize(
    ("before", "name"),
    [
        ("", ""),
        ("Guard ", "Guard"),
        ("Guard: ", "Guard"),
        ("Guard - ", "Guard"),
        ("Max ", "Max"),
        ("Unit 7 ", "Unit 7"),
        ("Guard 2: ", "Guard 2"),
        ("R2-D2 ", "R2-D2"),
        ("HK-47 ", "HK-47"),
        ("40 rioters ", "40 rioters"),
        ("Guard (elite) ", "Guard (elite)"),
        ("Guard (2) ", "Guard (2)"),
        ("Mr. X ", "Mr. X"),
        ("**Bo** ", "**Bo**"),
        ("a||b` ", "a||b`"),
    ],
)
def test_scores_are_read_however_written_with_or_without_a_name(before, name, scores):
    assert read_opponent(before + scores) == (name, Scores(3, 2, 4))


def test_the_name_may_follow_the_scores():
    assert read_opponent("3 2 4 Guard") == ("Guard", Scores(3, 2, 4))


@pytest.mark.parametrize(
    "name",
    ["Guard", "Unit 7", "40 rioters", "1,000 drones", "R2-D2", "HK-47", "Guard #2", "Guard 1, Guard 2", "party", "Max",
     "HAL 9000", "Mark 2.0", "7 of 9", "Unit 7-B", "3 100-foot robots"],
)  # fmt: skip
def test_a_name_alone_has_no_scores(name):
    assert read_opponent(f" {name} ") == (name, None)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Name an opponent"),
        ("3", "has only one number"),
        ("3 2", "has 2 numbers"),
        ("Guard 3 2", "has 2 numbers"),
        ("Guard CV 3 Cap 4", "has 2 numbers"),
        ("3 2 4 1", "has 4 numbers"),
        ("Guard 3/2/4/1", "has 4 numbers"),
        ("Guard 3, 2, 4, 1", "has 4 numbers"),
        ("Guard: 3 2 4 1", "has 4 numbers"),
        ("3 2 9", "A Capability must be from 1 to 5, not 9."),
        ("3 2 0", "A Capability must be from 1 to 5, not 0."),
        ("3 -2 4", "A Profession must be from 0 to 5, not -2."),
        ("Guard −3 2 4", "A Core Value must be from 0 to 5, not -3."),
        ("3.5 2 4", "“3.5” isn't one"),
        ("3 2 " + "9" * 5000, "isn't one"),
        ("(3+2)x4 = 21", "make 20, not 21"),
        ("Guard 3,5 2 4", "has 4 numbers"),
        ("Guard 3 2 4 (elite)", "Scores go last"),
        ("3x2+4", "multiplies"),
        ("Guard 3 2 4, Dog 1 1 2", "one opponent"),
    ],
    ids=lambda value: value[:20],
)
def test_scores_gone_wrong_are_refused_with_the_cause_and_the_order(typed, cause):
    with pytest.raises(BadInput) as refusal:
        read_opponent(typed)
    assert cause in str(refusal.value)
    assert "Core Value, Profession, Capability" in refusal.value.template


@pytest.mark.parametrize(
    ("typed", "number"),
    [("3", 3), (" +2 ", 2), ("−1", -1), ("- 2", -2), ("１２", 12), ("＋３", 3), ("007", 7), ("1,000", 1000), ("0", 0)],
)
def test_a_whole_number_is_read_as_typed(typed, number):
    assert read_number(typed) == number


@pytest.mark.parametrize("typed", ["", "+", "3.5", "1,5", "3 2", "1_0", "²", "--1", "Order", "9" * 5000], ids=len)
def test_anything_else_is_no_number(typed):
    assert read_number(typed) is None
