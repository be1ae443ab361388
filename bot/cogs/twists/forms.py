"""The forms that spend and earn."""

from bot.cogs.shared import display
from bot.cogs.shared.display import theme_options
from bot.cogs.twists import TwistAction
from bot.ui import CustomId, Form, Option, SelectField, TextField, cut
from bot.ui.cards import options_of
from engine import rules
from engine.play import limits
from engine.play.shared import naming, softening
from engine.play.twists.hands import Hand
from engine.rules import MOST_TWISTS, PLOT_IMMUNITY_COST, Kind, Level
from engine.rules.twists import CORE_VALUE_BONUS, earns_bonus


def _softens(hand: Hand) -> list[SelectField]:
    """Asked, with no answer chosen, only while the Frying Pan Rule binds this player."""
    own = [
        choice for choice in hand.softenable if choice.thing.willing and choice.thing.seat_id == hand.character.seat_id
    ]
    if not own:
        return []
    barred = [Option(choice.value, f"🍳 {choice.name}", "Taken willingly: not with your own Twists") for choice in own]
    others = options_of(choice for choice in hand.softenable if choice not in own)
    options = [*barred[:24], Option(softening.NOTHING, "Nothing"), *others]
    hint = f"🍳 Your own Twists can't soften: {', '.join(cut(choice.name, max(15, 65 // len(own))) for choice in own)}"
    return [SelectField("counters", "What it softens", options, hint=hint)]


def _bound(hand: Hand) -> str:
    return f"Only {hand.bound_to} can spend {hand.bound} of your Twists." if hand.bound else ""


def theme(hand: Hand) -> Form:
    costs = {level: rules.theme_cost(level, free_effect_left=hand.free_effect) for level in Level}
    levels = [Option(level, f"{level.title()} ({cost or 'free'})") for level, cost in costs.items()]
    kinds = [Option(Kind.ADVANTAGE, "Advantage"), Option(Kind.COMPLICATION, "Complication")]
    themes = theme_options(hand.character.sheet)
    usual = "Empty: you for an Advantage, the world for a Complication."
    sizes = [
        SelectField("level", "Level", levels, [Level.TRIVIAL]),
        SelectField("kind", "Kind", kinds, [Kind.ADVANTAGE]),
    ]
    if softens := _softens(hand):
        # A form holds five fields, so these two become one.
        both = [
            Option(f"{level.value} {kind.value}", f"{level.label} {kind.label}") for kind in kinds for level in levels
        ]
        sizes = [SelectField("level", "Level and kind", both, [both[0].value])]
    fields: list[TextField | SelectField] = [
        *softens,
        SelectField("theme", "Theme", themes, [themes[0].value], hint=_bound(hand)),
        TextField("description", "What happens", limits.DESCRIPTION, long=True),
        *sizes,
        TextField("target", "For whom", 100, hint=usual, required=False),
    ]
    return Form(f"Use a Theme · {display.of_ten(hand.twists)}", CustomId(TwistAction.THEME, hand.character.id), fields)


def complication(hand: Hand) -> Form:
    sheet = hand.character.sheet
    levels = [
        Option(level, f"{level.title()} (+{rules.complication_payout(level, sheet.tech).amount})") for level in Level
    ]
    values = options_of(naming.rating_choices(filter(earns_bonus, sheet.core_values)))
    room = MOST_TWISTS - (hand.twists or 0)
    most = rules.complication_payout(max(Level, key=lambda level: level.price), sheet.tech).amount
    cap = f"Twists stop at {MOST_TWISTS}: you have room for {room or 'no'} more." if most > room else ""
    fields: list[TextField | SelectField] = [
        TextField("description", "What goes wrong", limits.DESCRIPTION, long=True),
        SelectField("level", "Level", levels, hint=cap),
    ]
    if values:
        hint = f"+{CORE_VALUE_BONUS} if the trouble comes of it."
        fields.append(SelectField("core_value", "Core Value", values, hint=hint, required=False))
    return Form(
        f"Take a Complication · {display.of_ten(hand.twists)}",
        CustomId(TwistAction.COMPLICATION, hand.character.id),
        fields,
    )


def immunity(hand: Hand) -> Form:
    fields: list[TextField | SelectField] = [
        *_softens(hand),
        TextField(
            "hazard", "Hazard", limits.TITLE, hint=f"Costs {PLOT_IMMUNITY_COST}, and lasts for the rest of the session."
        ),
        SelectField("through", "Through", options_of(naming.focus_choices(hand.character.sheet)), hint=_bound(hand)),
    ]
    return Form(
        f"Plot Immunity · {display.of_ten(hand.twists)}", CustomId(TwistAction.IMMUNITY, hand.character.id), fields
    )
