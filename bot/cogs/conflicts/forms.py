"""The forms behind a conflict card's buttons. Each opens with what was entered before."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.conflicts import ConflictAction, stakes
from bot.cogs.shared import display
from bot.ui import Button, Card, CustomId, Form, Option, Place, SelectField, Style, TextField, Tone, cut, text
from bot.ui.cards import options_of
from bot.ui.paging import paginate
from engine.play import limits
from engine.play.conflicts.approaches import Picks
from engine.play.conflicts.steps import Joining, OwnParticipant
from engine.play.conflicts.view import ConflictView, ParticipantView, Strike
from engine.play.shared import sheet_lines
from engine.records.conflicts import Intent
from engine.records.events import EffectNote
from engine.rules import Level, Sheet

HELPING = "help:"
NEW_SIDE = "new"
_SCORES_HINT = "Core Value, Profession and Capability, as in 3 2 4."
_FIRST_SCORES_HINT = "As in: Order 3, Police 2, Metatech 4. Its sheet keeps them."
MOST_FIELDS = 5
Fields = list[TextField | SelectField | str]


def id_for(action: ConflictAction, own: OwnParticipant) -> CustomId:
    return CustomId(action, own.view.id, own.participant.id)


def warned(field: TextField, *about: ParticipantView) -> TextField:
    """A GM's form has a hidden NPC's real name, so a field about one could pass for secret."""
    if not any(participant.someone for participant in about):
        return field
    return replace(field, hint=f"{display.TABLE_READS} {field.hint}")


def approach_fields(sheet: Sheet, picks: Picks, *, required: bool = True) -> list[SelectField]:
    def choose(key: str, label: str, found: list[Option], pick: str | None, hint: str = "") -> SelectField:
        return SelectField(
            key, label, found, [pick] if pick else [found[0].value] if len(found) == 1 else [], hint, required
        )

    core_values = [*options_of(sheet_lines.rating_choices(sheet.core_values)), Option("0", "None applies (0)")]
    untrained = Option(str(sheet.untrained), f"Another Profession ({sheet.untrained})")
    professions = [*options_of(sheet_lines.profession_choices(sheet)), untrained]
    return [
        choose("core_value", "Core Value", core_values, picks.core_value, "The highest that applies."),
        choose(
            "profession", "Profession", professions, picks.profession, "It decides what sort of Effects you can cause."
        ),
        choose(
            "capability", "Capability", options_of(sheet_lines.rating_choices(sheet.capabilities)), picks.capability
        ),
    ]


def scores_field(own: OwnParticipant, key: str = "scores") -> TextField:
    """For someone improvised, or an NPC whose sheet has no scores yet."""
    picks = [pick for pick in (own.approach.core_value, own.approach.profession, own.approach.capability) if pick]
    label = f"Scores for {own.name}"
    if own.sheet is None:
        return TextField(key, label, 40, " ".join(str(pick.score) for pick in picks), _SCORES_HINT)
    given = ", ".join(f"{pick.name or ''} {pick.score}".strip() for pick in picks)
    return TextField(key, label, limits.GOAL, given, _FIRST_SCORES_HINT)


def _open_effects(effects: Sequence[EffectNote]) -> list[str]:
    lines = [display.effect(note, 100, whose=False) for note in effects]
    return ["\n".join(text.fit([text.small("Open Effects, which the GM may count"), *lines], 800))] if lines else []


def _goal(participant: ParticipantView | None) -> TextField:
    stated = str(participant.goal or "") if participant else ""
    field = TextField("goal", "Goal", limits.GOAL, stated, "What you want out of this.", required=False)
    return warned(field, participant) if participant else field


def approach(own: OwnParticipant) -> Form:
    picks = approach_fields(own.sheet, own.picks) if own.sheet and own.sheet.scored else [scores_field(own)]
    fields: Fields = [*_open_effects(own.effects), *picks, _goal(own.participant)]
    return Form(f"Approach: {own.name}", id_for(ConflictAction.APPROACH, own), fields)


def goal(own: OwnParticipant) -> Form:
    return Form(f"Goal: {own.name}", id_for(ConflictAction.GOAL, own), [_goal(own.participant)])


def _sides(view: ConflictView, *, for_gm: bool, hint: str = "") -> SelectField:
    firsts, helps = [side[0] for side in view.by_side], "Counts for Teamwork, in no pairing"
    found = [Option(first.id, f"{stakes.mark(first)} With {first.who}") for first in firsts]
    found.append(Option(NEW_SIDE, "A new side", "Against everyone else"))
    found += [Option(HELPING + first.id, f"{stakes.mark(first)} Only help {first.who}", helps) for first in firsts]
    usual = [participant for participant in firsts if bool(participant.seat_id) != for_gm]
    return SelectField("side", "Side", found, [usual[0].id] if len(usual) == 1 else [], hint)


def add(view: ConflictView) -> Form:
    who = TextField("names", "Who", 500, hint="Characters or NPCs by name, party, or someone new: 40 rioters 2 1 2.")
    headcount = TextField("headcount", "Headcount", 13, hint="For a crowd.", required=False)
    fields: Fields = [who, _sides(view, for_gm=True), headcount]
    return Form("Add to the conflict", CustomId(ConflictAction.ADD, view.id), fields)


def join(joining: Joining) -> Form:
    if joining.sheet is None:
        return add(joining.view)
    # The form has no field to spare, so their Effects go into a hint.
    effects = ", ".join(f"{display.SIGNS[note.kind]} {cut(display.effect_words(note), 30)}" for note in joining.effects)
    side = _sides(joining.view, for_gm=False, hint=f"Open Effects: {effects}" if effects else "")
    fields: Fields = [side, *approach_fields(joining.sheet, joining.picks, required=False), _goal(None)]
    return Form(f"Join as {joining.sheet.name}", CustomId(ConflictAction.JOIN, joining.view.id), fields)


def _against(strikes: list[Strike], chosen: list[Strike]) -> SelectField:
    def option(strike: Strike) -> Option:
        levels = f"Complication: {strike.complication or 'nothing'}, or Advantage: {strike.advantage or 'nothing'}"
        return Option(strike.on.id, str(strike.on.who), levels)

    ticked, hint = [strike.on.id for strike in chosen], "Declare again to treat others differently."
    return SelectField("against", "Against", [option(strike) for strike in strikes], ticked, hint, several=True)


def declare(own: OwnParticipant) -> Form:
    def sized(level: Level | None) -> str:
        return f" ({level.title() if level else 'nothing'})" if only else ""

    strikes = [there for there, _ in own.view.pairings_of(own.participant)]
    # The form opens on the last declaration, and on all whom it was for.
    last = [strike for said in own.declarations for strike in strikes if strike.on.id == said.against]
    first, only, via = (last or strikes)[-1], len(strikes) == 1, own.participant.profession
    alike = [strike for strike in strikes if (strike.intent, strike.description) == (first.intent, first.description)]
    so_far = "\n".join(text.fit([stakes.blow(strike, alone=False, most=40) for strike in strikes], 3_000))
    intents = [
        Option(Intent.COMPLICATION, f"Inflict a Complication{sized(first.complication)}"),
        Option(Intent.ADVANTAGE, f"Take an Advantage instead{sized(first.advantage)}"),
        Option(Intent.NOTHING, "Nothing: waive it"),
    ]
    hint = f"Something that {cut(via, 45)} can bring about." if via else "Your Profession decides what is possible."
    words = TextField("description", "Description", limits.GOAL, str(first.description or ""), hint, required=False)
    fields: Fields = [
        *([] if alike == strikes else [so_far]),
        *([] if only else [_against(strikes, alike)]),
        SelectField("intent", "Effect", intents, [first.intent]),
        warned(words, own.participant, *(strike.on for strike in strikes)),
    ]
    return Form(f"Declare: {own.name}", id_for(ConflictAction.DECLARE, own), fields)


def _description(strike: Strike) -> TextField:
    advantage = strike.intent is Intent.ADVANTAGE
    holder, other = strike.holder_and_other
    label = f"{cut(holder.who, 20)}: {str(strike.level).title()} {strike.intent.title()}"
    hint = text.dots(
        f"{'Over' if advantage else 'From'} {cut(other.who, 40)}",
        f"via {strike.by.profession}" if strike.by.profession else "",
    )
    field = TextField(strike.id, label, limits.GOAL, str(strike.description or ""), hint, required=False)
    return warned(field, holder, other)


def describe(conflict_id: str, strikes: Sequence[Strike], first: int = 0) -> Form:
    """A form for as many Effects as it holds, from the one at place `first`."""
    fields = [_description(strike) for strike in strikes[first : first + MOST_FIELDS] or strikes[-MOST_FIELDS:]]
    return Form("Describe the Effects", CustomId(ConflictAction.DESCRIBE_SOME, conflict_id, detail=str(first)), fields)


def describe_or_choose(conflict_id: str, strikes: Sequence[Strike], number: int) -> Form | Card:
    """Where there are more Effects than a form holds, a private list leads to each formful of them."""
    if len(strikes) <= MOST_FIELDS:
        return describe(conflict_id, strikes)
    turn = CustomId(ConflictAction.DESCRIBE, conflict_id)
    page = paginate(strikes, turn, number, lambda strike: stakes.blow(strike, alone=False, most=40), most=MOST_FIELDS)
    first = strikes.index(page.items[0])
    these = Button("Describe these", CustomId(ConflictAction.DESCRIBE_SOME, conflict_id, detail=str(first)), Style.MAIN)
    again = CustomId(ConflictAction.DESCRIBE, conflict_id, detail=str(number))
    return Card(page.lines, Tone.CONFLICT, [[these, *page.buttons]], private=True, place=Place.HERE, again=again)
