"""The ways in which a character in peril can be saved, and what each costs."""

from dataclasses import dataclass
from enum import StrEnum

from engine import rules
from engine.play.shared import hazards, purses, sheet_lines
from engine.play.shared.table import Table
from engine.records.base import Words
from engine.records.rows import Character, Effect, EffectState, Immunity, Peril
from engine.rules import PLOT_IMMUNITY_COST, Kind


class Means(StrEnum):
    THEME = "theme"
    IMMUNITY = "immunity"
    IMMUNITY_HELD = "immune"
    ADVANTAGE_HELD = "advantage"


@dataclass(frozen=True)
class Way:
    """One way out. `row` is the Advantage that it uses up."""

    means: Means
    through: Words
    cost: int
    row: Effect | None = None
    # A Plot Immunity in like words. The GM who picks it rules that it is for the same hazard.
    by_ruling: bool = False

    @property
    def value(self) -> str:
        """What a form sends to choose this way."""
        return f"{self.means}:{self.row.id if self.row else self.through}"[:100]


def immunities_held(table: Table, peril: Peril, held: list[Immunity]) -> list[Way]:
    """One in the hazard's own words is a way out for anyone to pick, and one in like words only for the GM."""
    if immunity := hazards.in_same_words(held, peril.hazard):
        return [Way(Means.IMMUNITY_HELD, immunity.hazard, cost=0)]
    alike = hazards.in_like_words(held, peril.hazard) if table.is_gm else []
    return [Way(Means.IMMUNITY_HELD, immunity.hazard, cost=0, by_ruling=True) for immunity in alike]


def advantages_held(table: Table, peril: Peril) -> list[Way]:
    """Advantages that were gained since the cutscene began, are big enough, and haven't been used up."""
    ledger = table.ledger.public
    gained = ledger.find(Effect, character_id=peril.character_id, kind=Kind.ADVANTAGE, session=peril.session)
    perils = ledger.find(Peril, session=peril.session, character_id=peril.character_id)
    used = {other.effect_id for other in perils}

    def saves(effect: Effect) -> bool:
        # A Trivial Effect is over as soon as it is made, so its state can't say whether it was used.
        unspent = effect.state is (EffectState.OPEN if effect.level.lasts else EffectState.OVER)
        big_enough = effect.level.price >= peril.level.price
        return effect.turn > peril.turn and big_enough and unspent and effect.id not in used

    return [
        Way(Means.ADVANTAGE_HELD, effect.description, cost=0, row=effect)
        for effect in gained
        if effect.description and saves(effect)
    ]


def themes(table: Table, peril: Peril, saviour: Character) -> list[Way]:
    cost = rules.theme_cost(peril.level, free_effect_left=not purses.used_free_effect(table, saviour.seat_id))
    return [Way(Means.THEME, saviour.words(str(theme)), cost) for theme in saviour.sheet.themes]


def new_immunities(victim: Character) -> list[Way]:
    focuses = sheet_lines.focus_choices(victim.sheet)
    return [Way(Means.IMMUNITY, victim.words(focus.thing), PLOT_IMMUNITY_COST) for focus in focuses]
