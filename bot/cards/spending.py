"""The forms behind the buttons on `/twists` and on receipts."""

from bot.cards import text
from bot.cards.model import Choose, Form, Option, Write, options
from bot.cards.presses import Do, Press
from engine import rules
from engine.play import limits, naming
from engine.play.effects import EffectView
from engine.play.status import Hand
from engine.rules import PLOT_IMMUNITY_COST, Kind, Level, Sheet
from engine.rules.twists import earns_bonus


def _themes(sheet: Sheet) -> list[Option]:
    return options(naming.theme_choices(sheet)) or [Option("none", "No Themes on this sheet")]


def theme(hand: Hand) -> Form:
    costs = {level: rules.theme_cost(level, free_effect_left=hand.free_effect) for level in Level}
    levels = [Option(level, f"{level.title()} ({cost or 'free'})") for level, cost in costs.items()]
    kinds = [Option(Kind.ADVANTAGE, "Advantage"), Option(Kind.COMPLICATION, "Complication")]
    themes = _themes(hand.character.sheet)
    return Form(
        f"Use a Theme · {hand.twists}/10",
        Press(Do.THEME, hand.character.id),
        [
            Choose("theme", "Theme", themes, [themes[0].value]),
            Write("description", "What happens", limits.DESCRIPTION, long=True),
            Choose("level", "Level", levels, [Level.TRIVIAL]),
            Choose("kind", "Kind", kinds, [Kind.ADVANTAGE]),
            Write(
                "target",
                "For whom",
                100,
                hint="Empty: you for an Advantage, the world for a Complication.",
                required=False,
            ),
        ],
    )


def complication(hand: Hand) -> Form:
    sheet = hand.character.sheet
    levels = [
        Option(level, f"{level.title()} (+{rules.complication_payout(level, sheet.tech).amount})") for level in Level
    ]
    values = options(naming.rating_choices(filter(earns_bonus, sheet.core_values)))
    fields: list[Write | Choose] = [
        Write("description", "What goes wrong", limits.DESCRIPTION, long=True),
        Choose("level", "Level", levels),
    ]
    if values:
        fields.append(Choose("core_value", "Core Value", values, hint="+1 if the trouble comes of it.", required=False))
    return Form(f"Take a Complication · {hand.twists}/10", Press(Do.COMPLICATION, hand.character.id), fields)


def immunity(hand: Hand) -> Form:
    fields: list[Write | Choose] = [
        Write(
            "hazard", "Hazard", limits.TITLE, hint=f"Costs {PLOT_IMMUNITY_COST}, and lasts for the rest of the session."
        ),
        Choose("through", "Through", options(naming.focus_choices(hand.character.sheet))),
    ]
    return Form(f"Plot Immunity · {hand.twists}/10", Press(Do.IMMUNITY, hand.character.id), fields)


def plot_ties(hand: Hand, press: Press) -> Form:
    sheet = hand.character.sheet
    values = options(naming.rating_choices(sheet.core_values)) or [Option("none", "No Core Values on this sheet")]
    return Form(
        "What ties you to the Plot?",
        press,
        [Choose("theme", "Theme", _themes(sheet)), Choose("core_value", "Core Value", values)],
    )


def fill_in(found: EffectView) -> Form:
    details = Write("details", "The details", limits.DESCRIPTION, str(found.effect.details or ""), long=True)
    return Form("Fill in", Press(Do.FILL_IN, found.effect.id), [text.effect(found.note), details])
