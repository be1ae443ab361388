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
from engine.rules import Sheet

HELPING = "help:"
NEW_SIDE = "new"
_SCORES_HINT = "Core Value, Profession and Capability, as in 3 2 4."
Fields = list[TextField | SelectField | str]


def _picks(sheet: Sheet, approach: Approach, *, required: bool = True) -> Fields:
    def choose(key: str, label: str, found: list[Option], pick: Pick | None, hint: str) -> SelectField:
        chosen = [str(pick.name or pick.score)] if pick else [found[0].value] if len(found) == 1 else []
        return SelectField(key, label, found, chosen, hint, required)

    core_values = [*options_of(naming.rating_choices(sheet.core_values)), Option("0", "None applies (0)")]
    professions = [
        *options_of(naming.profession_choices(sheet)),
        Option(str(sheet.untrained), f"Another Profession ({sheet.untrained})"),
    ]
    return [
        choose("core_value", "Core Value", core_values, approach.core_value, "The highest that applies."),
        choose(
            "profession",
            "Profession",
            professions,
            approach.profession,
            "It decides what sort of Effects you can cause.",
        ),
        choose(
            "capability", "Capability", options_of(naming.rating_choices(sheet.capabilities)), approach.capability, ""
        ),
    ]


def _approach(own: OwnParticipant) -> Fields:
    if own.sheet:
        return _picks(own.sheet, own.approach)
    scores = own.approach.scores
    value = f"{scores.core_value} {scores.profession} {scores.capability}" if scores else ""
    return [TextField("scores", f"Scores for {own.name}", 40, value, _SCORES_HINT)]


def _goal(participant: ParticipantView | None, *, required: bool = False) -> TextField:
    return TextField(
        "goal",
        "Goal",
        limits.GOAL,
        str(participant.goal or "") if participant else "",
        "What you want out of this.",
        required,
    )


def approach(own: OwnParticipant) -> Form:
    return Form(
        f"Approach: {own.name}",
        CustomId(ConflictAction.APPROACH, own.view.id, own.participant.id),
        [*_approach(own), _goal(own.participant)],
    )


def goal(own: OwnParticipant) -> Form:
    return Form(
        f"Goal: {own.name}",
        CustomId(ConflictAction.GOAL, own.view.id, own.participant.id),
        [_goal(own.participant, required=True)],
    )


def _sides(view: ConflictView, *, for_gm: bool) -> SelectField:
    firsts = list({participant.side: participant for participant in reversed(view.participants)}.values())[::-1]
    found = [Option(participant.id, f"{stakes.mark(participant)} With {participant.who}") for participant in firsts]
    found.append(Option(NEW_SIDE, "A new side", "Against everyone else"))
    found += [
        Option(
            HELPING + participant.id,
            f"{stakes.mark(participant)} Only help {participant.who}",
            "Counts for Teamwork, in no pairing",
        )
        for participant in firsts
    ]
    usual = [participant for participant in firsts if bool(participant.seat_id) != for_gm]
    return SelectField("side", "Side", found, [usual[0].id] if len(usual) == 1 else [])


def add(view: ConflictView) -> Form:
    who = TextField("names", "Who", 500, hint="Characters or NPCs by name, party, or someone new: Rioters 2 1 2.")
    headcount = TextField("headcount", "Headcount", 13, hint="For a crowd.", required=False)
    return Form(
        "Add to the conflict", CustomId(ConflictAction.ADD, view.id), [who, _sides(view, for_gm=True), headcount]
    )


def join(joining: Joining) -> Form:
    if joining.sheet is None:
        return add(joining.view)
    fields = [_sides(joining.view, for_gm=False), *_picks(joining.sheet, Approach(), required=False), _goal(None)]
    return Form(f"Join as {joining.sheet.name}", CustomId(ConflictAction.JOIN, joining.view.id), fields)


def declare(own: OwnParticipant) -> Form:
    strikes = [there for there, _ in stakes.pairings_of(own.view, own.participant)]
    first, only = strikes[0], len(strikes) == 1
    levels = [
        f" ({level.title() if level else 'nothing'})" if only else "" for level in (first.complication, first.advantage)
    ]
    intents = [
        Option(Intent.COMPLICATION, f"Inflict a Complication{levels[0]}"),
        Option(Intent.ADVANTAGE, f"Take an Advantage instead{levels[1]}"),
        Option(Intent.NOTHING, "Nothing: waive it"),
    ]
    opponents = [
        Option(
            strike.on.id,
            str(strike.on.who),
            f"Complication: {strike.complication or 'nothing'}, or Advantage: {strike.advantage or 'nothing'}",
        )
        for strike in strikes
    ]
    against = SelectField(
        "against",
        "Against",
        opponents,
        [option.value for option in opponents],
        "Declare again to treat others differently.",
        several=True,
    )
    hint = (
        f"Something that {cut(own.participant.profession, 50)} can bring about."
        if own.participant.profession
        else "Your Profession decides what is possible."
    )
    description = TextField(
        "description", "Description", limits.GOAL, str(first.description or "") if only else "", hint, required=False
    )
    fields: Fields = [
        SelectField("intent", "Effect", intents, [first.intent if only else Intent.COMPLICATION]),
        description,
    ]
    return Form(
        f"Declare: {own.name}",
        CustomId(ConflictAction.DECLARE, own.view.id, own.participant.id),
        fields if only else [against, *fields],
    )


def _prompts(participants: list[ParticipantView]) -> str:
    return "\n".join(f"{participant.who}: " for participant in participants)


def _menu(own: OwnParticipant) -> str:
    """What the GM can pick from, for a participant whose approach has to be typed."""
    sheet = own.sheet
    parts = (sheet.core_values, sheet.professions, sheet.capabilities) if sheet else ()
    listed = [
        text.small(text.esc(", ".join(f"{rating.name} {rating.score}" for rating in ratings), 200)) for ratings in parts
    ]
    return "\n".join(
        text.lines(f"**{text.esc(own.participant.who)}**", listed or text.small("Three scores, as in 3 2 4"))
    )


def resolve(missing: Missing) -> Form:
    view, unready = missing.view, missing.unready
    fields: Fields = ["\n".join(text.fit(layout.lines_of(view, 3_000, prompting=False)[0], 3_000))]
    if len(unready) == 1:
        fields = _approach(unready[0])
    elif unready:
        hint = "For each: Core Value, Profession and Capability, as names with commas or as 3 2 4."
        fields = [
            "\n".join(text.fit([_menu(own) for own in unready], 3_000)),
            TextField("approaches", "Approaches", 1_500, _prompts(view.unready), hint, long=True),
        ]
    if len(view.aimless) == 1:
        fields.append(
            TextField(
                "goal",
                f"Goal of {view.aimless[0].who}",
                limits.GOAL,
                hint="Leave it blank if it was said aloud.",
                required=False,
            )
        )
    elif view.aimless:
        fields.append(
            TextField(
                "goals",
                "Goals",
                1_400,
                _prompts(view.aimless),
                "Leave blank any that were said aloud.",
                required=False,
                long=True,
            )
        )
    fields.append(TextField("narration", "What happens", limits.NARRATION, required=False, long=True))
    subject = unready[0].name if len(unready) == 1 else ""
    return Form(
        f"Resolve: {subject}'s approach" if subject else "Resolve",
        CustomId(ConflictAction.RESOLVE, view.id, view.aimless[0].id if view.aimless else "", view.stakes),
        fields,
    )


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
