"""The text of the Downtime page: the Effects by owner, the Projects under way, and what the choices add up to."""

from itertools import groupby

from bot.cogs.shared import display
from bot.ui import RULE, esc, small, text
from engine.play.sessions.downtime_page import DowntimePage, Entry, Tally
from engine.play.sessions.downtime_plan import Fate
from engine.records.rows import Character
from engine.records.rows.projects import Project
from engine.rules import Level

ICON = "⏳"
# Every Effect of a page has to show, so long names and descriptions are cut to the first of these at which all fit.
_LENGTHS = (120, 60, 40, 25, 15, 8)
_MOST_PROJECTS, _MOST_TIMES = 3, 6


def lines(page: DowntimePage) -> list[str]:
    for most in _LENGTHS:
        found = text.lines(
            f"### {ICON} Downtime",
            text.quote(page.plan.time),
            _effects(page.entries, most) or "No Effects are open.",
            small(f"Page {page.number + 1} of {len(page.first_owners)}") if len(page.first_owners) > 1 else "",
            _projects(page, most),
            _tally(page.tally),
        )
        if text.size(found) <= text.ROOM:
            break
    return found


def name(owner: Character | None) -> str:
    return owner.name if owner else "The world"


def _effects(entries: list[Entry], most: int) -> list[str]:
    found = []
    for owner, own in groupby(entries, lambda entry: entry.owner):
        # Biotech is the Capability that says how quickly someone heals.
        scores = [rating.score for rating in owner.sheet.capabilities if rating.name == "Biotech"] if owner else []
        found += [f"### {esc(name(owner), most)}", small(f"Biotech {scores[0]}" if scores else "")]
        found += [line for entry in own for line in _effect(entry, most)]
    return found


def _effect(entry: Entry, most: int) -> list[str]:
    note = entry.view.note
    age = f"{text.count(entry.age, 'session')} old" if entry.age else "recent"
    lock = " 🔒" if entry.view.hidden else ""
    return [
        f"{display.SIGNS[note.kind]} {note.level.title()}, {_fate(entry) or age}{lock}",
        small(esc(display.effect_words(note), most)),
    ]


def _fate(entry: Entry) -> str:
    lower = entry.view.note.level.stepped(-1)
    if not entry.seen:
        return "⚠️ new or changed"
    if entry.chosen is Fate.STEP and lower and lower.lasts:
        return f"**steps to {lower.title()}**"
    if entry.chosen is Fate.KEEP:
        return "**stays**"
    return "**ends**" if entry.chosen else ""


def _project(page: DowntimePage, project: Project, most: int) -> str:
    had = page.time_had.get(project.id, [])
    found = text.lines(
        f"{esc(project.name, most)}{': **finishes**' if project.id in page.plan.finishing else ''}",
        small(f"Time: {esc(project.time, most)}"),
        small(f"Passed so far: {text.names(had, most, first=_MOST_TIMES)}" if had else ""),
    )
    return "\n".join(found)


def _projects(page: DowntimePage, most: int) -> list[str]:
    """The menu has them all. Those that are to finish come first here, so that a cut doesn't hide a choice."""
    finishing = page.plan.finishing
    projects = sorted((found.project for found in page.projects), key=lambda project: project.id not in finishing)
    entries = [_project(page, project, most) for project in projects]
    return ["### Projects under way", *text.fit(entries, first=_MOST_PROJECTS)] if entries else []


def _tally(tally: Tally) -> list[str]:
    labels = {Fate.KEEP: "to stay", Fate.STEP: "to step down", Fate.END: "to end"}
    chosen = [f"Chosen {label}: {tally.chosen[fate]:,}" for fate, label in labels.items() if tally.chosen[fate]]
    minors = tally.rest[Level.MINOR]
    heavier = tally.rest.total() - minors
    fading = text.lines(
        f"Minors that end: {minors:,}" if minors else "", f"Down a step: {heavier:,}" if heavier else ""
    )
    unseen = f"⚠️ New or changed since you opened this: {tally.unseen:,}. Those stay, unless you choose them."
    summary = text.lines(chosen, ["**If the rest fade**", *fading] if fading else [], unseen if tally.unseen else "")
    return [RULE, *summary] if summary else []
