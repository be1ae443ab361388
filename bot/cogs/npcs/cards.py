"""The messages and forms of `/npc`."""

from dataclasses import replace

from bot.cogs.characters import cards as character_cards
from bot.cogs.characters.cards import body, remark_lines, sheet_form
from bot.cogs.conflicts import cards as conflict_cards
from bot.cogs.npcs import NpcAction
from bot.cogs.shared import receipts
from bot.ui import Button, Card, CustomId, Form, Tone, esc, note, small, text
from engine.play.npcs.entering import CastSaved
from engine.play.npcs.exporting import CastFile
from engine.play.shared.roster import SheetView

_BLANK = "Name:\nFaction:\nWants:\nCapabilities:\nCore Values:\nProfessions:\nHidden: no"


def cast_saved(result: CastSaved) -> list[Card]:
    only = result.only
    lines = text.lines(
        small("Hidden: players don't know of them.") if only and only.sheet.hidden else "",
        small("Players can see a name unless its sheet says `Hidden: yes`.") if result.unhidden else "",
        text.fit(body(only), 2_000) if only else [],
        # A heading in a spreadsheet can pass for an NPC with only a name, so those are pointed out.
        f"Without scores: {text.names(result.unscored)}." if result.unscored and not only else "",
        f"No longer hidden, which can't be undone: {text.names(result.revealed)}." if result.revealed else "",
        remark_lines(result.skipped),
    )
    reveals = text.fit([f"🎭 **{esc(who)} is revealed**" for who in result.revealed])
    public = [Card(reveals, Tone.STORY)] if reveals else []
    return [receipts.card(result.receipt, *lines), *public, *conflict_cards.outdated(result.outdated)]


def show(npc: SheetView) -> Card:
    if npc.sheet.hidden:
        role, telling = "Hidden NPC", Button("Reveal", CustomId(NpcAction.REVEAL, npc.id))
    else:
        role, telling = "NPC", Button("Introduce", CustomId(NpcAction.INTRODUCE, npc.id))
    return character_cards.sheet_card(npc, "🎭", role, [Button("Edit", CustomId(NpcAction.EDIT, npc.id)), telling])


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
    hint = "Only the name is needed, and players can see it unless Hidden is yes. Write scores as “Metatech 4”."
    return sheet_form("A new NPC", CustomId(NpcAction.NEW), _BLANK, hint)
