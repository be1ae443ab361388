"""Expected values are model-labelled from the rules; the book prints none of them."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.rules import (
    Contender,
    Gear,
    Level,
    Modifiers,
    Outcome,
    Scores,
    Source,
    outcome,
    pairings,
    short_of_next_band,
    suffers,
    teamwork,
)
from engine.rules.refusals import BadInput, CannotEscalate

TRIVIAL, MINOR, MODERATE, MAJOR, CRITICAL = Level
STALEMATE, NARROW, DECISIVE, CRUSHING, NO_CONTEST = Outcome


def fighter(digits, side=0, escalates=False, **modifiers):
    return Contender(side, Scores(*map(int, digits)) if digits else None, Modifiers(**modifiers), escalates)


def duel(me, them, mine=None, theirs=None, parallel=False):
    (pairing,) = pairings([fighter(me, 0, **mine or {}), fighter(them, 1, **theirs or {})], parallel=parallel)
    return pairing


def totals(pairing):
    return tuple(total.offensive for total in pairing.totals)


@pytest.mark.parametrize(
    ("me", "them", "mine", "theirs", "both_totals", "band", "i_suffer", "they_suffer"),
    [
        ("433", "324", {}, {}, (21, 20), STALEMATE, MINOR, MINOR),
        ("555", "555", {"adjust": 1}, {}, (55, 50), NARROW, MINOR, MODERATE),
        ("425", "324", {}, {}, (30, 20), DECISIVE, MINOR, MAJOR),
        ("322", "324", {}, {}, (10, 20), CRUSHING, CRITICAL, TRIVIAL),
        ("425", "322", {}, {}, (30, 10), NO_CONTEST, None, CRITICAL),
        ("425", "322", {"escalates": True}, {}, (30, 10), NO_CONTEST, None, CRITICAL),
        ("433", "324", {"escalates": True}, {"escalates": True}, (21, 20), STALEMATE, MAJOR, MAJOR),
        ("323", "323", {"headcount": 11}, {"competitive_advantage": True}, (24, 18), NARROW, MINOR, MODERATE),
        ("433", "324", {"subtle": True}, {}, (14, 20), NARROW, MODERATE, MINOR),
        ("431", "341", {"subtle": True}, {}, (7, 7), STALEMATE, MINOR, MINOR),
        ("003", "101", {}, {}, (0, 1), NO_CONTEST, CRITICAL, None),
        ("102", "112", {"adjust": -2}, {}, (2, 4), CRUSHING, CRITICAL, TRIVIAL),
        ("535", "213", {}, {"infrastructure": 1}, (40, 21), DECISIVE, MINOR, MODERATE),
    ],
)
def test_the_worked_conflicts(me, them, mine, theirs, both_totals, band, i_suffer, they_suffer):
    pairing = duel(me, them, mine, theirs)
    there, back = pairing.blows
    assert totals(pairing) == both_totals
    assert (there.outcome, back.outcome) == (band, band)
    assert (back.complication, there.complication) == (i_suffer, they_suffer)


@pytest.mark.parametrize(
    ("high", "band", "winner", "loser"),
    [
        (100, STALEMATE, MINOR, MINOR),
        (109, STALEMATE, MINOR, MINOR),
        (110, NARROW, MINOR, MODERATE),
        (149, NARROW, MINOR, MODERATE),
        (150, DECISIVE, MINOR, MAJOR),
        (199, DECISIVE, MINOR, MAJOR),
        (200, CRUSHING, TRIVIAL, CRITICAL),
        (299, CRUSHING, TRIVIAL, CRITICAL),
        (300, NO_CONTEST, None, CRITICAL),
    ],
)
def test_each_band_starts_exactly_at_its_ratio(high, band, winner, loser):
    assert outcome(high, 100) is outcome(100, high) is band
    assert (suffers(high, 100), suffers(100, high)) == (winner, loser)


def test_anything_against_0_is_no_contest_but_0_against_0_is_a_stalemate():
    assert (outcome(1, 0), outcome(0, 0), suffers(0, 0)) == (NO_CONTEST, STALEMATE, MINOR)


def test_the_distance_to_the_next_band_is_the_least_that_reaches_it():
    for low in range(40):
        for high in range(low, 125):
            band = outcome(high, low)
            least = None if band is NO_CONTEST else next(n for n in range(1, 99) if outcome(high + n, low) is not band)
            assert short_of_next_band(high, low) == short_of_next_band(low, high) == least


def test_only_the_loser_of_no_contest_is_at_the_winners_mercy():
    assert [blow.at_mercy for blow in duel("425", "322").blows] == [True, False]
    assert [blow.at_mercy for blow in duel("324", "322").blows] == [False, False]


@pytest.mark.parametrize(
    ("least", "most", "bonus"),
    [(1, 1, 0), (2, 2, 1), (3, 10, 2), (11, 30, 3), (31, 100, 4), (101, 300, 5), (301, 10**9, 6)],
)
def test_teamwork_follows_the_headcount(least, most, bonus):
    assert teamwork(least) == teamwork(most) == bonus


def test_the_working_lists_each_modifier_that_counts():
    mine = {"adjust": 2, "penalty": 3, "competitive_advantage": True, "headcount": 3, "appeal": 1}
    first, second = duel("324", "324", mine, {"appeal": 4}).totals
    assert first.bonuses == (
        (Source.ADJUST, 2),
        (Source.PENALTY, -3),
        (Source.COMPETITIVE_ADVANTAGE, 1),
        (Source.TEAMWORK, 2),
        (Source.APPEAL, 4),
    )
    assert (first.raw_profession, first.offensive) == (8, 44)
    assert (second.bonuses, second.offensive) == (((Source.APPEAL, 1),), 24)


def test_modifiers_are_added_up_before_profession_is_held_at_0():
    assert totals(duel("312", "312", {"penalty": 5, "headcount": 11}, {"penalty": 3, "headcount": 11})) == (6, 8)


@pytest.mark.parametrize(
    ("build", "least", "most", "label"),
    [
        (lambda n: Scores(n, 0, 1), 0, 5, "A Core Value"),
        (lambda n: Scores(0, n, 1), 0, 5, "A Profession"),
        (lambda n: Scores(0, 0, n), 1, 5, "A Capability"),
        (lambda n: Gear(n, 1), 1, 5, "Offensive gear"),
        (lambda n: Gear(1, n), 1, 5, "Defensive gear"),
        (lambda n: Modifiers(adjust=n), -2, 2, "The adjustment"),
        (lambda n: Modifiers(penalty=n), 0, 5, "A Complication's penalty"),
        (lambda n: Modifiers(appeal=n), 0, 5, "A Core Value"),
        (lambda n: Modifiers(headcount=n), 1, 10**9, "A headcount"),
        (lambda n: Modifiers(infrastructure=n), 0, 3, "Infrastructure"),
    ],
)
def test_a_number_outside_its_range_is_refused_by_name(build, least, most, label):
    assert build(least) != build(most)
    for number in (least - 1, most + 1):
        with pytest.raises(BadInput) as refusal:
            build(number)
        assert str(refusal.value) == f"{label} must be from {least} to {most}, not {number}."


def test_every_two_on_different_sides_are_paired_and_a_helper_only_adds_a_head():
    found = pairings(
        [fighter("321"), fighter(""), fighter("421"), fighter("324", 1), fighter("", 2), fighter("111", 2)]
    )
    assert [[(blow.by, blow.on) for blow in one.blows] for one in found] == [
        [(by, on), (on, by)] for by, on in [(0, 3), (0, 5), (2, 3), (2, 5), (3, 5)]
    ]
    assert [totals(one) for one in found] == [(7, 20), (7, 3), (8, 20), (8, 3), (20, 3)]


@pytest.mark.parametrize(("digits", "core_value"), [("234", 2), ("", 0)])
def test_escalating_needs_a_core_value_of_3(digits, core_value):
    with pytest.raises(CannotEscalate, match=f"the one in use is {core_value}") as refusal:
        fighter(digits, escalates=True)
    assert refusal.value.core_value == core_value


def test_a_side_escalates_once_and_it_worsens_every_pairing():
    eager = fighter("324", escalates=True)
    found = pairings([eager, eager, fighter("324", 1, headcount=2), fighter("324", 2, headcount=2)])
    assert {blow.complication for one in found for blow in one.blows} == {MODERATE}


def test_an_advantage_instead_is_the_level_given_up_before_escalation():
    there, back = duel("425", "324", {"escalates": True}).blows
    assert (there.complication, there.advantage, back.complication, back.advantage) == (
        CRITICAL,
        MAJOR,
        MODERATE,
        MINOR,
    )


def test_gear_attacks_with_one_score_and_resists_with_the_other():
    pairing = duel("434", "324", {"gear": Gear(5, 2)})
    there, back = pairing.blows
    assert (there.attack, there.defence, there.complication) == (35, 20, MAJOR)
    assert (back.attack, back.defence, back.complication) == (20, 14, MODERATE)


def test_a_subtle_conflict_takes_1_from_both_of_the_gears_scores():
    total = duel("434", "324", {"gear": Gear(5, 2), "subtle": True}).totals[0]
    assert (total.offensive, total.defensive) == (28, 7)


@pytest.mark.parametrize(
    ("headcount", "parallel", "bonus"),
    [
        (1, False, (Source.INFRASTRUCTURE, 4)),
        (1, True, (Source.INFRASTRUCTURE, 6)),
        (31, False, (Source.TEAMWORK, 4)),
        (101, False, (Source.TEAMWORK, 5)),
        (101, True, (Source.INFRASTRUCTURE, 6)),
    ],
)
def test_the_larger_infrastructure_gets_the_top_bonus_or_its_headcounts_never_both(headcount, parallel, bonus):
    pairing = duel("324", "324", {"infrastructure": 2, "headcount": headcount}, {"infrastructure": 1}, parallel)
    assert [total.bonuses for total in pairing.totals] == [(bonus,), ()]


@pytest.mark.parametrize(("headcount", "expected"), [(100, (27, 27)), (101, (30, 30)), (400, (33, 33))])
def test_a_mob_cannot_outnumber_a_larger_infrastructure(headcount, expected):
    assert totals(duel("323", "323", {"headcount": headcount}, {"infrastructure": 3})) == expected
    assert totals(duel("323", "323", {"infrastructure": 3}, {"headcount": headcount})) == expected


def test_a_conflict_is_not_parallel_unless_said():
    assert totals(pairings([fighter("321", infrastructure=1), fighter("321", 1)])[0]) == (9, 5)


def test_equal_infrastructure_changes_nothing():
    assert duel("425", "324", {"infrastructure": 2}, {"infrastructure": 2}, parallel=True) == duel("425", "324")


@pytest.mark.parametrize(
    ("them", "gap", "escalates", "complication", "advantage"),
    [
        ("001", 1, False, MAJOR, MAJOR),
        ("001", 1, True, CRITICAL, MAJOR),
        ("001", 3, False, MINOR, MINOR),
        ("515", 1, False, TRIVIAL, TRIVIAL),
        ("515", 2, False, None, None),
        ("515", 2, True, TRIVIAL, None),
    ],
)
def test_infrastructure_drops_a_step_a_level_netted_against_escalation(them, gap, escalates, complication, advantage):
    blow = duel("555", them, {"escalates": escalates}, {"infrastructure": gap}).blows[0]
    assert (blow.complication, blow.advantage) == (complication, advantage)


RATING, CAPABILITY = st.integers(0, 5), st.integers(1, 5)
MODIFIERS = st.builds(
    Modifiers,
    st.integers(-2, 2),
    RATING,
    st.booleans(),
    st.booleans(),
    RATING,
    st.integers(1, 400),
    st.integers(0, 3),
    st.none() | st.builds(Gear, CAPABILITY, CAPABILITY),
)
CONTENDERS = st.builds(
    lambda scores, modifiers, eager: Contender(0, scores, modifiers, eager and scores.core_value >= 3),
    st.builds(Scores, RATING, RATING, CAPABILITY),
    MODIFIERS,
    st.booleans(),
)


@settings(max_examples=60)
@given(CONTENDERS, CONTENDERS, st.booleans())
def test_swapping_sides_mirrors_the_result(one, other, parallel):
    (forward,) = pairings([one, replace(other, side=1)], parallel=parallel)
    (backward,) = pairings([other, replace(one, side=1)], parallel=parallel)
    assert forward.totals == backward.totals[::-1]
    assert forward.blows == tuple(replace(blow, by=blow.on, on=blow.by) for blow in backward.blows[::-1])


@settings(max_examples=60)
@given(CONTENDERS, CONTENDERS)
def test_without_gear_the_equipment_rule_is_the_plain_table(one, other):
    def equipped(side, contender, gear):
        return Contender(side, contender.scores, replace(contender.modifiers, infrastructure=0, gear=gear))

    both = list(enumerate((one, other)))
    (bare,) = pairings([equipped(side, each, None) for side, each in both])
    (even,) = pairings([equipped(side, each, Gear(*[each.scores.capability] * 2)) for side, each in both])
    mine, theirs = totals(bare)
    assert [blow.complication for blow in bare.blows] == [suffers(theirs, mine), suffers(mine, theirs)]
    assert even.blows == bare.blows


def test_a_contender_has_no_modifiers_unless_given_them():
    plain = Modifiers(0, 0, False, False, 0, 1, 0, None)
    assert Contender(0, Scores(3, 2, 4)) == Contender(0, Scores(3, 2, 4), plain, False)


def test_the_working_calls_each_modifier_by_the_games_word():
    assert list(Source) == [
        "adjustment",
        "Complication",
        "Competitive Advantage",
        "teamwork",
        "Infrastructure",
        "appeal",
        "Advantage",
    ]


@pytest.mark.parametrize(
    ("modifiers", "profession"),
    [
        ({"advantages": 1, "complications": 2}, 2),
        ({"advantages": 3}, 5),
        ({"advantages": 2, "adjust": 1}, 5),
        ({"advantages": 3, "adjust": -2}, 4),
        ({"complications": 7}, -2),
        ({"complications": 2, "penalty": 1}, 2),
    ],
)
def test_counted_advantages_stay_within_the_adjustment_and_a_stated_penalty_overrides_complications(
    modifiers, profession
):
    [pairing] = pairings([Contender(0, Scores(1, 3, 1), Modifiers(**modifiers)), Contender(1, Scores(1, 1, 1))])
    assert pairing.totals[0].raw_profession == profession
