"""The forms in which a player chooses a way out of a cutscene."""

from bot.cogs.cutscenes import BY_IMMUNITY, CutsceneAction
from bot.cogs.shared import display
from bot.ui import CustomId, Form, Option, SelectField, TextField, cut, esc, text
from engine.play import limits
from engine.play.cutscenes import Escape, Means, Way
from engine.rules import PLOT_IMMUNITY_COST
from engine.rules.refusals import NotNow

_STORY = TextField("description", "What happens", limits.DESCRIPTION, required=False, long=True)


def _option(way: Way) -> Option:
    through = cut(way.through, 60)
    if way.by_ruling:
        return Option(way.value, f"Immune to {through}, free", "You rule that it is the same hazard.")
    if way.means is Means.IMMUNITY_HELD:
        return Option(way.value, f"Immune to {through}, free")
    if way.means is Means.ADVANTAGE_HELD:
        return Option(way.value, f"{through}, free", "An Advantage, which this uses up.")
    return Option(way.value, f"{through}, costs {way.cost}" if way.cost else f"{through}, free")


def _purse(found: Escape) -> str:
    bound = f", with {display.bound_twists(found.bound)}" if found.bound else ""
    return f"{cut(found.saviour.name, 40)} has {display.of_ten(found.twists)}{bound}."


def _warnings(found: Escape) -> list[str]:
    name = esc(found.victim.name, 60)
    unjudged = text.names((f"“{hazard}”" for hazard in found.unjudged), first=3)
    lines = text.lines(
        f"🍳 {name} took this willingly, so only an ally's Twists can save them." if found.willing else "",
        f"🛡️ If {unjudged} is the same hazard, the GM can press **Save** to say so." if unjudged else "",
    )
    return ["\n".join(lines)] if lines else []


def escape_form(found: Escape) -> Form:
    """Buying Plot Immunity has a form of its own, because a sheet has many things to focus it through."""
    ways = [way for way in found.ways if way.means is not Means.IMMUNITY]
    if not ways:
        return immunity_form(found)
    usual = [way.value for way in ways if not way.by_ruling][:1]
    how = SelectField(
        "how", f"A {found.peril.level.title()} Effect, through", list(map(_option, ways)), usual, _purse(found)
    )
    in_peril = [Option(character.id, character.name) for character in (found.victim, *found.allies)]
    whom = [SelectField("whom", "Whom", in_peril, [found.victim.id])] if found.allies else []
    custom_id = CustomId(CutsceneAction.SAVE, found.peril.cutscene_id, found.victim.id)
    fields: list[TextField | SelectField | str] = [*_warnings(found), *whom, how, _STORY]
    return Form("Save" if found.allies else f"Save {found.victim.name}", custom_id, fields)


def immunity_form(found: Escape) -> Form:
    if any(way.means is Means.IMMUNITY_HELD and not way.by_ruling for way in found.ways):
        return escape_form(found)
    focuses = [Option(way.value, str(way.through)) for way in found.ways if way.means is Means.IMMUNITY]
    if not focuses:
        raise NotNow("Plot Immunity is only for oneself. Press **Save** to help {} with a Theme.", found.victim.name)
    how = SelectField("how", "Through", focuses, hint=f"It costs {PLOT_IMMUNITY_COST}. {_purse(found)}")
    custom_id = CustomId(CutsceneAction.SAVE, found.peril.cutscene_id, found.victim.id, BY_IMMUNITY)
    fields: list[TextField | SelectField | str] = [*_warnings(found), how, _STORY]
    return Form(f"Plot Immunity: {found.victim.name}", custom_id, fields)
