"""What we tell players and programmers about the rules is what the engine does."""

import doctest
import re
from pathlib import Path

import pytest

from engine import rules
from engine.rules import Level, Outcome, Rating, Sheet, conflict, plots, sheet, twists

ROOT = Path(__file__).parents[2]
_, *_PARTS = re.split("^## (.*)\n", (ROOT / "bot/cogs/help/rules.md").read_text("utf-8"), flags=re.MULTILINE)
TOPICS = dict(zip(_PARTS[::2], _PARTS[1::2], strict=True))


def span(allowed):
    return f"{allowed[0]}–{allowed[-1]}"


def made(best=3, **more):
    return Sheet("Ada", (Rating("Biotech", best),), **more)


def shift(**modifiers):
    """What these modifiers do to the total (0 + 1) × 2."""
    both = [rules.Contender(side, rules.Scores(0, 1, 2), rules.Modifiers(**modifiers)) for side in (0, 1)]
    return rules.pairings(both)[0].totals[0].offensive - 2


def test_the_listed_prices_are_the_engines():
    assert re.findall(r"^- (\w+): (\d+)", TOPICS["Effects"], re.M) == [(one.title(), str(one.price)) for one in Level]


def test_the_listed_bands_are_the_engines():
    listed = re.findall(r"^- \*\*(.+)\*\*, (under|from) ([\d.]+): winner (\w+), loser (\w+)", TOPICS["Conflicts"], re.M)
    assert [name for name, *_ in listed] == [band.label for band in Outcome]
    for name, edge, ratio, winner, loser in listed:
        above = round(float(ratio) * 100)
        inside, outside = (above, above - 1) if edge == "from" else (above - 1, above)
        assert rules.outcome(inside, 100).label == name != rules.outcome(outside, 100).label
        assert (rules.suffers(inside, 100) or "nothing", rules.suffers(100, inside)) == (winner.lower(), loser.lower())


def test_the_listed_teamwork_bonuses_are_the_engines():
    steps = [(str(n), str(rules.teamwork(n))) for n in range(2, 2_000) if rules.teamwork(n) != rules.teamwork(n - 1)]
    assert re.findall(r"^- from (\d+): \+(\d+)", TOPICS["Teamwork and several opponents"], re.M) == steps


DERIVED, BASE = "Tech, Import and Expertise", made()


@pytest.mark.parametrize(
    ("topic", "phrase"),
    [
        ("Characters", f"each {span(sheet.CAPABILITY_RANGE)}."),
        (
            "Characters",
            f"{', '.join(sheet.CAPABILITIES[:4])} and {sheet.CAPABILITIES[4]} (and {sheet.CAPABILITIES[5]},",
        ),
        ("Characters", f"three of {', '.join(sheet.THEMES[:-1])} and {sheet.THEMES[-1]},"),
        ("Characters", f"rated 1–{sheet.CORE_VALUE_RANGE[-1]}, and can fall to {sheet.CORE_VALUE_RANGE[0]} "),
        ("Characters", f"a Profession may be {span(sheet.PROFESSION_RANGE)}."),
        ("Characters", f"counts as {BASE.profession('Pilot')}."),
        ("Characters", f"one of them {sheet.SELF_PRESERVATION} 4."),
        ("Characters", f"at least {made(omnicompetent=True).profession('Pilot')} in every Profession"),
        (DERIVED, f"rounded down, minus {3 - BASE.tech}."),
        (DERIVED, f"Being Adept adds {made(adept=True).tech - BASE.tech},"),
        (DERIVED, f"is {BASE.import_ + BASE.tech} − Tech"),
        (DERIVED, f"An Amateur adds {made(expertise=rules.Expertise.AMATEUR).import_ - BASE.import_},"),
        (DERIVED, f"A Master takes {BASE.import_ - made(expertise=rules.Expertise.MASTER).import_} away"),
        (DERIVED, f"is at least {made(1).most_reserve}."),
        ("Twists", f"never hold more than {rules.MOST_TWISTS} or fewer than {rules.gain(1, -5).after}:"),
        ("Twists", f"Import 11 starts at {rules.starting_twists(made(stated_import=11))}."),
        ("The free Effect", f"a second costs {rules.theme_cost(Level.TRIVIAL, free_effect_left=False)}."),
        ("Overruling", f"you gain {twists.overrule_pay(0, first_this_session=True)} Twist"),
        ("Plot Immunity", f"For {rules.PLOT_IMMUNITY_COST} Twists"),
        ("Taking a Complication", f"Gain {rules.complication_payout(Level.MINOR, 0, Rating('Hope', 5)).bonus} more"),
        ("Taking a Complication", f"rated {twists.STRONG_CORE_VALUE} or more"),
        ("Taking a Complication", f"never less than {rules.complication_payout(Level.TRIVIAL, 5).amount},"),
        ("Bad Luck", f"at least {rules.complication_payout(Level.TRIVIAL, 5, bad_luck=True).amount},"),
        ("Modifiers", f"is −{-conflict.ADJUST_RANGE[0]} to +{conflict.ADJUST_RANGE[-1]} Profession"),
        ("Modifiers", f"penalty is {span(conflict.PENALTY_RANGE)} off"),
        ("Modifiers", f"in use is +{shift(competitive_advantage=True) // 2} Profession"),
        ("Modifiers", f"is −{-shift(subtle=True)} Capability"),
        (
            "Escalation",
            f"Core Value of {twists.STRONG_CORE_VALUE} or more, pay {-twists.spend_reserve(3).amount} Reserve",
        ),
        ("Infrastructure", f"+{conflict.TOP_TEAMWORK}, or +{conflict.TOP_TEAMWORK_IN_PARALLEL} in a highly parallel"),
        ("Reading people", f"Nanotech {sheet.READING_SCORE} or more"),
        ("Reading people", f"Metatech {sheet.READING_SCORE} or more"),
        ("Plots", f"at most {plots.FOLLOWER_LIMIT} in all"),
    ],
)
def test_each_figure_in_the_rules_text_is_the_engines(topic, phrase):
    assert phrase in TOPICS[topic]


def test_the_public_names_stay():
    public = """
        MOST_TWISTS PLOT_IMMUNITY_COST Blow Change Contender Expertise Gear Kind Level Modifiers Outcome Pairing Payout
        Rating Refusal Scores Sheet Source Theme ThemeComplications Total complication_payout gain outcome pairings
        plot_payment short_of_next_band spend starting_twists suffers teamwork theme_cost
    """
    assert sorted(rules.__all__) == sorted(public.split())
    assert all(hasattr(rules, name) for name in rules.__all__)


def test_the_readmes_example_runs_as_shown():
    result = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0
