"""The GM's **Resolve** form, and reading it back. It asks for all that its five fields can hold."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.conflicts import ConflictAction, counting, forms, layout, retelling
from bot.cogs.conflicts.forms import MOST_FIELDS, Fields
from bot.ui import RULE, Answers, CustomId, Form, Option, SelectField, TextField, text
from engine.play import limits
from engine.play.conflicts.approaches import Picks, read_picks
from engine.play.conflicts.resolving import Blank, Missing, Ruling
from engine.play.conflicts.steps import OwnParticipant
from engine.play.conflicts.view import ConflictView
from engine.rules.refusals import BadInput

# The Effects' lines must fit one field, with room to spare for their words.
_LINES_ROOM, _LINES_MOST = 3_000, 4_000
# A field's key is one of these, and then a participant's or a Blank's id.
_PICKS, _SCORES, _EFFECT = "picks.", "scores.", "effect."


def _approach(own: OwnParticipant, *, only: bool) -> TextField | SelectField:
    """All three picks in one menu, so that the form has room for several people."""
    if own.sheet is None or not own.sheet.scored:
        return forms.scores_field(own, "scores" if only else _SCORES + own.participant.id)
    options, chosen = [], []
    for field in forms.approach_fields(own.sheet, own.picks):
        options += [Option(f"{field.key}={option.value}"[:100], option.label, field.label) for option in field.options]
        chosen += [f"{field.key}={value}"[:100] for value in field.chosen]
    hint = "One Core Value, one Profession and one Capability."
    return SelectField(_PICKS + own.participant.id, f"Approach of {own.name}", options, chosen, hint, several=True)


def _goals(view: ConflictView) -> list[TextField]:
    aimless, hint = view.aimless, "Leave blank what was said aloud."
    if len(aimless) == 1:
        return [TextField("goal", f"Goal of {aimless[0].who}", limits.GOAL, hint=hint, required=False)]
    prompts = "\n".join(f"{participant.who}: " for participant in aimless)
    return [TextField("goals", "Goals", 4_000, prompts, hint, required=False, long=True)] if aimless else []


def _effect(blank: Blank) -> TextField:
    hint = f"Their {blank.level.title() + ' ' if blank.level else ''}{blank.intent.title()}, in a few words."
    return TextField(_EFFECT + blank.id, blank.label, limits.GOAL, str(blank.description or ""), hint, required=False)


def _effects(blanks: Sequence[Blank], room: int) -> list[TextField]:
    """A field each, or else one field with a line each. If even that doesn't hold them all, they are left out."""
    if len(blanks) <= room:
        return [_effect(blank) for blank in blanks]
    lines = [f"{blank.label}: {blank.description or ''}" for blank in blanks]
    if not room or text.size(lines) > _LINES_ROOM:
        return []
    hint = "A few words for each. Any can stay blank."
    return [TextField("effects", "The Effects", _LINES_MOST, "\n".join(lines), hint, required=False, long=True)]


def form(missing: Missing) -> Form:
    view, unready = missing.view, missing.unready
    approaches: Fields = [_approach(own, only=len(unready) == 1) for own in unready]
    if len(approaches) >= MOST_FIELDS:
        supply = CustomId(ConflictAction.SUPPLY, view.id)
        return Form("Approaches first, then Resolve again", supply, approaches[:MOST_FIELDS])

    narration = retelling.narration_field(view)
    if missing.outcome_changed:
        narration = replace(narration, hint="The outcome has changed since you wrote this.")
    # The fields take the room in this order. What doesn't fit is on the panel, or behind Describe and Outcome.
    room = MOST_FIELDS - 1 - len(approaches)
    counted = counting.fields(view, missing.countable)[:room]
    goals = [forms.warned(field, *view.aimless) for field in _goals(view)[: room - len(counted)]]
    reached = [retelling.reached_field(view)][: room - len(counted) - len(goals)]
    room -= len(counted) + len(goals) + len(reached)
    stakes: Fields = []
    # The stakes are on the card too, so they never take the place of an Effect's own field.
    fields_for_effects = len(missing.blanks) if len(missing.blanks) <= room else 1
    if not unready and room > fields_for_effects:
        stakes = ["\n".join(line for line in layout.lines_of(view, 3_000, prompting=False) if line != RULE)]
    effects = [forms.warned(field, *view.opposed) for field in _effects(missing.blanks, room - len(stakes))]

    aimless_id = view.aimless[0].id if view.aimless else ""
    return Form(
        "Resolve: the outcome has changed" if missing.outcome_changed else "Resolve",
        CustomId(ConflictAction.RESOLVE, view.id, aimless_id, view.effects_at_stake),
        [*stakes, *approaches, *counted, *goals, *reached, *effects, narration],
    )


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
    return Ruling(
        picks=picks(form),
        approaches=form["approaches"],
        goal={click.who: form["goal"]},
        goals=form["goals"],
        narration=form["narration"],
        chosen=chosen(form),
        described=described,
        effects=form["effects"],
        counted=form.choices.get("counted"),
        reached=retelling.read_reached(form),
        effects_listed="effects" in form.texts,
    )
