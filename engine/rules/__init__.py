"""The rules of Sufficiently Advanced, second edition, as a plain library: no I/O, no clock, whole numbers only."""

from engine.rules.conflict import Blow, Contender, Gear, Modifiers, Pairing, Scores, Source, Total, pairings, teamwork
from engine.rules.effects import Kind, Level
from engine.rules.outcomes import Outcome, outcome, short_of_next_band, suffers
from engine.rules.plots import plot_payment
from engine.rules.refusals import Refusal
from engine.rules.sheet import Expertise, Rating, Sheet, Theme
from engine.rules.twists import (
    MOST_TWISTS,
    PLOT_IMMUNITY_COST,
    Change,
    Payout,
    ThemeComplications,
    complication_payout,
    gain,
    spend,
    starting_twists,
    theme_cost,
)

__all__ = [
    "MOST_TWISTS",
    "PLOT_IMMUNITY_COST",
    "Blow",
    "Change",
    "Contender",
    "Expertise",
    "Gear",
    "Kind",
    "Level",
    "Modifiers",
    "Outcome",
    "Pairing",
    "Payout",
    "Rating",
    "Refusal",
    "Scores",
    "Sheet",
    "Source",
    "Theme",
    "ThemeComplications",
    "Total",
    "complication_payout",
    "gain",
    "outcome",
    "pairings",
    "plot_payment",
    "short_of_next_band",
    "spend",
    "starting_twists",
    "suffers",
    "teamwork",
    "theme_cost",
]
