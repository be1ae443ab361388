"""The form in which a player chooses a way out of a cutscene."""

from bot.cogs.cutscenes import CutsceneAction
from bot.cogs.shared import display
from bot.ui import (
    CustomId,
    Form,
    Option,
    SelectField,
    TextField,
    dots,
    text,
)
from bot.ui.text import esc
from engine.play import limits
from engine.play.cutscenes.perils import Escape, Means, Way

_MEANS = {
    Means.THEME: "Theme",
    Means.IMMUNITY: "Plot Immunity through",
    Means.IMMUNITY_HELD: "Already immune to",
    Means.ADVANTAGE_HELD: "Advantage in hand:",
}


def _way(way: Way) -> Option:
    return Option(way.value, f"{_MEANS[way.means]} {text.cut(way.through, 60)} · {way.cost or 'free'}")


def escape_form(found: Escape) -> Form:
    ways = [_way(way) for way in found.ways]
    hint = (
        text.cut(found.saviour.name, 60)
        + f" has {dots(display.of_ten(found.twists), display.bound_twists(found.bound))}."
    )
    taken = ", ".join(f"“{esc(words, 200)}”" for words in found.willing[-10:])
    warning = [f"🍳 Frying Pan Rule: your own Twists can't soften {taken}. An ally's can."] if taken else []
    in_peril = [Option(character.id, character.name) for character in (found.victim, *found.allies)]
    whom = [SelectField("whom", "Whom", in_peril, [found.victim.id], "An ally takes a Theme.")] if found.allies else []
    how = SelectField("how", "How", ways, [ways[0].value], hint)
    story = TextField("description", "What happens", limits.DESCRIPTION, required=False, long=True)
    custom_id = CustomId(CutsceneAction.SAVE, found.peril.cutscene_id, found.victim.id)
    fields: list[TextField | SelectField | str] = [*warning, *whom, how, story]
    return Form("Save" if found.allies else f"Save {found.victim.name}", custom_id, fields)
