"""The forms that spend and earn Twists."""

from bot.cogs.shared import display
from bot.cogs.twists import TwistAction
from bot.ui import CustomId, Form, Option, SelectField, TextField, cut
from bot.ui.cards import options_of
from engine import rules
from engine.play import limits
from engine.play.shared import sheet_lines, softening
from engine.play.twists.hands import Hand
from engine.records.rows import Effect
from engine.rules import MOST_TWISTS, PLOT_IMMUNITY_COST, Kind, Level
from engine.rules.names import Choice
from engine.rules.twists import CORE_VALUE_BONUS, earns_bonus

_FRYING_PAN = "🍳 Your own Twists can't soften what you took willingly."


def _title(what: str, hand: Hand) -> str:
    """It names the character, because a GM may be acting for anyone."""
    return f"{what}: {cut(hand.character.name, 20)} ({display.of_ten(hand.twists)})"


def _is_barred(hand: Hand, choice: Choice[Effect]) -> bool:
    return choice.thing.willing and choice.thing.seat_id == hand.character.seat_id


def _softening(hand: Hand, choice: Choice[Effect]) -> Option:
    if _is_barred(hand, choice):
        return Option(choice.value, f"🍳 Soften {choice.label}", "Not with your own Twists")
    return Option(choice.value, f"Soften {choice.label}")


def _what_it_does(hand: Hand, key: str, usual: list[Option], softenable: list[Choice[Effect]]) -> SelectField:
    """While the Frying Pan Rule binds the player, nothing is chosen for them, so that they have to say."""
    barred = any(_is_barred(hand, choice) for choice in softenable)
    options = [*usual, *(_softening(hand, choice) for choice in softenable)]
    if barred:
        return SelectField(key, "What it does", options, hint=_FRYING_PAN)
    return SelectField(key, "What it does", options, chosen=[usual[0].value])


def _bound(hand: Hand) -> str:
    return f"{hand.bound} of your Twists can be spent only through {hand.bound_to}." if hand.bound else ""


def theme(hand: Hand) -> Form:
    """The form always has the same fields, so that **Fix** can put every answer back."""
    costs = {level: rules.theme_cost(level, free_effect_left=hand.free_effect) for level in Level}
    levels = [Option(level, f"{level.title()} ({cost or 'free'})") for level, cost in costs.items()]
    kinds = [Option(Kind.ADVANTAGE, "An Advantage"), Option(Kind.COMPLICATION, "A Complication")]
    usual = "Empty: an Advantage is for you or whoever you help, and a Complication for the world."
    themes = display.theme_options(hand.character.sheet)
    fields: list[TextField | SelectField] = [
        SelectField("theme", "Theme", themes, [themes[0].value], hint=_bound(hand)),
        TextField("description", "What happens", limits.DESCRIPTION, long=True),
        SelectField("level", "Level", levels, [Level.TRIVIAL]),
        _what_it_does(hand, "kind", kinds, list(hand.softenable)),
        TextField("target", "For whom", 100, hint=usual, required=False),
    ]
    return Form(_title("Theme", hand), CustomId(TwistAction.THEME, hand.character.id), fields)


def _paying_level(hand: Hand, level: Level) -> Option:
    change = rules.gain(hand.twists or 0, rules.complication_payout(level, hand.character.sheet.tech).amount)
    lost = f"{change.lost} more would be lost to the cap" if change.lost else ""
    return Option(level, f"{level.title()} (+{change.amount})", lost)


def complication(hand: Hand) -> Form:
    """Its id carries the balance that its gains were worked out from."""
    fields: list[TextField | SelectField] = [
        TextField("description", "What goes wrong", limits.DESCRIPTION, long=True),
        SelectField("level", "Level", [_paying_level(hand, level) for level in Level]),
    ]
    if values := options_of(sheet_lines.rating_choices(filter(earns_bonus, hand.character.sheet.core_values))):
        hint = f"+{CORE_VALUE_BONUS} if the trouble comes of it, up to {display.of_ten(MOST_TWISTS)}."
        fields.append(SelectField("core_value", "Core Value", values, hint=hint, required=False))
    custom_id = CustomId(TwistAction.COMPLICATION, hand.character.id, detail=str(hand.twists or 0))
    return Form(_title("Complication", hand), custom_id, fields)


def immunity(hand: Hand) -> Form:
    price = f"Costs {PLOT_IMMUNITY_COST}, and lasts for the rest of the session."
    fields: list[TextField | SelectField] = [
        TextField("hazard", "Hazard", limits.TITLE, hint=price),
        SelectField(
            "through", "Through", options_of(sheet_lines.focus_choices(hand.character.sheet)), hint=_bound(hand)
        ),
    ]
    # A Plot Immunity guards only its holder, so other characters' Complications aren't offered.
    own = [one for one in hand.softenable if one.thing.character_id == hand.character.id or _is_barred(hand, one)]
    if own:
        fields.append(_what_it_does(hand, "counters", [Option(softening.NOTHING, "Nothing more")], own))
    return Form(_title("Plot Immunity", hand), CustomId(TwistAction.IMMUNITY, hand.character.id), fields)
