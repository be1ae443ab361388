"""A conflict's numbers in words: totals with their working, gauges, and who suffers what."""

from bot.cards import text
from bot.cards.text import dots, esc, small
from engine.play.conflicts.view import ConflictView, Fighter, Strike
from engine.records.conflicts import Intent
from engine.rules import Outcome, Total, short_of_next_band

# Each side has its own shape as well as its own colour.
_MARKS = ("🔵", "🟧", "🔺", "💜", "⭐", "🔷", "🌙", "🍀", "⚡", "🌀", "♠️", "❄️")
_LEADS = {Outcome.STALEMATE: 5, Outcome.NARROW: 6, Outcome.DECISIVE: 7, Outcome.CRUSHING: 8, Outcome.NO_CONTEST: 9}
Pairing = tuple[Strike, Strike]


def mark(fighter: Fighter) -> str:
    return _MARKS[fighter.side % len(_MARKS)]


def working(total: Total, result: int, capability: int) -> str:
    """`(4 + 3 + 1 teamwork) × 4 = 32`. A bonus whose size is secret has the size 0."""
    bonuses = "".join(
        f" {'−' if size < 0 else '+'} {f'{abs(size)} ' if size else ''}{source}" for source, size in total.bonuses
    )
    profession = f"{total.scores.profession}{bonuses}"
    if total.raw_profession < 0 and all(size for _, size in total.bonuses):
        profession = f"({profession}, held at 0)"
    times = f"({capability} − 1 subtle{', held at 1' if capability == 1 else ''})" if total.subtle else capability
    return f"({total.scores.core_value} + {profession}) × {times} = **{result}**"


def totals(strike: Strike, back: Strike) -> list[str]:
    """`strike.by`'s total against one opponent, or with gear both totals."""
    total, offence, defence = strike.working, strike.attack, back.defence
    if total is None:
        return [f"Total **{offence}**" if offence == defence else f"Offence **{offence}**, defence **{defence}**"]
    if total.gear is None:
        return [working(total, offence, total.scores.capability)]
    return [
        f"Offence {working(total, offence, total.gear.offensive)}",
        f"Defence {working(total, defence, total.gear.defensive)}",
    ]


def pairings_of(view: ConflictView, fighter: Fighter) -> list[Pairing]:
    """With the fighter's own strike first."""
    both_ways = [*view.pairings, *((back, there) for there, back in view.pairings)]
    return [pairing for pairing in both_ways if pairing[0].by.id == fighter.id]


def even(pairing: Pairing) -> bool:
    """Without gear, one comparison settles both blows."""
    there, back = pairing
    return (there.attack, there.defence) == (back.defence, back.attack)


def verdict(strike: Strike, most: int = 120) -> str:
    if strike.outcome is Outcome.STALEMATE:
        return strike.outcome.label
    return f"{strike.outcome.label} for {esc((strike.by if strike.attack > strike.defence else strike.on).who, most)}"


def gauge(strike: Strike) -> str:
    """Ten cells, of which the leader takes one more for each band."""
    lead = _LEADS[strike.outcome]
    left = lead if strike.attack >= strike.defence else 10 - lead
    return mark(strike.by) * left + mark(strike.on) * (10 - left)


def distance(strike: Strike) -> str:
    short = short_of_next_band(strike.attack, strike.defence)
    return small(
        f"{strike.attack} to {strike.defence}",
        f"{short} more for the leader reaches the next band" if short else "the widest gap there is",
    )


def blow(strike: Strike, most: int = 120, *, source: bool = True) -> str:
    by, on, level = esc(strike.by.who, most), esc(strike.on.who, most), strike.level
    if strike.intent is Intent.ADVANTAGE and level:
        line = f"▲ {by} takes a **{level.title()}** Advantage instead{f', over {on}' if source else ''}"
    elif level:
        line = f"▼ {on} suffers **{level.title()}**{f' from {by}' if source else ''}"
    else:
        waived = " (waived)" if strike.intent is Intent.NOTHING and strike.complication else ""
        line = f"– {on} suffers **nothing**{f' from {by}' if source else ''}{waived}"
    if level and strike.by.profession:
        line += f" ({esc(strike.by.profession, most)})"
    if strike.at_mercy:
        line += (
            ", and is at the winner's mercy"
            if strike.intent is Intent.COMPLICATION
            else f". {on} is at the winner's mercy"
        )
    return line + (f": *{esc(strike.description, 400)}*" if strike.description else "")


def pairing(both: Pairing, *, alone: bool, distances: bool = True) -> list[str]:
    """`alone`: the card's only pairing, whose heading names the outcome and which needs no "from whom"."""
    there, back = both
    lines = []
    for strike in [there] if even(both) else both:
        against = (
            f"{esc(strike.by.who)} vs {esc(strike.on.who)}"
            if even(both)
            else f"{esc(strike.by.who)} strikes at {esc(strike.on.who)}"
        )
        title = "" if alone and even(both) else f"**{verdict(strike)}**"
        lines += [title, small(against) if title else "", gauge(strike), distance(strike) if distances else ""]
    return text.lines(lines, blow(back, source=not alone), blow(there, source=not alone))


def worst(view: ConflictView, fighter: Fighter, most: int) -> str:
    """For a big fight: the heaviest blow that this fighter takes, and how their pairings stand."""
    own = pairings_of(view, fighter)
    hits = [back for _, back in own if back.intent is Intent.COMPLICATION and back.level]
    ahead = sum(there.attack > there.defence and there.outcome is not Outcome.STALEMATE for there, _ in own)
    heaviest = max(hits, key=lambda strike: strike.level.price if strike.level else 0, default=None)
    suffers = (
        f"▼ **{heaviest.level.title()}** from {esc(heaviest.by.who, most)}"
        if heaviest and heaviest.level
        else "– suffers **nothing**"
    )
    return dots(suffers, f"{len(hits) - 1} more" if len(hits) > 1 else "", f"wins {ahead} of {len(own)}")
