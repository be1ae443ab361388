"""The forms behind a conflict card's buttons."""

from bot.cogs.conflicts import ConflictAction, layout, stakes
from bot.ui import CustomId, Form, Option, SelectField, TextField, cut, text
from bot.ui.cards import options_of
from engine.play import limits
from engine.play.conflicts.resolving import Missing
from engine.play.conflicts.steps import Joining, OwnParticipant
from engine.play.conflicts.view import ConflictView, ParticipantView, Strike
from engine.play.shared import naming
from engine.records.conflicts import Approach, Intent, Pick
from engine.rules import Level, Sheet

HELPING = "help:"
NEW_SIDE = "new"
_SCORES_HINT = "Core Value, Profession and Capability, as in 3 2 4."
Fields = list[TextField | SelectField | str]


def id_for(action: ConflictAction, own: OwnParticipant) -> CustomId:
    return CustomId(action, own.view.id, own.participant.id)


def _picks(sheet: Sheet, approach: Approach, *, required: bool = True) -> Fields:
    def choose(key: str, label: str, found: list[Option], pick: Pick | None, hint: str) -> SelectField:
        chosen = [str(pick.name or pick.score)] if pick else [found[0].value] if len(found) == 1 else []
        return SelectField(key, label, found, chosen, hint, required)

    core_values = [*options_of(naming.rating_choices(sheet.core_values)), Option("0", "None applies (0)")]
    untrained = Option(str(sheet.untrained), f"Another Profession ({sheet.untrained})")
    professions = [*options_of(naming.profession_choices(sheet)), untrained]
    capabilities = options_of(naming.rating_choices(sheet.capabilities))
    decides = "It decides what sort of Effects you can cause."
    return [
        choose("core_value", "Core Value", core_values, approach.core_value, "The highest that applies."),
        choose("profession", "Profession", professions, approach.profession, decides),
        choose("capability", "Capability", capabilities, approach.capability, ""),
    ]


def _approach(own: OwnParticipant) -> Fields:
    if own.sheet:
        return _picks(own.sheet, own.approach)
    scores = own.approach.scores
    value = f"{scores.core_value} {scores.profession} {scores.capability}" if scores else ""
    return [TextField("scores", f"Scores for {own.name}", 40, value, _SCORES_HINT)]


def _goal(participant: ParticipantView | None, *, required: bool = False) -> TextField:
    stated = str(participant.goal or "") if participant else ""
    return TextField("goal", "Goal", limits.GOAL, stated, "What you want out of this.", required)


def approach(own: OwnParticipant) -> Form:
    fields = [*_approach(own), _goal(own.participant)]
    return Form(f"Approach: {own.name}", id_for(ConflictAction.APPROACH, own), fields)


def goal(own: OwnParticipant) -> Form:
    return Form(f"Goal: {own.name}", id_for(ConflictAction.GOAL, own), [_goal(own.participant, required=True)])


def _sides(view: ConflictView, *, for_gm: bool) -> SelectField:
    firsts, helps = [side[0] for side in view.by_side], "Counts for Teamwork, in no pairing"
    found = [Option(first.id, f"{stakes.mark(first)} With {first.who}") for first in firsts]
    found.append(Option(NEW_SIDE, "A new side", "Against everyone else"))
    found += [Option(HELPING + first.id, f"{stakes.mark(first)} Only help {first.who}", helps) for first in firsts]
    usual = [participant for participant in firsts if bool(participant.seat_id) != for_gm]
    return SelectField("side", "Side", found, [usual[0].id] if len(usual) == 1 else [])


def add(view: ConflictView) -> Form:
    who = TextField("names", "Who", 500, hint="Characters or NPCs by name, party, or someone new: Rioters 2 1 2.")
    headcount = TextField("headcount", "Headcount", 13, hint="For a crowd.", required=False)
    fields: Fields = [who, _sides(view, for_gm=True), headcount]
    return Form("Add to the conflict", CustomId(ConflictAction.ADD, view.id), fields)


def join(joining: Joining) -> Form:
    if joining.sheet is None:
        return add(joining.view)
    fields = [_sides(joining.view, for_gm=False), *_picks(joining.sheet, Approach(), required=False), _goal(None)]
    return Form(f"Join as {joining.sheet.name}", CustomId(ConflictAction.JOIN, joining.view.id), fields)


def _against(strikes: list[Strike]) -> SelectField:
    def option(strike: Strike) -> Option:
        levels = f"Complication: {strike.complication or 'nothing'}, or Advantage: {strike.advantage or 'nothing'}"
        return Option(strike.on.id, str(strike.on.who), levels)

    everyone, hint = [strike.on.id for strike in strikes], "Declare again to treat others differently."
    return SelectField("against", "Against", [option(strike) for strike in strikes], everyone, hint, several=True)


def declare(own: OwnParticipant) -> Form:
    def sized(level: Level | None) -> str:
        return f" ({level.title() if level else 'nothing'})" if only else ""

    strikes = [there for there, _ in stakes.pairings_of(own.view, own.participant)]
    first, only, via = strikes[0], len(strikes) == 1, own.participant.profession
    intents = [
        Option(Intent.COMPLICATION, f"Inflict a Complication{sized(first.complication)}"),
        Option(Intent.ADVANTAGE, f"Take an Advantage instead{sized(first.advantage)}"),
        Option(Intent.NOTHING, "Nothing: waive it"),
    ]
    hint = f"Something that {cut(via, 50)} can bring about." if via else "Your Profession decides what is possible."
    said = str(first.description or "") if only else ""
    fields: Fields = [
        *([] if only else [_against(strikes)]),
        SelectField("intent", "Effect", intents, [first.intent if only else Intent.COMPLICATION]),
        TextField("description", "Description", limits.GOAL, said, hint, required=False),
    ]
    return Form(f"Declare: {own.name}", id_for(ConflictAction.DECLARE, own), fields)


def _prompts(participants: list[ParticipantView]) -> str:
    return "\n".join(f"{participant.who}: " for participant in participants)


def _menu(own: OwnParticipant) -> str:
    """What the GM can pick from, for a participant whose approach has to be typed."""
    parts = (own.sheet.core_values, own.sheet.professions, own.sheet.capabilities) if own.sheet else ()
    listed = [", ".join(f"{rating.name} {rating.score}" for rating in ratings) for ratings in parts]
    lines = [text.small(text.esc(line, 200)) for line in listed or ["Three scores, as in 3 2 4"]]
    return "\n".join(text.lines(f"**{text.esc(own.participant.who)}**", lines))


def resolve(missing: Missing) -> Form:
    view, unready, aimless, title = missing.view, missing.unready, missing.view.aimless, "Resolve"
    fields: Fields = ["\n".join(text.fit(layout.lines_of(view, 3_000, prompting=False)[0], 3_000))]
    if len(unready) == 1:
        fields, title = _approach(unready[0]), f"Resolve: {unready[0].name}'s approach"
    elif unready:
        hint = "For each: Core Value, Profession and Capability, as names with commas or as 3 2 4."
        menus = "\n".join(text.fit([_menu(own) for own in unready], 3_000))
        fields = [menus, TextField("approaches", "Approaches", 1_500, _prompts(view.unready), hint, long=True)]
    if len(aimless) == 1:
        hint = "Leave it blank if it was said aloud."
        fields.append(TextField("goal", f"Goal of {aimless[0].who}", limits.GOAL, hint=hint, required=False))
    elif aimless:
        hint = "Leave blank any that were said aloud."
        fields.append(TextField("goals", "Goals", 1_400, _prompts(aimless), hint, required=False, long=True))
    fields.append(TextField("narration", "What happens", limits.NARRATION, required=False, long=True))
    return Form(title, CustomId(ConflictAction.RESOLVE, view.id, aimless[0].id if aimless else "", view.stakes), fields)


def _description(strike: Strike) -> TextField:
    advantage = strike.intent is Intent.ADVANTAGE
    holder, other = strike.holder_and_other
    label = f"{cut(holder.who, 20)}: {str(strike.level).title()} {strike.intent.title()}"
    hint = text.dots(
        f"{'Over' if advantage else 'From'} {cut(other.who, 40)}",
        f"via {strike.by.profession}" if strike.by.profession else "",
    )
    return TextField(strike.id, label, limits.GOAL, str(strike.description or ""), hint, required=False)


def describe(conflict_id: str, strikes: list[Strike]) -> Form:
    title = "Describe the Effects" if len(strikes) <= 5 else f"Describe 5 of {len(strikes)} Effects"
    return Form(title, CustomId(ConflictAction.DESCRIBE, conflict_id), [_description(strike) for strike in strikes[:5]])
