"""One participant's stakes in a conflict with several pairings: what they would suffer, and what they would inflict."""

from collections import Counter
from collections.abc import Iterable

from bot.cogs.conflicts import stakes
from bot.ui import text
from engine.play.conflicts.view import ConflictView, ParticipantView, Strike


def _is_listed_under(view: ConflictView, participant: ParticipantView, opponent: ParticipantView) -> bool:
    """A player has all their pairings listed. One between two NPCs goes under whoever has fewer opponents."""
    if participant.seat_id or opponent.seat_id:
        return participant.seat_id is not None
    ours, theirs = ((len(view.pairings_of(one)), one.side) for one in (participant, opponent))
    return ours < theirs


def _alike(strikes: Iterable[Strike]) -> list[list[Strike]]:
    """The strikes in groups that one line can tell, with the heaviest first."""
    groups: dict[object, list[Strike]] = {}
    for strike in sorted(strikes, key=lambda strike: -strike.price):
        groups.setdefault((strike.intent, strike.level, str(strike.description), strike.at_mercy), []).append(strike)
    return list(groups.values())


def _suffered(group: list[Strike], most: int, *, naming: bool) -> str:
    first, by = group[0], text.names((strike.by.who for strike in group), most)
    if stakes.takes_advantage(first):
        line = f"▼ Gives up a {stakes.level(first)} Advantage{f' to {by}' if naming else ''}"
    else:
        line = f"▼ Suffers {stakes.level(first)}{f' from {by}' if naming else ''}"
    return f"{line}{', at their mercy' if first.at_mercy else ''}{stakes.words(first, most)}"


def _inflicted(group: list[Strike], most: int, *, naming: bool) -> str:
    first, on = group[0], text.names((strike.on.who for strike in group), most)
    if stakes.takes_advantage(first):
        line = f"▲ Takes a {stakes.level(first)} Advantage{f' over {on}' if naming else ''}"
    else:
        line = f"→ Inflicts {stakes.level(first)}{f' on {on}' if naming else ''}"
    through = "" if naming else stakes.via(first, most)
    return f"{line}{through}{', with no contest' if first.at_mercy else ''}{stakes.words(first, most)}"


def lines(view: ConflictView, participant: ParticipantView, most: int) -> list[str]:
    """An opponent is named only if the participant has several."""
    own = view.pairings_of(participant)
    listed, naming = [both for both in own if _is_listed_under(view, participant, both[0].on)], len(own) > 1
    return [
        *(_suffered(group, most, naming=naming) for group in _alike(theirs for _, theirs in listed)),
        *(_inflicted(group, most, naming=naming) for group in _alike(ours for ours, _ in listed)),
    ]


def _tally(strikes: Iterable[Strike]) -> str:
    kinds = Counter(
        strike.level.title() + (" Advantage" if stakes.takes_advantage(strike) else "")
        for strike in sorted(strikes, key=lambda strike: -strike.price)
        if strike.level
    )
    return ", ".join(f"{number} {kind}" for kind, number in kinds.items()) or "nothing"


def tallies(view: ConflictView, participant: ParticipantView) -> list[str]:
    """Every level without names or words, for a conflict whose `lines` don't fit one message."""
    own = view.pairings_of(participant)
    return [f"▼ Suffers {_tally(theirs for _, theirs in own)}", f"→ Inflicts {_tally(ours for ours, _ in own)}"]
