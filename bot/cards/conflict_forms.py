"""The forms behind a conflict card's buttons."""

from bot.cards import conflict_text, stakes, text
from bot.cards.model import Choose, Form, Option, Write, options
from bot.cards.presses import Do, Press
from bot.cards.text import cut
from engine.play import limits, naming
from engine.play.conflicts.resolving import Missing
from engine.play.conflicts.steps import Joining, Part
from engine.play.conflicts.view import ConflictView, Fighter, Strike
from engine.records.conflicts import Approach, Intent, Pick
from engine.rules import Sheet

HELPING = "help:"
NEW_SIDE = "new"
_SCORES_HINT = "Core Value, Profession and Capability, as in 3 2 4."
Fields = list[Write | Choose | str]


def _picks(sheet: Sheet, approach: Approach, *, required: bool = True) -> Fields:
    def choose(key: str, label: str, found: list[Option], pick: Pick | None, hint: str) -> Choose:
        chosen = [str(pick.name or pick.score)] if pick else [found[0].value] if len(found) == 1 else []
        return Choose(key, label, found, chosen, hint, required)

    core_values = [*options(naming.rating_choices(sheet.core_values)), Option("0", "None applies (0)")]
    professions = [
        *options(naming.profession_choices(sheet)),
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
        choose("capability", "Capability", options(naming.rating_choices(sheet.capabilities)), approach.capability, ""),
    ]


def _approach(part: Part) -> Fields:
    if part.sheet:
        return _picks(part.sheet, part.approach)
    scores = part.approach.scores
    value = f"{scores.core_value} {scores.profession} {scores.capability}" if scores else ""
    return [Write("scores", f"Scores for {part.name}", 40, value, _SCORES_HINT)]


def _goal(fighter: Fighter | None, *, required: bool = False) -> Write:
    return Write(
        "goal", "Goal", limits.GOAL, str(fighter.goal or "") if fighter else "", "What you want out of this.", required
    )


def approach(part: Part) -> Form:
    return Form(
        f"Approach: {part.name}",
        Press(Do.APPROACH, part.view.id, part.fighter.id),
        [*_approach(part), _goal(part.fighter)],
    )


def goal(part: Part) -> Form:
    return Form(
        f"Goal: {part.name}", Press(Do.GOAL, part.view.id, part.fighter.id), [_goal(part.fighter, required=True)]
    )


def _sides(view: ConflictView, *, for_gm: bool) -> Choose:
    firsts = list({one.side: one for one in reversed(view.fighters)}.values())[::-1]
    found = [Option(one.id, f"{stakes.mark(one)} With {one.who}") for one in firsts]
    found.append(Option(NEW_SIDE, "A new side", "Against everyone else"))
    found += [
        Option(HELPING + one.id, f"{stakes.mark(one)} Only help {one.who}", "Counts for Teamwork, in no pairing")
        for one in firsts
    ]
    usual = [one for one in firsts if bool(one.seat_id) != for_gm]
    return Choose("side", "Side", found, [usual[0].id] if len(usual) == 1 else [])


def add(view: ConflictView) -> Form:
    who = Write("names", "Who", 500, hint="Characters or NPCs by name, party, or someone new: Rioters 2 1 2.")
    headcount = Write("headcount", "Headcount", 13, hint="For a crowd.", required=False)
    return Form("Add to the conflict", Press(Do.ADD, view.id), [who, _sides(view, for_gm=True), headcount])


def join(joining: Joining) -> Form:
    if joining.sheet is None:
        return add(joining.view)
    fields = [_sides(joining.view, for_gm=False), *_picks(joining.sheet, Approach(), required=False), _goal(None)]
    return Form(f"Join as {joining.sheet.name}", Press(Do.JOIN, joining.view.id), fields)


def declare(part: Part) -> Form:
    strikes = [there for there, _ in stakes.pairings_of(part.view, part.fighter)]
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
            one.on.id,
            str(one.on.who),
            f"Complication: {one.complication or 'nothing'}, or Advantage: {one.advantage or 'nothing'}",
        )
        for one in strikes
    ]
    against = Choose(
        "against",
        "Against",
        opponents,
        [one.value for one in opponents],
        "Declare again to treat others differently.",
        several=True,
    )
    hint = (
        f"Something that {cut(part.fighter.profession, 50)} can bring about."
        if part.fighter.profession
        else "Your Profession decides what is possible."
    )
    description = Write(
        "description", "Description", limits.GOAL, str(first.description or "") if only else "", hint, required=False
    )
    fields: Fields = [Choose("intent", "Effect", intents, [first.intent if only else Intent.COMPLICATION]), description]
    return Form(
        f"Declare: {part.name}",
        Press(Do.DECLARE, part.view.id, part.fighter.id),
        fields if only else [against, *fields],
    )


def _prompts(fighters: list[Fighter]) -> str:
    return "\n".join(f"{one.who}: " for one in fighters)


def _menu(part: Part) -> str:
    """What the GM can pick from, for a participant whose approach has to be typed."""
    sheet = part.sheet
    parts = (sheet.core_values, sheet.professions, sheet.capabilities) if sheet else ()
    listed = [text.small(text.esc(", ".join(f"{one.name} {one.score}" for one in ratings), 200)) for ratings in parts]
    return "\n".join(text.lines(f"**{text.esc(part.fighter.who)}**", listed or text.small("Three scores, as in 3 2 4")))


def resolve(missing: Missing) -> Form:
    view, unready = missing.view, missing.unready
    fields: Fields = ["\n".join(text.fit(conflict_text.layout(view, 3_000, prompting=False)[0], 3_000))]
    if len(unready) == 1:
        fields = _approach(unready[0])
    elif unready:
        hint = "For each: Core Value, Profession and Capability, as names with commas or as 3 2 4."
        fields = [
            "\n".join(text.fit([_menu(one) for one in unready], 3_000)),
            Write("approaches", "Approaches", 1_500, _prompts(view.unready), hint, long=True),
        ]
    if len(view.aimless) == 1:
        fields.append(
            Write(
                "goal",
                f"Goal of {view.aimless[0].who}",
                limits.GOAL,
                hint="Leave it blank if it was said aloud.",
                required=False,
            )
        )
    elif view.aimless:
        fields.append(
            Write(
                "goals",
                "Goals",
                1_400,
                _prompts(view.aimless),
                "Leave blank any that were said aloud.",
                required=False,
                long=True,
            )
        )
    fields.append(Write("narration", "What happens", limits.NARRATION, required=False, long=True))
    subject = unready[0].name if len(unready) == 1 else ""
    return Form(
        f"Resolve: {subject}'s approach" if subject else "Resolve",
        Press(Do.RESOLVE, view.id, view.aimless[0].id if view.aimless else "", view.stakes),
        fields,
    )


def _description(strike: Strike) -> Write:
    advantage = strike.intent is Intent.ADVANTAGE
    holder, other = strike.holder_and_other
    label = f"{cut(holder.who, 20)}: {str(strike.level).title()} {strike.intent.title()}"
    hint = text.dots(
        f"{'Over' if advantage else 'From'} {cut(other.who, 40)}",
        f"via {strike.by.profession}" if strike.by.profession else "",
    )
    return Write(strike.id, label, limits.GOAL, str(strike.description or ""), hint, required=False)


def describe(conflict_id: str, strikes: list[Strike]) -> Form:
    title = "Describe the Effects" if len(strikes) <= 5 else f"Describe 5 of {len(strikes)} Effects"
    return Form(title, Press(Do.DESCRIBE, conflict_id), [_description(one) for one in strikes[:5]])
