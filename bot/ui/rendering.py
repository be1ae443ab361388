"""Cards and forms as discord.py's objects, within Discord's limits."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.ui import text
from bot.ui.cards import Answers, Card, Menu, Option, Style
from bot.ui.custom_ids import CustomId
from bot.ui.forms import Form, SelectField, TextField
from bot.ui.text import cut

_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.MAIN: discord.ButtonStyle.primary,
    Style.DANGER: discord.ButtonStyle.danger,
}
# A backtick would end the code block that echoes a form, so a look-alike stands in for it there.
_BACKTICK, _STAND_IN = "`", "ˋ"
_TYPED, _CHOSEN = "You typed: ", "You chose:"
# Two spaces, which no cleaned text has.
_AND = ",  "


def message(card: Card, home: str = "", *, editing: bool = False) -> dict[str, Any]:
    """Keyword arguments for any of discord.py's ways to send or edit."""
    embed = discord.Embed(description="\n".join(text.fit(card.text, 4_096)), colour=card.tone.value)
    if card.picture:
        embed.set_thumbnail(url=card.picture)
    found: dict[str, Any] = {"embeds": _with_echo(embed, card.kept) if card.kept else [embed]}
    view = _view(card, home if card.private else "")
    if editing:
        # What an edit leaves out stays as it was.
        found |= {"view": None, "content": None, "attachments": []}
    if view:
        found["view"] = view
    if card.file:
        found["attachments" if editing else "files"] = [discord.File(BytesIO(card.file[1]), card.file[0])]
    if pings := card.pings[:50]:
        found["content"] = " ".join(f"<@{user_id}>" for user_id in pings)
        found["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(user_id) for user_id in pings])
    return found


def _with_echo(embed: discord.Embed, kept: Answers) -> list[discord.Embed]:
    if kept.choices:
        embed.set_footer(
            text=_CHOSEN + "".join(f"\n{key}: {_AND.join(values)}" for key, values in kept.choices.items())
        )
    boxes = {key: f"```\n{typed.replace(_BACKTICK, _STAND_IN)}\n```" for key, typed in kept.texts.items()}
    return [embed, *(discord.Embed(description=box).set_footer(text=_TYPED + key) for key, box in boxes.items())]


def echoed(source: discord.Message | None) -> Answers:
    """The form that a refusal echoed. The message holds it, so nothing is stored and a restart loses nothing."""
    texts, choices = {}, {}
    for embed in source.embeds if source else ():
        footer = embed.footer.text or ""
        if footer.startswith(_TYPED):
            texts[footer.removeprefix(_TYPED)] = (embed.description or "")[4:-4].replace(_STAND_IN, _BACKTICK)
        elif footer.startswith(_CHOSEN):
            rows = (line.partition(":") for line in footer.splitlines()[1:])
            choices = {key: list(filter(None, values.strip().split(_AND))) for key, _, values in rows}
    return Answers(texts, choices)


def _custom_id(custom_id: CustomId, home: str) -> str:
    return str(replace(custom_id, home=home))


def _options(options: Sequence[Option], chosen: Sequence[str] = ()) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=cut(option.label, 100),
            value=str(option.value),
            description=cut(option.note, 100) or None,
            default=option.value in chosen,
        )
        for option in list({option.value: option for option in options}.values())[:25]
    ]


def _view(card: Card, home: str) -> ui.View | None:
    rows = [row for row in card.controls if row]
    if not rows:
        return None
    view = ui.View(timeout=None)
    for number, row in enumerate(rows):
        if isinstance(row, Menu):
            most = min(25, len(row.options)) if row.several else 1
            custom_id, options = _custom_id(row.custom_id, home), _options(row.options)
            view.add_item(
                ui.Select(
                    custom_id=custom_id, placeholder=row.placeholder, options=options, max_values=most, row=number
                )
            )
        else:
            for button in row:
                custom_id, style = _custom_id(button.custom_id, home), _STYLES[button.style]
                view.add_item(ui.Button(label=button.label, custom_id=custom_id, style=style, row=number))
    # discord.py keeps no stopped view or form. Presses are routed by their custom id instead, which survives a restart.
    view.stop()
    return view


def modal(form: Form, home: str, typed: Answers) -> ui.Modal:
    found = ui.Modal(title=cut(form.title, 45), custom_id=_custom_id(form.custom_id, home))
    for field in form.fields:
        if isinstance(field, str):
            found.add_item(ui.TextDisplay(field))
        else:
            component = _input(field, typed) if isinstance(field, TextField) else _select(field, typed)
            found.add_item(
                ui.Label(text=cut(field.label, 45), description=cut(field.hint, 100) or None, component=component)
            )
    found.stop()
    return found


def _input(field: TextField, typed: Answers) -> ui.TextInput[ui.Modal]:
    style = discord.TextStyle.paragraph if field.long else discord.TextStyle.short
    value = typed.texts.get(field.key, field.value)[: field.most] or None
    return ui.TextInput(custom_id=field.key, style=style, default=value, max_length=field.most, required=field.required)


def _select(field: SelectField, typed: Answers) -> ui.Select[ui.Modal]:
    options = _options(field.options, typed.choices.get(field.key, field.chosen))
    most = len(options) if field.several else 1
    return ui.Select(
        custom_id=field.key, options=options, min_values=int(field.required), max_values=most, required=field.required
    )
