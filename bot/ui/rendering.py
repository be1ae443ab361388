"""Turns a card into discord.py's components (Components V2), within Discord's limits on a message."""

import json
import logging
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import groupby
from typing import Any

import discord
from discord import ui

from bot.ui import options, text
from bot.ui.cards import MOST_OPTIONS, RULE, Button, Card, Item, Menu, Style
from bot.ui.custom_ids import AGAIN
from bot.ui.escaping import cut, with_clean_links
from bot.ui.modals import modal as modal
from engine.formats import markup

_BUTTONS_IN_A_ROW = 5
_MOST_IN_MENUS = 4 * MOST_OPTIONS
_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.MAIN: discord.ButtonStyle.primary,
    Style.DANGER: discord.ButtonStyle.danger,
}
# A command in our own text. In users' text the backticks are escaped.
_COMMAND = re.compile(r"(?<!\\)`/(?P<name>[a-z-]+(?: [a-z-]+)?)`")
Part = ui.Item[ui.LayoutView]
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Room:
    """How long a menu's notes and labels may be, and the card's text."""

    note: int
    label: int
    text: int = text.MOST_CHARACTERS


# A message with too many bytes is drawn again with the next of these. Menus give way first: they repeat the text.
_ROOMS = (
    _Room(note=100, label=100),
    _Room(note=40, label=100),
    _Room(note=20, label=50),
    _Room(note=0, label=30),
    _Room(note=0, label=15),
    _Room(note=0, label=15, text=2_000),
    _Room(note=0, label=10, text=500),
)


def message(card: Card, command_ids: Mapping[str, int], *, editing: bool = False) -> dict[str, Any]:
    """Keyword arguments for any of discord.py's ways to send or edit. `command_ids` go by a command's whole name."""
    for room in _ROOMS:
        view = _view(card, command_ids, room)
        if size_in_bytes(view.to_components()) <= text.MOST_BYTES:  # type: ignore[no-untyped-call]
            break
    files = [discord.File(BytesIO(found[1]), found[0]) for found in (card.file, card.image) if found]
    # What an edit leaves out stays as it was, and the first release's messages had content and embeds.
    found: dict[str, Any] = {"content": None, "embeds": [], "attachments": files} if editing else {"files": files}
    return found | {"view": view}


def size_in_bytes(components: list[dict[str, Any]]) -> int:
    return len(json.dumps(components, ensure_ascii=False, separators=(",", ":")).encode(errors="replace"))


def _view(card: Card, command_ids: Mapping[str, int], room: _Room) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    parts = [*_text(card, command_ids, room.text), *_attached(card), *_controls(card, room)]
    view.add_item(ui.Container(*parts, accent_colour=card.tone.value))
    # discord.py keeps no stopped view. Presses are routed by their custom id instead, which survives a restart.
    view.stop()
    return view


def _text(card: Card, command_ids: Mapping[str, int], room: int) -> Iterator[Part]:
    lines = text.fit(card.text, room)
    tappable = [line if isinstance(line, Item) else _with_tappable_commands(line, command_ids) for line in lines]
    if text.size(tappable) <= room:
        lines = tappable
    picture = card.picture
    for is_text, run in groupby(lines, _is_only_text):
        if not is_text:
            yield from (part for line in run for part in _item_or_rule(line))
            continue
        # A long run is split into several components, since a client draws only so much Markdown in one.
        for page in text.pages([row for line in run for row in line.split("\n")], text.MOST_CHARACTERS):
            if content := with_clean_links("\n".join(page).strip("\n")):
                yield ui.Section(content, accessory=ui.Thumbnail(picture)) if picture else ui.TextDisplay(content)
                picture = ""


def _with_tappable_commands(line: str, command_ids: Mapping[str, int]) -> str:
    def tappable(found: re.Match[str]) -> str:
        return f"</{found['name']}:{command_ids[found['name']]}>" if found["name"] in command_ids else found[0]

    return _COMMAND.sub(tappable, line)


def _is_only_text(line: str) -> bool:
    return not isinstance(line, Item) and line != RULE


def _item_or_rule(line: str) -> list[Part]:
    if not isinstance(line, Item):
        return [ui.Separator()]
    content = with_clean_links(str(line))
    if len(line.buttons) == 1 and not line.picture:
        return [ui.Section(content, accessory=_button(line.buttons[0]))]
    words: Part = ui.Section(content, accessory=ui.Thumbnail(line.picture)) if line.picture else ui.TextDisplay(content)
    return [words, ui.ActionRow(*map(_button, line.buttons))] if line.buttons else [words]


def _attached(card: Card) -> Iterator[Part]:
    if card.image:
        name, _, alt_text = card.image
        yield ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{name}", description=cut(alt_text, 1_024)))
    if card.file:
        name, contents = card.file
        yield ui.File(f"attachment://{name}", spoiler=_holds_a_spoiler(name, contents))


def _holds_a_spoiler(name: str, contents: bytes) -> bool:
    """Nothing can cover a spoiler inside a file that is meant to be read, so the whole file is covered."""
    return name.endswith((".md", ".txt")) and bool(markup.SPOILER.search(contents.decode(errors="replace")))


def _button(button: Button) -> ui.Button[ui.LayoutView]:
    return ui.Button(label=cut(button.label, 80), custom_id=str(button.custom_id), style=_STYLES[button.style])


def _controls(card: Card, room: _Room) -> Iterator[Part]:
    rows = [row for row in card.controls if (row.options if isinstance(row, Menu) else row)]
    if card.again:
        refresh = Button("↻", replace(card.again, tag=AGAIN))
        last = rows[-1] if rows else None
        if last is None or isinstance(last, Menu) or len(last) == _BUTTONS_IN_A_ROW:
            rows.append([refresh])
        else:
            rows[-1] = [*last, refresh]
    for row in rows:
        if isinstance(row, Menu):
            yield from _menu(row, room)
        else:
            yield ui.ActionRow(*map(_button, row))


def _menu(menu: Menu, room: _Room) -> Iterator[Part]:
    """A select for every 25 options."""
    everything = options.labelled(menu.options, room.label, room.note)
    for number, start in enumerate(range(0, min(len(everything), _MOST_IN_MENUS), MOST_OPTIONS)):
        shown = everything[start : start + MOST_OPTIONS]
        which = f" ({start + 1}–{start + len(shown)} of {len(everything):,})" if len(shown) < len(everything) else ""
        select: ui.Select[ui.LayoutView] = ui.Select(
            custom_id=menu.custom_id.copy_number(number),
            placeholder=cut(menu.placeholder, 150 - len(which)) + which,
            options=[
                discord.SelectOption(label=one.label, value=one.value, description=one.note or None) for one in shown
            ],
            min_values=menu.exactly,
            max_values=len(shown) if menu.several else menu.exactly,
        )
        yield ui.ActionRow(select)
    if len(everything) > _MOST_IN_MENUS:
        log.warning("The menu %s has %s options, and needs pages", menu.custom_id.action, len(everything))
        yield ui.TextDisplay(text.more(len(everything) - _MOST_IN_MENUS))
