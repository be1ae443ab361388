"""Expected values are model-labelled from the rules."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.rules import (
    Change,
    Expertise,
    Kind,
    Level,
    Rating,
    Sheet,
    ThemeComplications,
    complication_payout,
    gain,
    plot_payment,
    spend,
    starting_twists,
    theme_cost,
)
from engine.rules.plots import leads
from engine.rules.refusals import CannotAfford, DirectHit, FryingPan, NoReserve, PlotLimit, Refusal
from engine.rules.twists import Target, check_frying_pan, check_target, overrule_pay, spend_reserve

TRIVIAL, MINOR, MODERATE, MAJOR, CRITICAL = Level


def test_the_five_levels_cost_the_odd_numbers_and_all_but_trivial_last():
    assert [(level.price, level.lasts) for level in Level] == [(1, False), (3, True), (5, True), (7, True), (9, True)]


def test_the_words_that_commands_and_exports_use_stay():
    assert list(Kind) == ["advantage", "complication"]
    assert list(Level) == ["trivial", "minor", "moderate", "major", "critical"]
    assert list(Expertise) == ["amateur", "professional", "master"]


def test_a_step_is_one_column_held_at_critical_with_nothing_below_trivial():
    assert [MINOR.stepped(steps) for steps in range(-3, 6)] == [None, None, *Level, CRITICAL, CRITICAL]


@pytest.mark.parametrize(("import_", "twists"), [(0, 0), (8, 8), (10, 10), (11, 10)])
def test_a_session_starts_with_import_but_at_most_10(import_, twists):
    assert starting_twists(Sheet("Ada", (Rating("Biotech", 3),), stated_import=import_)) == twists


@pytest.mark.parametrize(
    ("balance", "amount", "after", "lost"), [(5, 4, 9, 0), (5, 5, 10, 0), (5, 6, 10, 1), (5, -5, 0, 0), (2, -5, 0, 3)]
)
def test_what_goes_past_0_or_10_is_lost_and_counted(balance, amount, after, lost):
    assert gain(balance, amount) == Change(balance, after, lost)


def test_reserve_is_held_at_its_own_ceiling():
    assert gain(1, 5, most=2) == Change(1, 2, 4)


def test_a_spend_is_paid_in_full_or_refused_whole():
    assert spend(5, 5) == Change(5, 0, lost=0)
    with pytest.raises(CannotAfford, match="that costs 5, and you have 4/10") as refusal:
        spend(4, 5)
    assert (refusal.value.cost, refusal.value.twists) == (5, 4)


def test_reserve_is_spent_a_point_at_a_time_until_none_is_left():
    assert [spend_reserve(3), spend_reserve(1)] == [Change(3, 2), Change(1, 0)]
    with pytest.raises(NoReserve, match="No Reserve is left"):
        spend_reserve(0)


@given(st.integers(0, 10), st.lists(st.tuples(st.booleans(), st.integers(-12, 12))))
def test_a_purse_stays_within_0_to_10_and_equals_the_sum_of_its_changes(start, steps):
    changes = [Change(0, start)]
    for spending, amount in steps:
        with suppress(CannotAfford):
            changes.append(spend(changes[-1].after, abs(amount)) if spending else gain(changes[-1].after, amount))
        assert 0 <= changes[-1].after <= 10
        assert changes[-1].after == sum(change.amount for change in changes)


def test_only_a_trivial_effect_is_free_and_only_while_the_free_one_is_left():
    assert [theme_cost(level, free_effect_left=True) for level in Level] == [0, 3, 5, 7, 9]
    assert [theme_cost(level, free_effect_left=False) for level in Level] == [1, 3, 5, 7, 9]


@pytest.mark.parametrize(("paid", "first", "back"), [(0, True, 1), (1, True, 2), (0, False, 0), (1, False, 1)])
def test_an_overrule_refunds_every_time_and_pays_1_the_first_time(paid, first, back):
    assert overrule_pay(paid, first_this_session=first) == back


@pytest.mark.parametrize(
    ("level", "tech", "core_value", "taken", "bad_luck"),
    [
        (MODERATE, 2, None, 3, 3),
        (MINOR, 3, None, 0, 1),
        (TRIVIAL, 2, None, 0, 1),
        (TRIVIAL, 2, Rating("Freedom", 3), 1, 2),
        (MINOR, 2, Rating("Order", 2), 1, 1),
        (MINOR, 2, Rating("Self-Preservation", 4), 1, 1),
        (MINOR, 2, Rating("self preservation", 5), 1, 1),
        (MAJOR, 2, Rating("Curiosity", 5), 6, 6),
    ],
)
def test_a_complication_pays_level_less_tech_and_1_for_a_strong_core_value(level, tech, core_value, taken, bad_luck):
    assert complication_payout(level, tech, core_value).amount == taken
    assert complication_payout(level, tech, core_value, bad_luck=True).amount == bad_luck


def test_a_payout_says_when_its_floor_held_it():
    assert [complication_payout(MINOR, tech).held for tech in (2, 3, 4)] == [False, False, True]
    assert [complication_payout(MINOR, tech, bad_luck=True).held for tech in (2, 3, 4)] == [False, True, True]


def test_the_frying_pan_rule_binds_only_the_player_who_was_willing():
    for willing, own in [(True, False), (False, True), (False, False)]:
        check_frying_pan(willing=willing, own=own)
    with pytest.raises(FryingPan, match="Another player's can"):
        check_frying_pan(willing=True, own=True)


@pytest.mark.parametrize(
    ("setting", "shielded"), [("indirect", {Target.NPC, Target.ANOTHER_PLAYER}), ("npcs", {Target.ANOTHER_PLAYER})]
)
def test_a_theme_helps_anyone_but_hits_others_only_through_the_world(setting, shielded):
    for target in Target:
        check_target(Kind.ADVANTAGE, target, ThemeComplications(setting))
        if target in shielded:
            with pytest.raises(DirectHit, match="through the world"):
                check_target(Kind.COMPLICATION, target, ThemeComplications(setting))
        else:
            check_target(Kind.COMPLICATION, target, ThemeComplications(setting))


def test_a_plots_lead_is_whoever_has_paid_more_than_1():
    assert [leads(paid) for paid in range(3)] == [False, False, True]


@pytest.mark.parametrize(
    ("offered", "missing", "paid", "another_leads", "pays"),
    [(4, 9, 3, False, 4), (4, 3, 0, False, 3), (1, 9, 0, True, 1), (4, 1, 0, True, 1)],
)
def test_nobody_pays_a_plot_more_than_is_missing(offered, missing, paid, another_leads, pays):
    assert plot_payment(offered, missing, paid, another_leads=another_leads) == pays


@pytest.mark.parametrize(("offered", "paid"), [(2, 0), (1, 1)])
def test_beside_the_lead_a_player_pays_1_in_all(offered, paid):
    with pytest.raises(PlotLimit) as refusal:
        plot_payment(offered, 9, paid, another_leads=True)
    assert refusal.value.values == (1, paid)


def test_a_refusal_keeps_users_text_apart_from_our_wording():
    refusal = Refusal("No {} here.", "{**Bo**}")
    assert (str(refusal), refusal.template, refusal.values) == ("No {**Bo**} here.", "No {} here.", ("{**Bo**}",))
