"""A conflict's numbers in words: totals with their working, gauges, and who suffers what."""

from collections.abc import Sequence

from bot.cogs.shared import display
from bot.ui import esc, text
from engine.play.conflicts.view import ConflictView, ParticipantView, Strike, even
from engine.records.conflicts import ConflictState, Counted, Intent
from engine.rules import Kind, Outcome, Source, Total, outcome, short_of_next_band
from engine.rules.conflict import SUBTLE_PENALTY

# Each side has its own shape as well as its own colour.
_MARKS = ("🔵", "🟧", "🔺", "💜", "⭐", "🔷", "🌙", "🍀", "⚡", "🌀", "♠️", "❄️")
_LEADS = {Outcome.STALEMATE: 5, Outcome.NARROW: 6, Outcome.DECISIVE: 7, Outcome.CRUSHING: 8, Outcome.NO_CONTEST: 9}
_STANDINGS = {
    Outcome.STALEMATE: ("Stalemate", "Stalemate"),
    Outcome.NARROW: ("Narrow victory", "Narrow defeat"),
    Outcome.DECISIVE: ("Decisive victory", "Decisive defeat"),
    Outcome.CRUSHING: ("Crushing victory", "Crushing defeat"),
    Outcome.NO_CONTEST: ("Victory with no contest", "Defeat with no contest"),
}
Pairing = tuple[Strike, Strike]


def mark(participant: ParticipantView) -> str:
    return _MARKS[participant.side % len(_MARKS)]


def _bonus(source: Source, size: int, counted: Sequence[Counted]) -> str:
    """A bonus whose size is secret has the size 0. One that comes of counted Effects names them."""
    kind = {Source.PENALTY: Kind.COMPLICATION, Source.ADVANTAGE: Kind.ADVANTAGE}.get(source)
    named = [f"“{esc(effect.name, 40)}”" for effect in counted if effect.kind is kind and effect.name]
    return f" {'−' if size < 0 else '+'} {f'{abs(size)} ' if size else ''}{', '.join(named[:3]) or source}"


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


def pairings_of(view: ConflictView, participant: ParticipantView) -> list[Pairing]:
    """With the participant's own strike first."""
    both_ways = [*view.pairings, *((back, there) for there, back in view.pairings)]
    return [pairing for pairing in both_ways if pairing[0].by.id == participant.id]


def total(view: ConflictView, participant: ParticipantView) -> str:
    """It can differ from one opponent to the next, and with gear between offence and defence."""
    own = pairings_of(view, participant)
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


def _level(strike: Strike) -> str:
    if strike.level:
        return f"**{strike.level.title()}**"
    return "**nothing** (waived)" if strike.intent is Intent.NOTHING and strike.complication else "**nothing**"


def _takes_advantage(strike: Strike) -> bool:
    return strike.intent is Intent.ADVANTAGE and strike.level is not None


def _words(strike: Strike, most: int) -> str:
    return f" (*{esc(strike.description, most)}*)" if strike.description else ""


def blow(strike: Strike, *, alone: bool, most: int = 120) -> str:
    """`alone`: the card's only pairing, which needs no "from whom"."""
    by, on = esc(strike.by.who, most), esc(strike.on.who, most)
    if _takes_advantage(strike):
        line = f"▲ {by} takes a {_level(strike)} Advantage instead{'' if alone else f', over {on}'}"
    else:
        line = f"{'▼' if strike.level else '–'} {on} suffers {_level(strike)}{'' if alone else f' from {by}'}"
    through = f", via {esc(strike.by.profession, most)}" if strike.level and strike.by.profession else ""
    said = f": *{esc(strike.description, 3 * most + 40)}*" if strike.description else ""
    return text.dots(line + through + said, "at the winner's mercy" if strike.at_mercy else "")


def outcomes(both: Pairing) -> list[str]:
    """One comparison, or with gear one for each blow."""
    if even(both):
        return [f"**{verdict(both[0])}**"]
    return [
        f"{esc(strike.by.who, 120)} strikes with {strike.attack} against {strike.defence}: **{standing(strike)}**"
        for strike in both
    ]


def exchange(both: Pairing, most: int) -> str:
    """A pairing as one participant sees it, where the opponent goes without saying."""
    there, back = both
    deals = f"takes a {_level(there)} Advantage" if _takes_advantage(there) else f"deals {_level(there)}"
    suffers = f"gives up a {_level(back)} Advantage" if _takes_advantage(back) else f"suffers {_level(back)}"
    return f"{deals}{_words(there, most)}, {suffers}{_words(back, most)}{', at their mercy' if back.at_mercy else ''}"


def tally(view: ConflictView, participant: ParticipantView) -> str:
    own = [there for there, _ in pairings_of(view, participant)]
    ahead = sum(strike.attack > strike.defence and strike.outcome is not Outcome.STALEMATE for strike in own)
    return f"{'Leads' if view.state is ConflictState.OPEN else 'Won'} {ahead} of {len(own)}"


def _heaviest(strikes: list[Strike]) -> tuple[Strike, str]:
    others = text.count(len(strikes) - 1, f"other {strikes[0].intent.title()}")
    return max(strikes, key=lambda strike: strike.price), f", and {others}" if len(strikes) > 1 else ""


def summary(own: list[Pairing], most: int) -> str:
    """For one with several opponents: the heaviest blow that they take, and the best Advantage."""
    parts = ["suffers **nothing**"]
    if hits := [back for _, back in own if back.intent is Intent.COMPLICATION and back.level]:
        worst, others = _heaviest(hits)
        mercy = ", at their mercy" if worst.at_mercy else ""
        parts = [f"suffers {_level(worst)} from {esc(worst.by.who, most)}{_words(worst, most)}{mercy}{others}"]
    if taken := [there for there, _ in own if _takes_advantage(there)]:
        best, others = _heaviest(taken)
        parts.append(f"takes a {_level(best)} Advantage{others}")
    return text.dots(*parts)
