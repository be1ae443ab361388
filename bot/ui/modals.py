"""Turns a form into discord.py's modal, within Discord's limits."""

import zlib
from dataclasses import replace
from typing import Any

import discord
from discord import ui

from bot.ui import options
from bot.ui.escaping import cut, with_clean_links
from bot.ui.forms import Form, SelectField, TextField
from engine.formats import markup

# A longer list takes less of a phone's screen as a select, which is worth its extra tap.
_MOST_RADIOS, _MOST_CHECKBOX_ROWS = 5, 10


def modal(form: Form) -> ui.Modal:
    # A phone keeps a dismissed form's values under its id, and prefers them to ours. So the id follows the contents.
    version = f"{zlib.crc32(repr(list(form.fields)).encode()):08x}"
    found = ui.Modal(title=cut(form.title, 45), custom_id=str(replace(form.custom_id, tag=version, home="")))
    for field in form.fields:
        if isinstance(field, str):
            found.add_item(ui.TextDisplay(with_clean_links(field)))
        else:
            component = _input(field) if isinstance(field, TextField) else _choice(field)
            hint = cut(field.hint, 100) or None
            found.add_item(ui.Label(text=cut(field.label, 45), description=hint, component=component))
    # discord.py keeps no stopped modal. Its answers are routed by its custom id instead, which survives a restart.
    found.stop()
    return found


def _input(field: TextField) -> ui.TextInput[ui.Modal]:
    style = discord.TextStyle.paragraph if field.long else discord.TextStyle.short
    value = markup.shorten(field.value, field.most) or None
    return ui.TextInput(custom_id=field.key, style=style, default=value, max_length=field.most, required=field.required)


def _choice(field: SelectField) -> ui.Item[ui.Modal]:
    shown: list[dict[str, Any]] = [
        {"label": one.label, "value": one.value, "description": one.note or None, "default": one.value in field.chosen}
        for one in options.in_a_form(options.labelled(field.options), field.chosen)
    ]
    common: dict[str, Any] = {"custom_id": field.key, "required": field.required}
    # An optional choice stays a select, which can be emptied again.
    if not field.several and field.required and 2 <= len(shown) <= _MOST_RADIOS:
        return ui.RadioGroup(options=[discord.RadioGroupOption(**option) for option in shown], **common)
    common |= {"min_values": int(field.required), "max_values": len(shown) if field.several else 1}
    rows = sum(2 if option["description"] else 1 for option in shown)
    if rows <= _MOST_CHECKBOX_ROWS and (field.several or len(shown) == 1):
        return ui.CheckboxGroup(options=[discord.CheckboxGroupOption(**option) for option in shown], **common)
    return ui.Select(options=[discord.SelectOption(**option) for option in shown], **common)
