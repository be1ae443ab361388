"""The fields and forms for a conflict's title, its narration and whose goal was reached."""

from bot.cogs.conflicts import ConflictAction
from bot.cogs.conflicts.forms import Fields
from bot.ui import Answers, CustomId, Form, Option, SelectField, TextField, cut
from engine.play import limits
from engine.play.conflicts.stakes import plainly_reached
from engine.play.conflicts.view import ConflictView, ParticipantView
from engine.records.conflicts import ConflictState

# Every other value lists the numbers of sides.
_UNSAID, _NOBODY = "unsaid", "nobody"


def _title_field(view: ConflictView) -> TextField:
    hint = "Without one, it is called by who fought."
    return TextField("title", "Title", limits.TITLE, str(view.title or ""), hint, required=False)


def narration_field(view: ConflictView) -> TextField:
    given = str(view.narration or "")
    return TextField("narration", "What happens", limits.NARRATION, given, required=False, long=True)


def _side_name(side: list[ParticipantView]) -> str:
    return cut(side[0].who, 50) + (f" and {len(side) - 1} more" if len(side) > 1 else "")


def _unsaid(view: ConflictView) -> Option:
    """Until it is resolved this follows the totals, which the same form may still change."""
    if view.state is ConflictState.RESOLVED:
        return Option(_UNSAID, "Leave it unsaid")
    if plain := plainly_reached(view):
        winners = next(side for side in view.by_side if side[0].side in plain)
        return Option(_UNSAID, f"By the totals: {_side_name(winners)}")
    return Option(_UNSAID, "Leave it unsaid" if view.pairings else "By the totals", "Unless the totals make it plain")


def reached_field(view: ConflictView) -> SelectField:
    """Of two sides it is one's, both or nobody's. Of more, any can be ticked."""
    several, reached = len(view.by_side) > 2, view.reached
    options = [_unsaid(view)]
    for side in view.by_side:
        goal = next((str(participant.goal) for participant in side if participant.goal), "")
        options.append(Option(str(side[0].side), _side_name(side), goal))
    if not several:
        options.append(Option(",".join(str(side[0].side) for side in view.by_side), "Both"))
    options.append(Option(_NOBODY, "Nobody"))

    numbers = [str(side) for side in reached or ()]
    chosen = [_UNSAID] if reached is None else [_NOBODY] if not reached else numbers if several else [",".join(numbers)]
    return SelectField("reached", "Whose goal was reached", options, chosen, required=False, several=several)


def read_reached(form: Answers) -> list[int] | None:
    """A side that is ticked counts, whatever else is."""
    chosen = form.several("reached")
    sides = [int(side) for value in chosen for side in value.split(",") if side.isdecimal()]
    return sides if sides or _NOBODY in chosen else None


def title_form(view: ConflictView) -> Form:
    return Form("The conflict's title", CustomId(ConflictAction.TITLE, view.id), [_title_field(view)])


def outcome_form(view: ConflictView) -> Form:
    fields: Fields = [_title_field(view), reached_field(view), narration_field(view)]
    return Form("How it ended", CustomId(ConflictAction.RETELL, view.id), fields)
