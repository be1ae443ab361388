"""What a preview or `/read` tells of a conflict that hasn't begun."""

from bot.cogs.conflicts import layout, stakes
from bot.cogs.conflicts.stakes import Pairing
from bot.ui import esc, small, text
from engine.play.conflicts.forecast import Forecast
from engine.play.conflicts.view import ConflictView, ParticipantView

_NAME = 50


def lines(found: Forecast) -> list[str]:
    if not found.view.pairings:
        return _without_totals(found.view)
    assumed = text.lines(
        small(f"As they last fought: {text.names(found.as_last, 30)}") if found.as_last else "",
        small(f"At their best: {text.names(found.at_best, 30)}") if found.at_best else "",
    )
    if found.worst is None:
        return [*layout.quick(found.view, "Forecast"), *assumed]
    ranges = text.fit(list(map(_range, found.view.pairings, found.worst.pairings)), 2_000)
    return text.lines("### ⚔️ The range of outcomes", ranges, small("You can read only some of their scores."), assumed)


def _without_totals(view: ConflictView) -> list[str]:
    lacking = f"No scores yet for {text.names((participant.who for participant in view.unready), 30)}."
    return text.lines("### ⚔️ Forecast", map(_named, view.participants), small(lacking) if view.unready else "")


def _named(participant: ParticipantView) -> str:
    crowd = f" ×{participant.headcount:,}" if participant.headcount > 1 else ""
    return f"{stakes.mark(participant)} **{esc(participant.who, _NAME)}**{crowd}"


def _range(best: Pairing, worst: Pairing) -> str:
    """One pairing from the player's side, from their opponent's lowest possible scores to the highest."""
    my_best, their_weakest = _players_first(best)
    my_worst, their_strongest = _players_first(worst)
    outcome = _between(stakes.standing(my_best), stakes.standing(my_worst))
    levels = (strike.level.title() if strike.level else "nothing" for strike in (their_weakest, their_strongest))
    return "\n".join(
        [
            f"{_named(my_best.by)} {stakes.span([my_best.attack, my_worst.attack])}",
            f"{_named(their_weakest.by)} {stakes.span([their_weakest.attack, their_strongest.attack])}",
            outcome,
            f"▼ Suffers {_between(*levels)}",
        ]
    )


def _players_first(pairing: Pairing) -> Pairing:
    there, back = pairing
    return (back, there) if there.by.stored_npc else pairing


def _between(best: str, worst: str) -> str:
    return f"**{best}**" if best == worst else f"**{best}** to **{worst}**"
