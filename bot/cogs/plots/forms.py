"""The forms for a Plot's price, and for what ties a player to it."""

from bot.cogs.shared.display import of_ten, theme_options
from bot.ui import CustomId, Form, Option, SelectField, TextField, cut, esc
from bot.ui.cards import options_of
from engine.play import limits
from engine.play.plots import Payer
from engine.play.shared import naming
from engine.records.events import Progress

_DIGITS = len(str(limits.PLOT_PRICE))


def _heading(plot: Progress) -> str:
    return f"🧩 **{esc(plot.name)}**"


def ties(payer: Payer, custom_id: CustomId) -> Form:
    """The id's `detail` is the number of Twists that were offered."""
    sheet, missing = payer.character.sheet, payer.plot.price - payer.plot.twists
    values = options_of(naming.rating_choices(sheet.core_values)) or [Option("none", "No Core Values on this sheet")]
    purse = f"{cut(payer.character.name, 40)} has {of_ten(payer.twists)}, and the Plot lacks {missing}."
    fields: list[TextField | SelectField | str] = [
        _heading(payer.plot),
        TextField("amount", "Twists", _DIGITS, value=custom_id.detail, hint=purse),
        SelectField("theme", "Theme", theme_options(sheet)),
        SelectField("core_value", "Core Value", values),
    ]
    return Form("What ties you to the Plot?", custom_id, fields)


def price(plot: Progress, custom_id: CustomId) -> Form:
    return Form("Price a Plot", custom_id, [_heading(plot), TextField("price", "Price, in Twists", _DIGITS)])
