"""What carries over: a line for each kind on a card, and a line for each thing in the recap's file."""

from discord.utils import format_dt

from bot.cogs.shared import display
from bot.ui import dots, esc, text
from engine.play.conflicts.view import sides
from engine.play.sessions.recap import Unfinished
from engine.play.shared.open_effects import EffectView
from engine.records.events import Progress
from engine.records.rows import PlotState

NAMED = 2


def _short_effect(view: EffectView) -> str:
    note = view.note
    words, level = esc(display.effect_words(note) or "", 50), note.level.title()
    what = f"{words} ({level})" if note.description else f"{level} {note.kind.title()} {words}".rstrip()
    return f"{display.SIGNS[note.kind]} {esc(note.on or 'The world', 30)}: {what}"


def _short_plot(plot: Progress) -> str:
    funds = f"{plot.twists} of {plot.price}" if plot.price else ""
    state = "" if plot.state is PlotState.OPEN else plot.state
    return f"{esc(plot.name, 50)} ({', '.join(text.lines(funds, state))})"


def _more(count: int, noun: str) -> str:
    return text.count(count, f"more {noun}") if count > 0 else ""


def in_short(found: Unfinished, title: str) -> list[str]:
    """Dated, since the card isn't drawn again when these change."""
    plots = dots(*map(_short_plot, found.plots[:NAMED]), _more(len(found.plots) - NAMED, "Plot"))
    latest = [display.sides((side[:3] for side in sides(view)[:3]), 25) for view in found.conflicts[-1:]]
    conflicts = dots(*latest, _more(found.conflict_count - 1, "conflict"))
    effects = dots(*map(_short_effect, found.effects[:NAMED]), _more(found.effect_count - NAMED, "Effect"))
    lines = text.lines(plots and f"🧩 {plots}", conflicts and f"⚔️ {conflicts}", effects)
    return [f"\n**{title}** as of {format_dt(found.as_of, 'f')}", *lines] if lines else []


def is_shortened(found: Unfinished) -> bool:
    return max(len(found.plots), found.effect_count) > NAMED or found.conflict_count > 1


def in_full(found: Unfinished) -> list[str]:
    conflicts = _more(found.conflict_count - len(found.conflicts), "conflict")
    effects = _more(found.effect_count - len(found.effects), "Effect")
    return text.lines(
        (f"🧩 {esc(plot.name)}: {display.progress(plot)}" for plot in found.plots),
        (f"⚔️ {display.sides(sides(view))}" for view in found.conflicts),
        conflicts and f"…and {conflicts}: see `/status`.",
        (display.effect(view.note) for view in found.effects),
        effects and f"…and {effects}: see `/effects`.",
    )
