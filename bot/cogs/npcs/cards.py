"""The messages and forms of `/npc`."""

from dataclasses import replace

from bot.cogs.characters import cards as character_cards
from bot.cogs.characters.cards import body, remark_lines, sheet_form
from bot.cogs.conflicts import cards as conflict_cards
from bot.cogs.npcs import NpcAction
from bot.cogs.shared import display, receipts
from bot.ui import Button, Card, CustomId, Form, Tone, dots, esc, note, small, text
from bot.ui.cards import page_of
from engine.play.npcs.cast import CastSaved
from engine.play.npcs.exporting import EXAMPLE, CastFile
from engine.play.shared.open_effects import EffectView
from engine.play.shared.roster import SheetView

# So many of the longest names fit in a message.
_ON_A_PAGE = 25


def cast_saved(result: CastSaved) -> list[Card]:
    revealed = (
        f"No longer hidden, which can't be undone: {text.names(result.revealed[:10])}." if result.revealed else ""
    )
    hidden = small("Hidden: players don't know of them.") if result.only and result.only.sheet.hidden else ""
    sheet = text.fit(body(result.only), 2_000) if result.only else []
    card = receipts.card(result.receipt, hidden, *sheet, revealed, *remark_lines(result.skipped))
    receipt = [f"🎭 **{esc(who)} is revealed**" for who in result.revealed]
    return [card, *([Card(receipt, Tone.STORY)] if receipt else []), *conflict_cards.outdated(result.outdated)]


def show(found: tuple[SheetView, list[EffectView]]) -> Card:
    npc, effects = found[0], sorted(found[1], key=lambda view: -view.note.level.price)
    buttons = [Button("Edit", CustomId(NpcAction.EDIT, npc.id))]
    if npc.sheet.hidden:
        buttons.append(Button("Reveal", CustomId(NpcAction.REVEAL, npc.id)))
    card = character_cards.sheet_card(npc, "🎭", "Hidden NPC" if npc.sheet.hidden else "NPC", buttons)
    listed = text.fit([display.effect(view.note, 150, whose=False) for view in effects], 1_200)
    lines = ["", "**Open Effects**", *listed] if listed else []
    return replace(card, text=[*text.fit(card.text, text.ROOM - text.size(lines)), *lines])


def cast(npcs: list[tuple[str, bool]], page: int = 0) -> Card:
    shown, footer, buttons = page_of(npcs, _ON_A_PAGE, CustomId(NpcAction.PAGE), page)
    names = [dots(esc(name), "*hidden*" if hidden else "") for name, hidden in shown]
    heading = f"### 🎭 The cast: {text.count(len(npcs), 'NPC')}"
    lines = text.lines(heading, names or "`/npc create` adds one, and `/npc import` a whole file.", footer)
    return Card(lines, Tone.STORY, [buttons], private=True)


def cast_exported(file: CastFile) -> Card:
    if file.is_example:
        card = note(
            "🎭 **The cast is empty.** Here is a spreadsheet to start from.",
            "Replace the example, give each NPC a row, and send it with `/npc import`.",
        )
    else:
        card = note("🎭 **The cast**, hidden NPCs too. `/npc import` reads it back.")
    ending = "txt" if file.format == "text" else file.format
    return replace(card, file=(f"cast.{ending}", file.data))


def edit(view: SheetView, seen: str = "") -> Form:
    return character_cards.edit(view, seen, NpcAction.EDIT)


def new_npc() -> Form:
    return sheet_form(
        "A new NPC", CustomId(NpcAction.NEW), EXAMPLE, "Change this example, or paste one or several over it."
    )
