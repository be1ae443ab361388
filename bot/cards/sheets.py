"""Sheets: showing them, whole or as `/read` finds them, and the form that enters them."""

from dataclasses import replace

from bot.cards import receipts, text
from bot.cards.model import Button, Card, Form, Tone, Write, note, paged
from bot.cards.presses import Do, Press
from bot.cards.text import dots, esc, small
from engine.formats.sheets import SHEET_LENGTH
from engine.play.caller import Person
from engine.play.characters import SheetSaved, SheetView
from engine.play.npcs import CastSaved
from engine.play.reading import Insight
from engine.records.events import CharacterCreated
from engine.rules import Expertise, Rating

EXAMPLE = """\
Name: Juno Marsh
Capabilities: Biotech 3, Cognitech 4, Metatech 2, Nanotech 3, Stringtech 2
Core Values: Self-Preservation 4, Discovery 4, Family 3, Honesty 2
Professions: Locality 2, Explorer 3, Medic 2
Themes: Action (Narrow Escapes), Empathy (Good Listener), Wonder (First Contact)"""
NPC_EXAMPLE = """\
Name: Harbour Guard
Capabilities: Biotech 2, Cognitech 2, Metatech 2, Nanotech 2, Stringtech 3
Core Values: Self-Preservation 4, Duty 3
Professions: Police 2
Hidden: no"""


def _ratings(title: str, ratings: tuple[Rating, ...]) -> str:
    # No-break spaces keep a name and its score together on a phone.
    return f"**{title}**\n" + dots(*(f"{esc(one.name)}\xa0{one.score}" for one in ratings)) if ratings else ""


def _body(view: SheetView) -> list[str]:
    sheet = view.sheet
    scores = [
        ("Tech", sheet.tech, sheet.stated_tech),
        ("Import", sheet.import_, sheet.stated_import),
        ("Reserve", sheet.most_reserve, sheet.stated_reserve),
    ]
    derived = [
        f"{name} **{score}**{'' if stated is None else ' (set by hand)'}"
        for name, score, stated in scores
        if view.player or name != "Import"
    ]
    traits = dots(
        "" if sheet.expertise is Expertise.PROFESSIONAL else sheet.expertise.title(),
        "Adept" if sheet.adept else "",
        "Omnicompetent" if sheet.omnicompetent else "",
        f"Infrastructure {'I' * sheet.infrastructure}" if sheet.infrastructure else "",
        f"Competitive Advantage in {text.names(sheet.competitive_advantages)}" if sheet.competitive_advantages else "",
    )
    return text.lines(
        small(esc(sheet.civilization), esc(sheet.society), esc(sheet.neuroform)),
        dots(*derived),
        traits,
        _ratings("Capabilities", sheet.capabilities),
        _ratings("Core Values", sheet.core_values),
        _ratings("Professions", sheet.professions),
        "**Themes**\n" + dots(*map(esc, sheet.themes)) if sheet.themes else "",
        (f"> {esc(line, 3_000)}" for line in sheet.notes.splitlines() if line),
    )


def show(view: SheetView, *, share: bool = False) -> Card:
    role = f"Played by {esc(view.player)}" if view.player else "Hidden NPC" if view.sheet.hidden else "NPC"
    buttons = [Button("Edit", Press(Do.EDIT_CHARACTER if view.player else Do.EDIT_NPC, view.id))]
    if view.sheet.hidden:
        buttons.append(Button("Reveal", Press(Do.REVEAL_NPC, view.id)))
    lines = [f"### {'🪪' if view.player else '🎭'} {esc(view.sheet.name)}", small(role), *_body(view)]
    return Card(lines, Tone.STORY, [buttons], private=not (share and view.player), picture=view.sheet.portrait)


def _remarks(remarks: tuple[str, ...]) -> list[str]:
    return text.fit([small(f"ℹ️ {esc(remark, 300)}") for remark in remarks], 1_500)


def saved(result: SheetSaved) -> Card:
    if not isinstance(result.receipt.event, CharacterCreated):
        return receipts.receipt(result.receipt, *_remarks(result.remarks))
    card = receipts.receipt(result.receipt, *text.fit(_body(result.view), 2_000), *_remarks(result.remarks))
    return replace(card, picture=result.view.sheet.portrait)


def cast_saved(result: CastSaved) -> list[Card]:
    revealed = (
        f"No longer hidden, which can't be undone: {text.names(result.revealed[:10])}." if result.revealed else ""
    )
    hidden = small("Hidden: players don't know of them.") if result.only and result.only.sheet.hidden else ""
    body = text.fit(_body(result.only), 2_000) if result.only else []
    card = receipts.receipt(result.receipt, hidden, *body, revealed, *_remarks(result.skipped))
    told = [f"🎭 **{esc(who)} is revealed**" for who in result.revealed]
    return [card, Card(told, Tone.STORY)] if told else [card]


def cast(npcs: list[tuple[str, bool]], page: int = 0) -> Card:
    body = [dots(esc(name), "*hidden*" if hidden else "") for name, hidden in npcs]
    heading = [f"### 🎭 The cast: {text.count(len(npcs), 'NPC')}"]
    lines, buttons = paged(
        heading, body or ["`/npc create` adds one, and `/npc import` a whole file."], Press(Do.CAST_PAGE), page
    )
    return Card(lines, Tone.STORY, [buttons], private=True)


def exported(view: SheetView) -> Card:
    card = note(f"🪪 **{esc(view.sheet.name)}**'s sheet. `/character import` reads it back.")
    return replace(card, file=(f"{text.slug(view.sheet.name)}.txt", view.text.encode()))


def cast_exported(data: bytes, ending: str) -> Card:
    return replace(
        note("🎭 **The cast**, hidden NPCs too. `/npc import` reads it back."), file=(f"cast.{ending}", data)
    )


def _form(title: str, press: Press, value: str, hint: str) -> Form:
    return Form(title, press, [Write("sheet", "Sheet", SHEET_LENGTH, value, hint, long=True)])


def new_character(player: Person | None) -> Form:
    press = Press(Do.NEW_CHARACTER, str(player.user_id), detail=player.name[:32]) if player else Press(Do.NEW_CHARACTER)
    title = f"A character for {player.name}" if player else "A new character"
    return _form(title, press, EXAMPLE, "Change this example, or paste your own over it.")


def new_npc() -> Form:
    return _form("A new NPC", Press(Do.NEW_NPC), NPC_EXAMPLE, "Change this example, or paste one or several over it.")


def edit(view: SheetView) -> Form:
    press = Press(Do.EDIT_CHARACTER if view.player else Do.EDIT_NPC, view.id)
    return _form(f"Edit {view.sheet.name}", press, view.text, "/help sheets lists every line that a sheet can have.")


def reading(found: Insight) -> Card:
    def part(title: str, ratings: tuple[Rating, ...] | None) -> str:
        return "" if ratings is None else _ratings(title, ratings) or f"**{title}**\nNone"

    return note(
        f"👁️ **{esc(found.reader)} reads {esc(found.target)}**",
        part("Capabilities", found.capabilities),
        part("Core Values", found.core_values),
        part("Professions", found.professions),
        small("Capabilities take Nanotech 3 to read.") if found.capabilities is None else "",
        small("Core Values and Professions take Metatech 3 to read.") if found.core_values is None else "",
    )
