"""A conflict's numbers in words: totals with their working, gauges, and who suffers what."""

from bot.cogs.shared import display
from bot.ui import esc, small, text
from engine.play.conflicts.view import ConflictView, ParticipantView, Strike, even
from engine.records.conflicts import ConflictState, Intent
from engine.rules import Outcome, Total, outcome, short_of_next_band
from engine.rules.conflict import SUBTLE_PENALTY

# Each side has its own shape as well as its own colour.
_MARKS = ("🔵", "🟧", "🔺", "💜", "⭐", "🔷", "🌙", "🍀", "⚡", "🌀", "♠️", "❄️")
_LEADS = {Outcome.STALEMATE: 5, Outcome.NARROW: 6, Outcome.DECISIVE: 7, Outcome.CRUSHING: 8, Outcome.NO_CONTEST: 9}
Pairing = tuple[Strike, Strike]


def mark(participant: ParticipantView) -> str:
    return _MARKS[participant.side % len(_MARKS)]


def working(total: Total, result: int, capability: int) -> str:
    """`(4 + 3 + 1 teamwork) × 4 = 32`. A bonus whose size is secret has the size 0."""
    bonuses = "".join(
        f" {'−' if size < 0 else '+'} {f'{abs(size)} ' if size else ''}{source}" for source, size in total.bonuses
    )
    profession = f"{total.scores.profession}{bonuses}"
    if total.raw_profession < 0 and all(size for _, size in total.bonuses):
        profession = f"({profession}, at least 0)"
    times = (
        f"({capability} − {SUBTLE_PENALTY} subtle{', at least 1' if capability == 1 else ''})"
        if total.subtle
        else capability
    )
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


def pairings_of(view: ConflictView, participant: ParticipantView) -> list[Pairing]:
    """With the participant's own strike first."""
    both_ways = [*view.pairings, *((back, there) for there, back in view.pairings)]
    return [pairing for pairing in both_ways if pairing[0].by.id == participant.id]


def total_range(view: ConflictView, participant: ParticipantView) -> str:
    """A total can differ from one opponent to the next."""
    attacks = sorted({there.attack for there, _ in pairings_of(view, participant)})
    return f"**{'–'.join(map(str, dict.fromkeys((attacks[0], attacks[-1]))))}**" if attacks else ""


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
        return small(f"{lead} to {trail}", "the widest gap there is")
    next_band = outcome(lead + short, trail).label if naming_next else "the next outcome up"
    return small(f"{lead} to {trail}", f"{short} short of {next_band}")


def _level(strike: Strike) -> str:
    if strike.level:
        return f"**{strike.level.title()}**"
    return "**nothing** (waived)" if strike.intent is Intent.NOTHING and strike.complication else "**nothing**"


def _takes_advantage(strike: Strike) -> bool:
    return strike.intent is Intent.ADVANTAGE and strike.level is not None


def _described(line: str, strike: Strike) -> str:
    mercy = f" · {esc(strike.on.who, 120)} is at the winner's mercy" if strike.at_mercy else ""
    return line + (f": *{esc(strike.description, 400)}*" if strike.description else "") + mercy


def blow(strike: Strike, *, alone: bool) -> str:
    by, on = esc(strike.by.who, 120), esc(strike.on.who, 120)
    if _takes_advantage(strike):
        line = f"▲ {by} takes a {_level(strike)} Advantage instead{'' if alone else f', over {on}'}"
    else:
        line = f"{'▼' if strike.level else '–'} {on} suffers {_level(strike)}{'' if alone else f' from {by}'}"
    through = f", via {esc(strike.by.profession, 120)}" if strike.level and strike.by.profession else ""
    return _described(line + through, strike)


def pairing(both: Pairing, *, alone: bool, settled: bool, naming_next: bool = True) -> list[str]:
    """`alone`: the card's only pairing, whose heading names the outcome and which needs no "from whom"."""
    there, back = both
    lines = []
    for strike in [there] if even(both) else both:
        if not (alone and even(both)):
            against = f"{esc(strike.by.who)} {'vs' if even(both) else 'strikes at'} {esc(strike.on.who)}"
            lines += [f"**{verdict(strike)}**", small(against)]
        lines += [gauge(strike), "" if settled else distance(strike, naming_next=naming_next)]
    return text.lines(lines, blow(back, alone=alone), blow(there, alone=alone))


def exchange(both: Pairing, *, settled: bool) -> list[str]:
    """A pairing as one participant sees it, where the opponent goes without saying."""
    there, back = both
    tense = ("Won", "Lost") if settled else ("Ahead", "Behind")
    standing = "" if there.outcome is Outcome.STALEMATE else f"{tense[there.attack < there.defence]}: "
    deals = f"takes a {_level(there)} Advantage" if _takes_advantage(there) else f"deals {_level(there)}"
    suffers = f"gives up a {_level(back)} Advantage" if _takes_advantage(back) else f"suffers {_level(back)}"
    blows = [_described(deals, there), _described(suffers, back)]
    joined = ("\n" if blows != [deals, suffers] else ", ").join(blows)
    return text.lines(
        gauge(there),
        f"{standing}**{there.outcome.label}**",
        joined[0].upper() + joined[1:],
        "" if settled else distance(there),
    )


def tally(view: ConflictView, participant: ParticipantView) -> str:
    own = [there for there, _ in pairings_of(view, participant)]
    ahead = sum(strike.attack > strike.defence and strike.outcome is not Outcome.STALEMATE for strike in own)
    return f"{'leads' if view.state is ConflictState.OPEN else 'won'} {ahead} of {len(own)}"


def worst(view: ConflictView, participant: ParticipantView, most: int) -> str:
    """For a big fight: the heaviest blow that this participant takes."""
    hits = [back for _, back in pairings_of(view, participant) if back.intent is Intent.COMPLICATION and back.level]
    if not hits:
        return "– suffers **nothing**"
    heaviest = max(hits, key=lambda strike: strike.price)
    others = f", and {text.count(len(hits) - 1, 'other')}" if len(hits) > 1 else ""
    mercy = ", at their mercy" if heaviest.at_mercy else ""
    said = f": *{esc(heaviest.description, most)}*" if heaviest.description else ""
    return f"▼ {_level(heaviest)} from {esc(heaviest.by.who, most)}{said}{mercy}{others}"


def advantages(view: ConflictView, participant: ParticipantView) -> str:
    """For a big fight: what this participant takes in place of blows."""
    taken = sorted(
        (there for there, _ in pairings_of(view, participant) if _takes_advantage(there)),
        key=lambda strike: -strike.price,
    )
    others = f", and {text.count(len(taken) - 1, 'other')}" if len(taken) > 1 else ""
    return f"▲ takes a {_level(taken[0])} Advantage{others}" if taken else ""
