"""A resolved conflict's story in words, for its card, the log and the recap."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cogs.shared import display
from bot.ui import esc, text
from engine.records.base import Who, Words
from engine.records.events import ConflictResolved
from engine.rules import Outcome

# A side of more than this is called by its first member, in a title.
_NAMED_IN_TITLE = 2


@dataclass(frozen=True)
class Story:
    """Escaped lines with one fact each, in the order in which to tell them. A line that doesn't apply is empty."""

    title: str
    # Who wanted what and whether they got it, with those who did first.
    outcome: list[str]
    escalation: str
    narration: str
    # Such as "Narrow victory for Ada". Only a conflict with a single pairing has one.
    verdict: str


def title(given: Words | None, sides: Sequence[Sequence[Who]], most: int = 60) -> str:
    """A conflict with no title of its own is called by who fought."""
    if given:
        return esc(given, 4 * most)
    return " vs ".join(text.names(side, most, first=1 if len(side) > _NAMED_IN_TITLE else None) for side in sides)


def _of_side(event: ConflictResolved, side: int, most: int) -> list[str]:
    reached = side in (event.reached or ())
    icon, verb = ("🎯", "wanted") if event.reached is None else ("✅", "succeeded") if reached else ("❌", "failed")
    wanting: dict[str, list[Who]] = {}
    for goal in event.goals:
        if goal.side == side:
            wanting.setdefault(goal.words.text, []).append(goal.who)
    if not wanting:
        return [f"{icon} {text.names(event.sides[side], most)} {verb}"] if reached else []
    if len(wanting) == 1:
        # A side's only goal is everyone's.
        wanting = {words: list(event.sides[side]) for words in wanting}
    return [f"{icon} {text.names(who, most)} {verb}: {esc(words, 4 * most)}" for words, who in wanting.items()]


def _outcome(event: ConflictResolved, most: int) -> list[str]:
    winners_first = sorted(range(len(event.sides)), key=lambda side: side not in (event.reached or ()))
    nobody = "Nobody reached their goal" if event.reached == () else ""
    return text.lines(nobody, *(_of_side(event, side, most) for side in winners_first))


def tell(event: ConflictResolved, most: int = 120) -> Story:
    """`most` is the room for a name. A goal gets four times that, and the narration ten."""
    return Story(
        title=title(event.title, event.sides, most),
        outcome=_outcome(event, most),
        escalation=f"🔥 {text.names(event.escalated, most)} escalated" if event.escalated else "",
        narration=f"> {esc(event.narration, 10 * most)}" if event.narration else "",
        verdict=display.verdict(Outcome[event.verdict.name], event.winner) if event.verdict else "",
    )
