"""Open Effects as the options of a menu, with those that read the same told apart."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from bot.cogs.shared import display
from bot.ui import Option, cut
from engine.play.shared.open_effects import EffectView
from engine.records.rows import Origin

_ORIGINS = {
    Origin.THEME: "Theme",
    Origin.TAKEN: "taken willingly",
    Origin.BAD_LUCK: "Bad Luck",
    Origin.CONFLICT: "conflict",
    Origin.CUTSCENE: "cutscene",
    Origin.GM: "from the GM",
    Origin.PROJECT: "Project",
}
# What may differ between two Effects with the same words, the most telling first.
_DIFFERENCES: list[Callable[[EffectView], str]] = [
    lambda view: "secret" if view.hidden else "known",
    lambda view: _ORIGINS[view.effect.origin],
    lambda view: f"from {cut(view.source, 30)}" if view.source else "",
    lambda view: f"session {view.effect.session}" if view.effect.session else "between sessions",
    lambda view: f"scene {view.effect.scene}" if view.effect.scene else "",
    lambda view: cut(view.effect.details or "", 30),
]


def options(effects: Sequence[EffectView]) -> list[Option]:
    alike: defaultdict[tuple[str, str], list[EffectView]] = defaultdict(list)
    for view in effects:
        alike[_label_and_words(view)].append(view)
    found = []
    for view in effects:
        label, words = _label_and_words(view)
        difference = _difference(view, alike[label, words])
        found.append(Option(view.effect.id, f"{label} ({difference})" if difference else label, words))
    return found


def _label_and_words(view: EffectView) -> tuple[str, str]:
    note = view.note
    return f"{cut(note.on or 'The world', 40)}: {display.effect_name(note.level, note.kind)}", display.effect_words(
        note
    )


def _difference(view: EffectView, alike: list[EffectView]) -> str:
    """What sets one Effect apart from those like it. Where nothing does, the menu numbers them."""
    said = []
    for describe in _DIFFERENCES:
        same = [other for other in alike if describe(other) == describe(view)]
        if len(same) < len(alike):
            said.append(describe(view))
        alike = same
    return ", ".join(filter(None, said))
