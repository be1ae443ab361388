"""What happened, as moments: each action weighed, put in a short sentence, and told in full."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cogs.sessions import conflict_story, weights
from bot.cogs.sessions.downtime import events as downtime
from bot.cogs.sessions.fitting import Passage
from bot.cogs.sessions.plot_story import PlotEvent, PlotStories, PlotStory
from bot.cogs.sessions.sheet_story import sheet_changes
from bot.cogs.shared import display, receipts
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import esc, text
from engine.play.sessions.recap import Recap, Unanswered
from engine.records import events
from engine.records.base import parts
from engine.records.events.downtime import TimePassed
from engine.records.events.projects import ProjectEnded, ProjectNote, ProjectProposed, ProjectTimed
from engine.records.rows import PlotState
from engine.rules import Kind, Level

# These keep the accounts, and tell little of the story.
Routine = events.Gift | events.ReserveSpent | events.BadLuckDeclined | events.CharacterSwitched | events.SceneJoined
# Each further moment of one kind counts for less, so that a dozen notes can't crowd out everything else.
_REPEAT = 0.93
_QUOTE, _NAME, _MOST_PAYERS, _MOST_CHANGES, _MOST_DETAILS = 110, 40, 4, 3, 4
_NOT_SHOWN = Passage(weights.ONLY_IN_THE_FILE, [])


@dataclass(frozen=True)
class Moment:
    receipt: AnyReceipt
    on_card: Passage
    in_full: Sequence[str]


def _sentence(wording: EventText) -> list[str]:
    return text.lines(f"{wording.icon} {wording.in_brief}", f"> {esc(wording.quote, _QUOTE)}" if wording.quote else "")


def _details(wording: EventText) -> list[Passage]:
    story = text.fit(text.lines(wording.story), first=_MOST_DETAILS)
    return [Passage(weights.NOTABLE, story)] if story else []


def _weight(level: Level) -> int:
    return level.price if level.lasts else weights.ONLY_IN_THE_FILE


def _on_card(event: events.Event, wording: EventText) -> Passage:
    match event:
        case events.FateAccepted():
            return Passage(weights.CLIMAX, _sentence(wording))
        case events.Saved() | events.CharacterRetired():
            return Passage(weights.TURNING_POINT + 1, _sentence(wording))
        case TimePassed():
            return Passage(weights.CONFLICT, _sentence(wording), _details(wording))
        case events.Noted():
            return Passage(weights.TURNING_POINT, [f"{wording.icon} {esc(event.text, 2 * _QUOTE)}", *wording.story])
        case events.SheetEdited() if changes := sheet_changes(event):
            lines = [f"{wording.icon} {esc(event.who, _NAME)}: {change}" for change in changes]
            return Passage(weights.TURNING_POINT, text.fit(lines, first=_MOST_CHANGES))
        case events.ComplicationTaken():
            taken = events.EffectNote(event.who, event.payout.level, Kind.COMPLICATION, event.description)
            return Passage(_weight(taken.level), [display.effect_in_brief(taken)])
        case events.ThemeUsed() if event.target in (None, event.who):
            line = f"{wording.icon} {esc(event.who, _NAME)}: {esc(event.description, _QUOTE)} ({event.level.title()})"
            return Passage(_weight(event.level), [line])
        case events.EffectAdded() if not event.also_on:
            return Passage(_weight(event.effect.level), [display.effect_in_brief(event.effect)])
        case events.ThemeUsed(level=level) | events.EffectAdded(effect=events.EffectNote(level=level)):
            return Passage(_weight(level), _sentence(wording))
        case events.EffectsCleared() | events.EffectChanged() | events.FilledIn():
            # These only follow up on an Effect, and light ones are cleared as a matter of routine.
            worst = max(map(_weight, parts(event, Level)), default=0)
            weight = max(0, worst - Level.MINOR.price) / 2
            return Passage(weight, [*_sentence(wording), *text.fit(wording.story, first=1)])
        case events.CutsceneOpened() | events.Overruled():
            # A cutscene is told by how it ended, and only a Trivial Effect can be overruled.
            return _NOT_SHOWN
    if wording.bookkeeping or isinstance(event, PlotEvent):
        return _NOT_SHOWN
    if isinstance(event, Routine):
        return Passage(weights.SLIGHT, _sentence(wording))
    # Any other event, of whichever feature, is told in its own wording.
    return Passage(weights.NOTABLE + 1, _sentence(wording), _details(wording))


def moment_of(receipt: AnyReceipt) -> Moment | None:
    """An action by itself, or None if it is no part of the story."""
    event = receipt.event
    if isinstance(event, events.ConflictResolved):
        return Moment(receipt, conflict_story.on_card(event), conflict_story.in_full(event))
    wording = event_text(event, receipt)
    # A conflict's own moment has the words that its Effects were given afterwards.
    if isinstance(event, events.Described) or (wording.bookkeeping and not isinstance(event, events.SheetEdited)):
        return None
    quote = f"> {esc(wording.quote, 4_000)}" if wording.quote else ""
    # A downtime's wording only counts the Effects that faded.
    story = map(downtime.line, downtime.changes(event)) if isinstance(event, TimePassed) else wording.story
    in_full = text.lines(receipts.headline(wording), quote, story, wording.shortfall)
    return Moment(receipt, _on_card(event, wording), in_full)


def unanswered_lines(waiting: list[Unanswered], *, lapsed: bool) -> list[str]:
    """For one offer, or for everyone in one cutscene."""
    first = waiting[0]
    what = "The cutscene" if first.cutscene else "Bad Luck"
    whom = text.names([part.who for part in waiting], _NAME, first=4)
    state = "lapsed unanswered" if lapsed else "is unanswered"
    return [f"⌛ {what} for {whom} {state}", f"> {esc(first.what, 400)}"]


def by_origin(unanswered: list[Unanswered]) -> dict[str, list[Unanswered]]:
    """Grouped by the id of their offer or cutscene."""
    grouped: dict[str, list[Unanswered]] = {}
    for waiting in unanswered:
        grouped.setdefault(waiting.id, []).append(waiting)
    return grouped


def _origin(event: events.Event) -> str | None:
    if isinstance(event, events.CutsceneOpened):
        return event.cutscene_id
    return event.offer_id if isinstance(event, events.BadLuckOffered) else None


def _overruled_saves(happened: Sequence[AnyReceipt]) -> set[str | None]:
    """The ids of the actions by which someone escaped a cutscene, only for the GM to put them back in peril."""
    last_save, overruled = {}, set()
    for receipt in happened:
        if isinstance(event := receipt.event, events.Saved):
            last_save[event.who.id] = receipt.action.id
        elif isinstance(event, events.Overruled) and event.in_peril:
            overruled.add(last_save.get(event.in_peril.id))
    return overruled


def _overtaken_projects(happened: Sequence[AnyReceipt], unfinished: Sequence[ProjectNote]) -> set[str]:
    """The ids of the actions that proposed or timed a Project whose later state is told too."""
    told_later, overtaken = {project.id for project in unfinished}, set()
    for receipt in reversed(happened):
        event = receipt.event
        if isinstance(event, ProjectProposed | ProjectTimed) and event.project.id in told_later:
            overtaken.add(receipt.action.id)
        elif isinstance(event, ProjectTimed | ProjectEnded | TimePassed):
            told_later.update(project.id for project in parts(event, ProjectNote))
    return overtaken


def plot_passage(story: PlotStory) -> Passage:
    if story.plot.state is PlotState.COMPLETE:
        weight = weights.CLIMAX
    else:
        weight = weights.TURNING_POINT + 1 if story.last_action else weights.NOTABLE - 1
    return Passage(weight, story.lines(_MOST_PAYERS, 2 * _QUOTE))


def during(recap: Recap) -> list[AnyReceipt]:
    """The session's own actions in the order in which they happened, whichever scenes they were in."""
    happened = [receipt for _, in_scene in recap.scenes for receipt in in_scene]
    return sorted(happened, key=lambda receipt: receipt.action.number)


def moments(recap: Recap, happened: Sequence[AnyReceipt]) -> list[Moment]:
    """The moments of these actions of a recap, in order.

    A card tells a Plot or a Project once: among what is unfinished if it is there, and otherwise where it last moved.
    """
    unanswered, plots = by_origin(recap.unanswered), PlotStories(happened)
    unfinished = [plots.find(plot) for plot in recap.threads.plots] if recap.threads else []
    plot_told_at = {story.last_action: story for story in plots.stories if story not in unfinished}
    outdated = _overruled_saves(happened) | _overtaken_projects(
        happened, recap.threads.projects if recap.threads else ()
    )
    found = []
    for receipt in happened:
        moment = moment_of(receipt)
        if waiting := unanswered.get(_origin(receipt.event) or ""):
            lines = unanswered_lines(waiting, lapsed=recap.session.ended_at is not None)
            moment = Moment(receipt, Passage(weights.CLIMAX, lines), lines)
        elif moment and (story := plot_told_at.get(receipt.action.number)):
            moment = replace(moment, on_card=plot_passage(story))
        elif moment and receipt.action.id in outdated:
            moment = replace(moment, on_card=_NOT_SHOWN)
        if moment:
            found.append(moment)
    return found


def weighed_together(story: Sequence[Moment]) -> list[Moment]:
    """The same moments, but that repeats of a kind count for less, and the last thing of note for more."""
    ending = next((moment for moment in reversed(story) if moment.on_card.weight >= Level.MODERATE.price), None)
    seen: Counter[type[events.Event]] = Counter()
    weighed = {}
    for moment in sorted(story, key=lambda moment: (-moment.on_card.weight, -moment.receipt.action.number)):
        kind, weight = type(moment.receipt.event), moment.on_card.weight
        if kind is not events.ConflictResolved:
            weight = weight * _REPEAT ** seen[kind] + (weights.NOTABLE - 2 if moment is ending else 0)
        weighed[moment.receipt.action.id] = replace(moment, on_card=replace(moment.on_card, weight=weight))
        seen[kind] += 1
    return [weighed[moment.receipt.action.id] for moment in story]
