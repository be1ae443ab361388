"""What a preview or `/read` tells of a conflict that hasn't begun."""

from bot.cogs.conflicts import layout, stakes
from bot.cogs.conflicts.stakes import Pairing
from bot.ui import dots, esc, small, text
from engine.play.conflicts.forecast import Forecast


def _between(best: str, worst: str) -> str:
    return f"**{best}**" if best == worst else f"from **{best}** to **{worst}**"


def _range(best: Pairing, worst: Pairing) -> str:
    """From the player's side."""
    (mine, theirs), (my_worst, their_best) = (both[::-1] if both[0].by.stored_npc else both for both in (best, worst))
    own, other = stakes.span([mine.attack, my_worst.attack]), stakes.span([theirs.attack, their_best.attack])
    suffers = _between(*(strike.level.title() if strike.level else "nothing" for strike in (theirs, their_best)))
    outcome = _between(stakes.standing(mine), stakes.standing(my_worst))
    head = f"{stakes.mark(mine.by)} **{esc(mine.by.who, 50)}** · {own} against {esc(theirs.by.who, 50)}'s {other}"
    return f"{head}\n{outcome[0].upper()}{outcome[1:]}\n▼ suffers {suffers}"


def lines(found: Forecast) -> list[str]:
    as_last = f"as they last fought: {text.names(found.as_last, 30)}" if found.as_last else ""
    at_best = f"at their best: {text.names(found.at_best, 30)}" if found.at_best else ""
    assumed = small(f"Taken {dots(as_last, at_best)}") if as_last or at_best else ""
    if found.worst is None:
        return [*layout.quick(found.view, "Forecast"), *text.lines(assumed)]
    ranges = text.fit(list(map(_range, found.view.pairings, found.worst.pairings)), 2_000)
    partly = small("You can read only part of their scores, and none of their modifiers.")
    return text.lines("### ⚔️ The range of outcomes", ranges, partly, assumed)
