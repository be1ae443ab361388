"""A conflict's numbers in words: totals with their working, gauges, and who suffers what."""

from collections.abc import Sequence

from bot.cogs.shared import display
from bot.ui import esc, text
from engine.play.conflicts.view import ConflictView, ParticipantView, Strike, even
from engine.play.conflicts.view_types import Pairing as Pairing
from engine.records.conflicts import Counted, Intent
from engine.rules import Kind, Outcome, Source, Total, outcome, short_of_next_band
from engine.rules.conflict import SUBTLE_PENALTY

# Each side has its own shape as well as its own colour.
_MARKS = ("🔵", "🟧", "🔺", "💜", "⭐", "🔷", "🌙", "🍀", "⚡", "🌀", "♠️", "❄️")
_NAMED_IN_WORKING = 3
_LEADS = {Outcome.STALEMATE: 5, Outcome.NARROW: 6, Outcome.DECISIVE: 7, Outcome.CRUSHING: 8, Outcome.NO_CONTEST: 9}
_STANDINGS = {
    Outcome.STALEMATE: ("Stalemate", "Stalemate"),
    Outcome.NARROW: ("Narrow victory", "Narrow defeat"),
    Outcome.DECISIVE: ("Decisive victory", "Decisive defeat"),
    Outcome.CRUSHING: ("Crushing victory", "Crushing defeat"),
    Outcome.NO_CONTEST: ("Victory with no contest", "Defeat with no contest"),
}


def mark(participant: ParticipantView) -> str:
    return _MARKS[participant.side % len(_MARKS)]


def _bonus(source: Source, size: int, counted: Sequence[Counted]) -> str:
    """One term of a working. A secret size is given as 0, and counted Effects are named."""
    kind = {Source.PENALTY: Kind.COMPLICATION, Source.ADVANTAGE: Kind.ADVANTAGE}.get(source)
    named = [f"“{esc(effect.name, 40)}”" for effect in counted if effect.kind is kind and effect.name]
    if len(named) > _NAMED_IN_WORKING:
        named[_NAMED_IN_WORKING:] = [f"{len(named) - _NAMED_IN_WORKING} more"]
    return f" {'−' if size < 0 else '+'} {f'{abs(size)} ' if size else ''}{', '.join(named) or source}"


def working(total: Total, result: int, capability: int, counted: Sequence[Counted]) -> str:
    """`(4 + 3 + 1 teamwork) × 4 = 32`"""
    bonuses = "".join(_bonus(source, size, counted) for source, size in total.bonuses)
    profession = f"{total.scores.profession}{bonuses}"
    if total.raw_profession < 0 and all(size for _, size in total.bonuses):
        profession = f"({profession}, at least 0)"
    times = (
        f"({capability} − {SUBTLE_PENALTY} subtle{', at least 1' if capability == 1 else ''})"
        if total.subtle
        else capability
    )
    return f"({total.scores.core_value} + {profession}) × {times} = {result}"


def workings(strike: Strike, back: Strike) -> list[str]:
    """`strike.by`'s sum against one opponent, or with gear both sums. A secret one has none."""
    total, counted = strike.working, strike.by.counted
    if total is None:
        return []
    if total.gear is None:
        return [working(total, strike.attack, total.scores.capability, counted)]
    return [
        f"Offence {working(total, strike.attack, total.gear.offensive, counted)}",
        f"Defence {working(total, back.defence, total.gear.defensive, counted)}",
    ]


def total(view: ConflictView, participant: ParticipantView) -> str:
    """A total can differ from one opponent to the next, and with gear between offence and defence."""
    own = view.pairings_of(participant)
    offence, defence = span([there.attack for there, _ in own]), span([back.defence for _, back in own])
    return (
        "" if not own else f"**{offence}**" if offence == defence else f"offence **{offence}**, defence **{defence}**"
    )


def span(totals: Sequence[int]) -> str:
    return "–".join(map(str, sorted({min(totals), max(totals)}))) if totals else ""


def standing(strike: Strike) -> str:
    """The outcome as `strike.by` finds it."""
    return _STANDINGS[strike.outcome][strike.attack < strike.defence]


def verdict(strike: Strike) -> str:
    return display.verdict(strike.outcome, strike.winner)


def gauge(strike: Strike) -> str:
    """Ten cells, of which the leader takes one more for each band."""
    lead = _LEADS[strike.outcome]
    left = lead if strike.attack >= strike.defence else 10 - lead
    return mark(strike.by) * left + mark(strike.on) * (10 - left)


def distance(strike: Strike, *, naming_next: bool = True) -> str:
    lead, trail = sorted((strike.attack, strike.defence), reverse=True)
    short = short_of_next_band(lead, trail)
    if short is None:
        return ""
    leader = "Either side" if lead == trail else esc((strike.by if strike.attack == lead else strike.on).who, 40)
    next_up = outcome(lead + short, trail).label if naming_next else "the next outcome up"
    return f"{leader} is {short} short of {next_up}"


def level(strike: Strike) -> str:
    if strike.level:
        return f"**{strike.level.title()}**"
    return "**nothing** (waived)" if strike.intent is Intent.NOTHING and strike.complication else "**nothing**"


def takes_advantage(strike: Strike) -> bool:
    return strike.intent is Intent.ADVANTAGE and strike.level is not None


def via(strike: Strike, most: int) -> str:
    return f", via {esc(strike.by.profession, most)}" if strike.level and strike.by.profession else ""


def words(strike: Strike, most: int) -> str:
    return f": *{esc(strike.description, 3 * most + 10)}*" if strike.description else ""


def _verb(verb: str, name: object, headcount: int) -> str:
    """`Rioters suffer`, but `Mob suffers` and `Ines suffers`."""
    return verb if headcount > 1 and str(name).endswith("s") else f"{verb}s"


def blow(strike: Strike, *, alone: bool, most: int = 120, naming_profession: bool = True) -> str:
    """A blow that is `alone` is in the card's only pairing, and so needn't say whom it is from."""
    by, on = esc(strike.by.who, most), esc(strike.on.who, most)
    if takes_advantage(strike):
        takes = _verb("take", strike.by.who, strike.by.headcount)
        line = f"▲ {by} {takes} a {level(strike)} Advantage instead{'' if alone else f', over {on}'}"
    else:
        suffers = _verb("suffer", strike.on.who, strike.on.headcount)
        line = f"{'▼' if strike.level else '–'} {on} {suffers} {level(strike)}{'' if alone else f' from {by}'}"
    through = via(strike, most) if naming_profession else ""
    return text.dots(line + through + words(strike, most), "at the winner's mercy" if strike.at_mercy else "")


def outcomes(both: Pairing) -> list[str]:
    """One comparison, or with gear one for each blow."""
    if even(both):
        return [f"**{verdict(both[0])}**"]
    return [
        f"{esc(strike.by.who, 120)} strikes with {strike.attack} against {strike.defence}: **{standing(strike)}**"
        for strike in both
    ]
