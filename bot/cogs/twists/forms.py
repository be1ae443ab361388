"""The forms that spend and earn."""

from bot.cogs.shared import display
from bot.cogs.twists import TwistAction
from bot.ui import CustomId, Form, Option, SelectField, TextField
from bot.ui.cards import options_of
from engine import rules
from engine.play import limits
from engine.play.shared import naming
from engine.play.status import Hand
from engine.rules import PLOT_IMMUNITY_COST, Kind, Level, Sheet
from engine.rules.twists import CORE_VALUE_BONUS, earns_bonus


def theme_options(sheet: Sheet) -> list[Option]:
    return options_of(naming.theme_choices(sheet)) or [Option("none", "No Themes on this sheet")]


def theme(hand: Hand) -> Form:
    costs = {level: rules.theme_cost(level, free_effect_left=hand.free_effect) for level in Level}
    levels = [Option(level, f"{level.title()} ({cost or 'free'})") for level, cost in costs.items()]
    kinds = [Option(Kind.ADVANTAGE, "Advantage"), Option(Kind.COMPLICATION, "Complication")]
    themes = theme_options(hand.character.sheet)
    usual = "Empty: you for an Advantage, the world for a Complication."
    fields: list[TextField | SelectField] = [
        SelectField("theme", "Theme", themes, [themes[0].value]),
        TextField("description", "What happens", limits.DESCRIPTION, long=True),
        SelectField("level", "Level", levels, [Level.TRIVIAL]),
        SelectField("kind", "Kind", kinds, [Kind.ADVANTAGE]),
        TextField("target", "For whom", 100, hint=usual, required=False),
    ]
    return Form(f"Use a Theme · {display.of_ten(hand.twists)}", CustomId(TwistAction.THEME, hand.character.id), fields)


def complication(hand: Hand) -> Form:
    sheet = hand.character.sheet
    levels = [
        Option(level, f"{level.title()} (+{rules.complication_payout(level, sheet.tech).amount})") for level in Level
    ]
    values = options_of(naming.rating_choices(filter(earns_bonus, sheet.core_values)))
    fields: list[TextField | SelectField] = [
        TextField("description", "What goes wrong", limits.DESCRIPTION, long=True),
        SelectField("level", "Level", levels),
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
        TextField(
            "hazard", "Hazard", limits.TITLE, hint=f"Costs {PLOT_IMMUNITY_COST}, and lasts for the rest of the session."
        ),
        SelectField("through", "Through", options_of(naming.focus_choices(hand.character.sheet))),
    ]
    return Form(
        f"Plot Immunity · {display.of_ten(hand.twists)}", CustomId(TwistAction.IMMUNITY, hand.character.id), fields
    )
