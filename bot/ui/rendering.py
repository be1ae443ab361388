"""Cards and forms as discord.py's objects (Components V2), within Discord's limits."""

import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from io import BytesIO
from itertools import groupby
from typing import Any

import discord
from discord import ui

from bot.ui import text
from bot.ui.cards import RULE, Button, Card, Item, Menu, Option, Style
from bot.ui.custom_ids import AGAIN
from bot.ui.forms import Form, SelectField, TextField
from bot.ui.text import cut

_CHARACTERS = 4_000
# A longer list takes less of a phone's screen as a select, which is worth its extra tap.
_MOST_RADIOS, _MOST_CHECKBOXES = 5, 10
_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.MAIN: discord.ButtonStyle.primary,
    Style.DANGER: discord.ButtonStyle.danger,
}
# A command in our own text. In users' text the backticks are escaped.
_COMMAND = re.compile(r"(?<!\\)`/(?P<name>[a-z-]+(?: [a-z-]+)?)`")
Part = ui.Item[ui.LayoutView]


def message(card: Card, command_ids: Mapping[str, int], *, editing: bool = False) -> dict[str, Any]:
    """Keyword arguments for any of discord.py's ways to send or edit. `command_ids` go by a command's whole name."""
    view, pings = ui.LayoutView(timeout=None), card.pings[:50]
    mentions = " ".join(f"<@{user_id}>" for user_id in pings)
    if mentions:
        view.add_item(ui.TextDisplay(mentions))
    parts = [*_text(card, command_ids, _CHARACTERS - len(mentions)), *_attached(card), *_controls(card)]
    view.add_item(ui.Container(*parts, accent_colour=card.tone.value))
    # discord.py keeps no stopped view or form. Presses are routed by their custom id instead, which survives a restart.
    view.stop()
    files = [discord.File(BytesIO(found[1]), found[0]) for found in (card.file, card.image) if found]
    # What an edit leaves out stays as it was, and the first release's messages had content and embeds.
    found: dict[str, Any] = {"content": None, "embeds": [], "attachments": files} if editing else {"files": files}
    if pings:
        found["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(user_id) for user_id in pings])
    return found | {"view": view}


def _text(card: Card, command_ids: Mapping[str, int], room: int) -> Iterator[Part]:
    def tappable(found: re.Match[str]) -> str:
        return f"</{found['name']}:{command_ids[found['name']]}>" if found["name"] in command_ids else found[0]

    lines = text.fit(card.text, room)
    linked = [line if isinstance(line, Item) else _COMMAND.sub(tappable, line) for line in lines]
    picture = card.picture
    for plain, run in groupby(
        linked if text.size(linked) <= room else lines, lambda line: not isinstance(line, Item) and line != RULE
    ):
        if not plain:
            yield from (part for line in run for part in _item(line))
            continue
        for page in text.pages([row for line in run for row in line.split("\n")], _CHARACTERS):
            if content := "\n".join(page).strip("\n"):
                yield ui.Section(content, accessory=ui.Thumbnail(picture)) if picture else ui.TextDisplay(content)
                picture = ""


def _item(line: str) -> list[Part]:
    if not isinstance(line, Item):
        return [ui.Separator()]
    if len(line.buttons) == 1:
        return [ui.Section(str(line), accessory=_button(line.buttons[0]))]
    return [ui.TextDisplay(str(line)), ui.ActionRow(*map(_button, line.buttons))]


def _attached(card: Card) -> Iterator[Part]:
    if card.image:
        name, _, alt_text = card.image
        yield ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{name}", description=cut(alt_text, 1_024)))
    if card.file:
        yield ui.File(f"attachment://{card.file[0]}")


def _button(button: Button) -> ui.Button[ui.LayoutView]:
    return ui.Button(label=button.label, custom_id=str(button.custom_id), style=_STYLES[button.style])


def _controls(card: Card) -> Iterator[Part]:
    rows = [row for row in card.controls if row]
    if card.again:
        last = rows.pop() if rows and not isinstance(rows[-1], Menu) and len(rows[-1]) < 5 else []
        assert not isinstance(last, Menu)
        rows.append([*last, Button("↻", replace(card.again, tag=AGAIN))])
    for row in rows:
        if isinstance(row, Menu):
            options = [discord.SelectOption(**option) for option in _options(row.options)]
            most = len(options) if row.several else row.exactly
            yield ui.ActionRow(
                ui.Select(
                    custom_id=str(row.custom_id),
                    placeholder=row.placeholder,
                    options=options,
                    min_values=row.exactly,
                    max_values=most,
                )
            )
        else:
            yield ui.ActionRow(*map(_button, row))


def _options(options: Sequence[Option], chosen: Sequence[str] = ()) -> list[dict[str, Any]]:
    return [
        {"label": cut(option.label, 100), "value": str(option.value), "description": cut(option.note, 100) or None}
        | {"default": option.value in chosen}
        for option in list({option.value: option for option in options}.values())[:25]
    ]


def modal(form: Form) -> ui.Modal:
    # A phone keeps a dismissed form's values under its id, and prefers them to ours. So the id follows the contents.
    version = f"{zlib.crc32(repr(list(form.fields)).encode()):08x}"
    found = ui.Modal(title=cut(form.title, 45), custom_id=str(replace(form.custom_id, tag=version, home="")))
    for field in form.fields:
        if isinstance(field, str):
            found.add_item(ui.TextDisplay(field))
        else:
            component = _input(field) if isinstance(field, TextField) else _choice(field)
            found.add_item(
                ui.Label(text=cut(field.label, 45), description=cut(field.hint, 100) or None, component=component)
            )
    found.stop()
    return found


def _input(field: TextField) -> ui.TextInput[ui.Modal]:
    style = discord.TextStyle.paragraph if field.long else discord.TextStyle.short
    value = field.value[: field.most] or None
    return ui.TextInput(custom_id=field.key, style=style, default=value, max_length=field.most, required=field.required)


def _choice(field: SelectField) -> ui.Item[ui.Modal]:
    options = _options(field.options, field.chosen)
    common: dict[str, Any] = {"custom_id": field.key, "required": field.required}
    # An optional choice stays a select, which can be emptied again.
    if not field.several and field.required and 2 <= len(options) <= _MOST_RADIOS:
        return ui.RadioGroup(options=[discord.RadioGroupOption(**option) for option in options], **common)
    common |= {"min_values": int(field.required), "max_values": len(options) if field.several else 1}
    if len(options) <= _MOST_CHECKBOXES and (field.several or len(options) == 1):
        return ui.CheckboxGroup(options=[discord.CheckboxGroupOption(**option) for option in options], **common)
    return ui.Select(options=[discord.SelectOption(**option) for option in options], **common)
