"""The cards of `/npc list`, and the form that searches it."""

from bot.cogs.npcs import NpcAction, cards
from bot.cogs.shared import display
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import Button, Card, Controls, CustomId, Form, Menu, Option, TextField, Tone, dots, esc, here, small, text
from bot.ui.cards import Item
from bot.ui.paging import paginate
from engine.play import npcs
from engine.play.npcs import Met
from engine.play.npcs.finding import SEARCH_LENGTH, Listed, MetCast, WholeCast
from engine.play.shared.naming import value_of
from engine.rules.names import search_key

_ABOUT_LENGTH = 70
_ROOM = text.ROOM - 250


def _excerpt(line: str, search: str) -> str:
    """A long line from just before what the search found. A line with a spoiler is never cut open."""
    words = line.split()
    sought = search_key(search).split()
    found = next((at for at, word in enumerate(words) if any(one in search_key(word) for one in sought)), 0)
    if len(" ".join(words[: found + 1])) < _ABOUT_LENGTH - 10 or "||" in line or found < 3:
        return line
    return "…" + " ".join(words[found - 2 :])


def _listed(npc: Listed, search: str, room: int) -> str:
    name = dots(f"**{esc(npc.name, 120)}**", "*hidden*" if npc.hidden else "")
    about = small(esc(_excerpt(npc.about, search), _ABOUT_LENGTH) or "Only a name so far")
    # A page of long names has no room for all of this line.
    left = room - text.size([name])
    return "\n".join(text.lines(name, text.pages([about], left)[0] if left > 15 else ""))


def _known(npc: Met) -> Item:
    seen = npc.last_seen
    when = f"in session {seen.session}" if seen.session else f"on <t:{int(seen.at.timestamp())}:D>"
    effects = text.fit([display.effect(note, 60, whose=False) for note in npc.effects], 380, total=npc.effect_count)
    lines = [f"**{esc(npc.who, 120)}**", small(f"Last seen {when}"), *effects]
    return Item("\n".join(lines), picture=npc.portrait)


def _when_empty(found: WholeCast | MetCast) -> str:
    if found.search:
        return "Nobody fits. Try fewer words, or just their first letters."
    if isinstance(found, MetCast):
        return "NPCs appear here once the table has met them."
    return "`/npc create` adds one, and `/npc import` a whole file."


def card(found: WholeCast | MetCast) -> Card:
    # The search goes on the buttons that turn the page, where a colon would end it.
    turn = CustomId(NpcAction.PAGE, ref=found.search.replace(":", " "))
    page = paginate(range(found.total), turn, found.number, most=found.PAGE)
    footer = page.lines[len(page.items) :]
    buttons = [*page.buttons, *([Button("Search", CustomId(NpcAction.SEARCH))] if found.total or found.search else [])]
    if isinstance(found, WholeCast):
        title = "The cast"
        entries = [_listed(npc, found.search, _ROOM // len(found.entries)) for npc in found.entries]
        opens = Menu("Open one", CustomId(NpcAction.SHOW), [Option(npc.id, npc.name) for npc in found.entries])
        controls: Controls = [opens, [*buttons, Button("Add one", CustomId(NpcAction.NEW))]]
    else:
        title = "Met so far"
        entries = list(map(_known, found.entries))
        controls = [buttons]
    lines = text.lines(
        f"### 🎭 {'Found' if found.search else title}: {text.count(found.total, 'NPC')}",
        small(f"With “{esc(found.search, 100)}”") if found.search else "",
        entries or _when_empty(found),
        footer,
    )
    return Card(lines, Tone.STORY, controls, private=True)


def _turn(click: Click) -> Route[WholeCast | MetCast]:
    """Without a page's number, the button is on another card, which stays."""
    return npcs.find(click.ref, click.page), lambda found: here(card(found)) if click.detail else card(found)


def _search_form(_: object) -> Form:
    field = TextField("search", "Words", SEARCH_LENGTH, hint="A name, or anything that you remember of them.")
    return Form("Find an NPC", CustomId(NpcAction.SEARCH), [field])


on_click(NpcAction.PAGE, _turn)
on_click(NpcAction.SEARCH, lambda click: (npcs.find(), _search_form))
on_submit(NpcAction.SEARCH, lambda click, form: (npcs.find(form["search"]), lambda found: here(card(found))))
on_click(NpcAction.SHOW, lambda click: (npcs.show(value_of(click.who)), cards.show))
