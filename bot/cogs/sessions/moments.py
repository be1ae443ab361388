"""What mattered in a session: each action weighed, and put in a line."""

from collections import Counter
from dataclasses import dataclass, replace

from bot.cogs.shared import display
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import cut, dots, esc, text
from engine.play.sessions.recap import Recap, Unanswered
from engine.records import events
from engine.records.base import parts
from engine.records.conflicts import Intent
from engine.records.rows import PlotState, Scene
from engine.rules import Level

# Weights share the scale of Effects' prices: Minor 3, Major 7, Critical 9. What weighs 0 is only in the file.
_CLIMAX, _TURNING_POINT, _NOTABLE, _SLIGHT = 12, 8, 6, 2
# Each further moment of one kind counts for less, so that a dozen notes can't crowd out the only conflict.
_REPEAT = 0.93
_QUOTE, _LINE = 90, 400
_ENDED = (PlotState.COMPLETE, PlotState.VETOED)


@dataclass(frozen=True)
class Moment:
    scene: Scene
    receipt: AnyReceipt
    wording: EventText
    weight: float
    line: str


def _line(wording: EventText, *more: str) -> str:
    quote = f" — *{esc(wording.quote, _QUOTE)}*" if wording.quote else ""
    line = dots(f"{wording.icon} {wording.headline}{quote}", *more)
    return line if len(line) <= _LINE else f"{wording.icon} {cut(wording.headline, _LINE // 2)}"


def _heaviest(event: events.Event) -> int | None:
    return max((level.price if level.lasts else 0 for level in parts(event, Level)), default=None)


def _sheet_changes(event: events.SheetEdited) -> list[str]:
    """Scores and Themes. The sheet's other lines, such as its portrait, have a label and a colon."""
    gone, new = ([esc(line, 40) for line in lines if ":" not in line.text] for lines in (event.removed, event.added))
    scores = [f"{esc(score.name, 40)} {score.change.before} → {score.change.after}" for score in event.rescored]
    return [*scores, *(f"gains {line}" for line in new), *(f"loses {line}" for line in gone)]


def _result(event: events.ConflictResolved) -> str:
    """Its heaviest Effect."""
    dealt = max(event.consequences, key=lambda dealt: dealt.level.price, default=None)
    if dealt is None:
        return ""
    level, words = dealt.level.title(), f": {esc(dealt.description, 60)}" if dealt.description else ""
    if dealt.intent is Intent.ADVANTAGE:
        return f"{esc(dealt.by, 40)} takes a {level} Advantage{words}"
    return f"{esc(dealt.on, 40)} suffers {level}{words}"


def _weighed(event: events.Event, wording: EventText) -> tuple[float, str]:
    heaviest = _heaviest(event)
    match event:
        case events.FateAccepted():
            return _CLIMAX, _line(wording)
        case events.Saved() | events.CharacterRetired():
            return _TURNING_POINT, _line(wording)
        case events.NpcRevealed() | events.CharacterCreated() | events.ImmunityBought():
            return _NOTABLE, _line(wording)
        case events.ConflictResolved():
            return _NOTABLE + (heaviest or 0) / 2, _line(wording, _result(event))
        case events.SheetEdited() if changes := _sheet_changes(event):
            return _TURNING_POINT, f"{wording.icon} {esc(event.who, 60)}: {', '.join(changes[:3])}"
        case events.Noted():
            return _TURNING_POINT, dots(f"{wording.icon} {esc(event.text, 2 * _QUOTE)}", *wording.story)
        case events.CutsceneOpened() | events.Overruled():
            # A cutscene is told by how it ended, and only a Trivial Effect can be overruled.
            return 0, ""
        case events.EffectsCleared() | events.EffectChanged() | events.FilledIn() | events.Described():
            # These only follow up on an Effect, and light ones are cleared as a matter of routine.
            return max(0, (heaviest or 0) - Level.MINOR.price) / 2, _line(wording, *wording.story[:1])
    if wording.bookkeeping:
        return 0, ""
    return _SLIGHT if heaviest is None else heaviest, _line(wording)


def _plot(plot: events.Progress) -> tuple[float, str]:
    name = esc(plot.name, _QUOTE)
    if plot.state in _ENDED:
        return _CLIMAX if plot.state is PlotState.COMPLETE else _NOTABLE, f"🧩 The Plot “{name}” is {plot.state}"
    return Level.MODERATE.price, f"🧩 {name}: {display.progress(plot)}"


def unanswered_line(waiting: list[Unanswered], *, lapsed: bool) -> str:
    """For one offer, or for everyone in one cutscene."""
    first = waiting[0]
    what = "The cutscene" if first.cutscene else "Bad Luck"
    whom = text.names([*(part.who for part in waiting[:3]), *(["others"] if waiting[3:] else [])], 40)
    state = "lapsed unanswered" if lapsed else "is unanswered"
    return f"⌛ {what} for {whom} {state} — *{esc(first.what, _QUOTE)}*"


def by_origin(unanswered: list[Unanswered]) -> dict[str, list[Unanswered]]:
    grouped: dict[str, list[Unanswered]] = {}
    for waiting in unanswered:
        grouped.setdefault(waiting.id, []).append(waiting)
    return grouped


def moments(recap: Recap) -> list[Moment]:
    """All that belongs to the story, in the order in which it happened."""
    happened = [(scene, receipt) for scene, receipts in recap.scenes for receipt in receipts]
    happened.sort(key=lambda pair: pair[1].action.number)
    unanswered, lapsed = by_origin(recap.unanswered), recap.session.ended_at is not None
    plots_told: set[str] = set()
    found = []
    for scene, receipt in reversed(happened):
        event = receipt.event
        wording = event_text(event, receipt)
        weight, line = _weighed(event, wording)
        if isinstance(event, events.CutsceneOpened | events.BadLuckOffered):
            origin = event.cutscene_id if isinstance(event, events.CutsceneOpened) else event.offer_id
            if origin in unanswered:
                weight, line = _CLIMAX, unanswered_line(unanswered[origin], lapsed=lapsed)
                wording = replace(wording, story=[*wording.story, line])
        elif plot := next(parts(event, events.Progress), None):
            # A Plot is told once, as it stood last. A new one can take the name of one that has ended.
            superseded = plot.name.text in plots_told and plot.state not in _ENDED
            weight, line = (0, "") if superseded else _plot(plot)
            plots_told.add(plot.name.text)
        if weight or not wording.bookkeeping or isinstance(event, events.SheetEdited):
            found.append(Moment(scene, receipt, wording, weight, line))
    return found[::-1]


def by_weight(story: list[Moment]) -> list[Moment]:
    """Heaviest first and, of equals, the latest. The last thing of note is the ending, which counts for more."""
    ending = next((moment for moment in reversed(story) if moment.weight >= Level.MODERATE.price), None)
    seen: Counter[type[events.Event]] = Counter()
    ranked = []
    for moment in sorted(story, key=lambda moment: (-moment.weight, -moment.receipt.action.number)):
        kind = type(moment.receipt.event)
        if moment.weight:
            ranked.append((moment.weight * _REPEAT ** seen[kind] + (_NOTABLE if moment is ending else 0), moment))
        seen[kind] += 1
    return [moment for _, moment in sorted(ranked, key=lambda pair: -pair[0])]
