"""Headcounts as people write them. The cases are model-labelled."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.formats.crowds import Crowd, read_crowd
from engine.play.conflicts.entrants import improvised
from engine.rules.conflict import HEADCOUNT_RANGE
from engine.rules.refusals import BadInput

FORTY_RIOTERS = [
    "40 rioters", "40x rioters", "40 x rioters", "40× rioters", "40×rioters", "40 * rioters", "x40 rioters",
    "Rioters x40", "Rioters x 40", "Rioters X40", "Rioters ×40", "Rioters×40", "Rioters 40x", "Rioters (40)",
    "Rioters [40]", "Rioters (x40)", "Rioters (about 40)", "Rioters (forty)", "forty rioters", "Forty rioters",
    "about 40 rioters", "~40 rioters", "40+ rioters", "40ish rioters", "40 or so rioters", "the 40 rioters",
    "40 of the rioters", "a mob of 40 rioters", "crowd of forty rioters",
]  # fmt: skip


def test_a_crowd_is_read_however_it_is_written():
    assert {typed: read_crowd(typed) for typed in FORTY_RIOTERS} == dict.fromkeys(FORTY_RIOTERS, Crowd("Rioters", 40))


@pytest.mark.parametrize(
    ("typed", "crowd"),
    [
        ("a crowd of 40", Crowd("Crowd", 40)),
        ("an angry mob of forty", Crowd("Angry mob", 40)),
        ("a 40-strong mob", Crowd("Mob", 40)),
        ("a dozen guards", Crowd("Guards", 12)),
        ("half a dozen guards", Crowd("Guards", 6)),
        ("twenty-five guards", Crowd("Guards", 25)),
        ("two thousand three hundred and five drones", Crowd("Drones", 2_305)),
        ("1.5k drones", Crowd("Drones", 1_500)),
        ("2 million drones", Crowd("Drones", 2_000_000)),
        ("12 xenomorphs", Crowd("Xenomorphs", 12)),
        ("rioters 40", Crowd("Rioters", 40, certain=False)),
        ("Unit 7", Crowd("Unit", 7, certain=False)),
        ("Seven of Nine", Crowd("Nine", 7, certain=False)),
        ("Forty Thieves", Crowd("Thieves", 40, certain=False)),
        ("hundreds of rats", Crowd("Rats", 200, certain=False)),
        ("3 100-foot robots", Crowd("100-foot robots", 3, certain=False)),
        ("Quill's 12 guards", Crowd("Quill's guards", 12, certain=False)),
    ],
    ids=str,
)
def test_a_number_that_may_be_part_of_a_name_is_uncertain(typed, crowd):
    assert read_crowd(typed) == crowd


def test_a_name_with_no_headcount_is_no_crowd():
    names = ["Guard", "R2-D2", "HK-47", "Guard #2", "Guard 1", "Mr. X", "One-Eyed Jack", "The Chosen One", "Tenzin", ""]
    assert [name for name in names if read_crowd(name)] == []


PARTS = ["rats", "mob", "of", "a", "x", "×", "0", "2", "40", "1.5k", "9" * 18, "half", "dozen", "ſix", "٣", *" ,()~#-"]


@given(st.lists(st.sampled_from(PARTS), max_size=10), st.sampled_from(["", " "]))
def test_any_mix_of_those_parts_is_read_or_refused(parts, space):
    try:
        entrant = improvised(space.join(parts))
    except BadInput:
        return
    assert entrant.headcount in HEADCOUNT_RANGE
    assert entrant.name or entrant.scores
