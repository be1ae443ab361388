"""The GM's **Resolve** form, and reading it back. It asks for all that its five fields can hold."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.conflicts import ConflictAction, forms, layout
from bot.cogs.conflicts.forms import Fields
from bot.cogs.shared import display
from bot.ui import Answers, CustomId, Form, Option, SelectField, TextField, cut, text
from engine.play import limits
from engine.play.conflicts.approaches import Picks, read_picks
from engine.play.conflicts.counting import Countable
from engine.play.conflicts.resolving import Blank, Missing, Ruling
from engine.play.conflicts.steps import OwnParticipant
from engine.play.conflicts.view import ConflictView
from engine.rules.refusals import BadInput

_FIELDS = 5
# A menu holds 25 options.
_ROOM_FOR = {"core_value": 8, "profession": 11, "capability": 6}
_LINES_ROOM = 2_000
# Ahead of a participant's or a Blank's id, in a field's key.
_PICKS, _SCORES, _EFFECT = "picks.", "scores.", "effect."


def _approach(own: OwnParticipant, *, only: bool) -> TextField | SelectField:
    """All three picks in one menu, so that the form has room for several people."""
    if own.sheet is None:
        return forms.scores_field(own, "scores" if only else _SCORES + own.participant.id)
    options, chosen = [], []
    for field in forms.approach_fields(own.sheet, own.picks):
        *rated, last = field.options
        kept = sorted(rated, key=lambda option: option.value not in field.chosen)[: _ROOM_FOR[field.key] - 1]
        fitting = [*(option for option in rated if option in kept), last]
        options += [Option(f"{field.key}={option.value}"[:100], option.label, field.label) for option in fitting]
        chosen += [f"{field.key}={value}"[:100] for value in field.chosen]
    hint = "One Core Value, one Profession and one Capability."
    return SelectField(_PICKS + own.participant.id, f"Approach of {own.name}", options, chosen, hint, several=True)


def count_option(offer: Countable) -> Option:
    note = offer.note
    label = f"{display.SIGNS[note.kind]} {cut(note.on, 30)}: {display.effect_words(note)}"
    return Option(
        offer.effect_id,
        label,
        text.dots(display.effect_name(note.level, note.kind), "bought in this conflict" if offer.new else ""),
    )


def _counted(offers: Sequence[Countable]) -> Fields:
    ticked, hint = [offer.effect_id for offer in offers if offer.counted], "−1 for a Complication, +1 for an Advantage."
    options = [count_option(offer) for offer in offers]
    return (
        [SelectField("counted", "Effects that count", options, ticked, hint, required=False, several=True)]
        if offers
        else []
    )


def _goals(view: ConflictView) -> Fields:
    aimless, hint = view.aimless, "Leave blank what was said aloud."
    if len(aimless) == 1:
        return [TextField("goal", f"Goal of {aimless[0].who}", limits.GOAL, hint=hint, required=False)]
    prompts = "\n".join(f"{participant.who}: " for participant in aimless)
    return [TextField("goals", "Goals", 4_000, prompts, hint, required=False, long=True)] if aimless else []


def _effect(blank: Blank) -> TextField:
    hint = f"Their {blank.level.title() + ' ' if blank.level else ''}{blank.intent.title()}, in a few words."
    return TextField(_EFFECT + blank.id, blank.label, limits.GOAL, str(blank.description or ""), hint, required=False)


def _effects(blanks: Sequence[Blank], room: int) -> Fields:
    if len(blanks) <= room:
        return [_effect(blank) for blank in blanks]
    lines = text.pages([f"{blank.label}: {blank.description or ''}" for blank in blanks], _LINES_ROOM)[0]
    hint = "A few words for what each is left with. Any can stay blank."
    return (
        [TextField("effects", "The Effects", 2 * _LINES_ROOM, "\n".join(lines), hint, required=False, long=True)]
        if room
        else []
    )


def form(missing: Missing) -> Form:
    view, unready = missing.view, missing.unready
    approaches: Fields = [_approach(own, only=len(unready) == 1) for own in unready]
    if len(approaches) >= _FIELDS:
        return Form(
            "Approaches first, then Resolve again", CustomId(ConflictAction.SUPPLY, view.id), approaches[:_FIELDS]
        )
    stakes: Fields = [] if unready else ["\n".join(text.fit(layout.lines_of(view, 3_000, prompting=False), 3_000))]
    # What doesn't fit can be given elsewhere: on the panel, or with Goal and Describe.
    room = _FIELDS - 1 - len(stakes) - len(approaches)
    counted = _counted(missing.countable)[:room]
    goals = _goals(view)[: room - len(counted)]
    effects = _effects(missing.blanks, room - len(counted) - len(goals))
    narration = TextField(
        "narration", "What happens", limits.NARRATION, str(view.narration or ""), required=False, long=True
    )
    custom_id = CustomId(
        ConflictAction.RESOLVE, view.id, view.aimless[0].id if view.aimless else "", view.effects_at_stake
    )
    return Form("Resolve", custom_id, [*stakes, *approaches, *counted, *goals, *effects, narration])


def picks(form: Answers) -> Picks:
    picked = Picks(form["core_value"], form["profession"], form["capability"])
    return read_picks(form["scores"]) if form["scores"] else picked


def _from_menu(values: Sequence[str]) -> Picks:
    found = Picks()
    for key, _, value in (value.partition("=") for value in values):
        if getattr(found, key):
            raise BadInput("An approach has one of each, and both {} and {} are ticked.", getattr(found, key), value)
        found = replace(found, **{key: value})
    return found


def chosen(form: Answers) -> dict[str, Picks]:
    typed = {key.removeprefix(_SCORES): read_picks(line) for key, line in form.texts.items() if key.startswith(_SCORES)}
    return typed | {
        key.removeprefix(_PICKS): _from_menu(values) for key, values in form.choices.items() if key.startswith(_PICKS)
    }


def read(click: CustomId, form: Answers) -> Ruling:
    described = {key.removeprefix(_EFFECT): words for key, words in form.texts.items() if key.startswith(_EFFECT)}
    ruling = Ruling(picks(form), form["approaches"], {click.who: form["goal"]}, form["goals"], form["narration"])
    counted = form.choices.get("counted")
    return replace(ruling, chosen=chosen(form), described=described, effects=form["effects"], counted=counted)
