"""The forms that start, price, change and pay into a Plot, and that say what it bought."""

from bot.cogs.plots import PlotAction
from bot.cogs.shared.display import effect_name, of_ten, theme_options
from bot.ui import CustomId, Form, Option, SelectField, TextField, cut, esc, small
from bot.ui.cards import options_of
from engine.play import limits
from engine.play.plots import Payer, PlotView
from engine.play.shared import sheet_lines
from engine.records.events import Progress
from engine.records.rows import Plot
from engine.rules import Kind, Level

HIDDEN = "hidden"
_DIGITS = len(str(limits.PLOT_PRICE))


def _heading(plot: Plot | Progress) -> str:
    return f"🧩 **{esc(plot.name)}**"


def ties(payer: Payer, custom_id: CustomId) -> Form:
    """The id's `detail` is the number of Twists that were offered."""
    sheet, missing = payer.character.sheet, payer.plot.price - payer.plot.twists
    values = options_of(sheet_lines.rating_choices(sheet.core_values)) or [
        Option("none", "No Core Values on this sheet")
    ]
    purse = f"{cut(payer.character.name, 40)} has {of_ten(payer.twists)}, and the Plot lacks {missing}."
    fields: list[TextField | SelectField | str] = [
        _heading(payer.plot),
        TextField("amount", "Twists", _DIGITS, value=custom_id.detail, hint=purse),
        SelectField("theme", "Theme", theme_options(sheet)),
        SelectField("core_value", "Core Value", values),
    ]
    return Form("What ties you to the Plot?", custom_id, fields)


def new(gm: bool) -> Form:
    fields: list[TextField | SelectField | str] = [TextField("name", "What it will bring about", limits.TITLE)]
    if gm:
        audiences = [Option("table", "The table"), Option(HIDDEN, "Only GMs, until it is revealed")]
        fields += [
            TextField("price", "Price, in Twists", _DIGITS),
            SelectField("audience", "Who sees it", audiences, ["table"]),
        ]
    return Form("Start a Plot" if gm else "Propose a Plot", CustomId(PlotAction.NEW), fields)


def edit(view: PlotView) -> Form:
    plot = view.progress
    fields = [TextField("name", "Name", limits.TITLE, plot.name.text)]
    if not plot.outcome:
        fields.append(TextField("price", "Price, in Twists", _DIGITS, str(plot.price or ""), required=False))
    return Form("Change a Plot", CustomId(PlotAction.EDIT, view.id), fields)


def give(view: PlotView) -> Form:
    amount = TextField("amount", "Twists", _DIGITS, "1", "The GM's own cost nobody.")
    return Form("Put Twists in", CustomId(PlotAction.GIVE, view.id), [_heading(view.progress), amount])


def price(plot: Progress, custom_id: CustomId) -> Form:
    return Form("Price a Plot", custom_id, [_heading(plot), TextField("price", "Price, in Twists", _DIGITS)])


def outcome(plot: Plot, custom_id: CustomId) -> Form:
    effects = [Option(f"{level} {kind}", effect_name(level, kind)) for kind in Kind for level in Level if level.lasts]
    secret = f"\n{small('This stays secret until you reveal the Plot.')}" if plot.hidden else ""
    fields: list[TextField | SelectField | str] = [
        _heading(plot) + secret,
        TextField("outcome", "What it bought", limits.DESCRIPTION, long=True),
        SelectField("effect", "It leaves", [Option("none", "No Effect"), *effects], ["none"]),
        TextField("on", "The Effect is on", 100, hint="Empty: the world.", required=False),
        TextField("description", "The Effect's words", limits.DESCRIPTION, hint="Empty: as above.", required=False),
    ]
    return Form("A Plot is complete", custom_id, fields)
