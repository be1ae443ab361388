"""A sheet's card, and the form that enters it."""

from dataclasses import replace
from functools import partial

from bot.cogs.characters import CharacterAction
from bot.cogs.conflicts import cards as conflict_cards
from bot.cogs.shared import receipts
from bot.cogs.shared.live import draw
from bot.runtime.errors import cause, explain
from bot.ui import Button, Card, ComponentAction, CustomId, Form, TextField, Tone, dots, esc, note, small, text
from engine.formats.sheets import SHEET_LENGTH, SheetMistakes
from engine.play.caller import Person
from engine.play.characters.saving import SheetSaved
from engine.play.shared.roster import ChangedSince, SheetView
from engine.records.events import SheetEdited
from engine.records.subjects import Shown, Subject
from engine.rules import Expertise, Rating, Sheet
from engine.rules.sheet import BONUS_RESERVE, BONUS_TWISTS

EXAMPLE = """\
Name: Juno Marsh
Capabilities: Biotech 3, Cognitech 4, Metatech 2, Nanotech 3, Stringtech 2
Core Values: Self-Preservation 4, Discovery 4, Family 3, Honesty 2
Professions: Locality 2, Explorer 3, Medic 2, Pilot 1
Themes: Action (Narrow Escapes), Empathy (Good Listener), Wonder (First Contact)"""


def rating_lines(title: str, ratings: tuple[Rating, ...]) -> str:
    # No-break spaces keep a name and its score together on a phone.
    return f"**{title}**\n" + dots(*(f"{esc(rating.name)}\xa0{rating.score}" for rating in ratings)) if ratings else ""


def training(sheet: Sheet) -> list[str]:
    return text.lines(
        "" if sheet.expertise is Expertise.PROFESSIONAL else sheet.expertise.title(),
        "Adept" if sheet.adept else "",
        "Omnicompetent" if sheet.omnicompetent else "",
        f"Infrastructure {'I' * sheet.infrastructure}" if sheet.infrastructure else "",
        "Extras: they keep no Effects" if sheet.extras else "",
    )


def benefits(sheet: Sheet) -> list[str]:
    return text.lines(
        f"Competitive Advantage in {text.names(sheet.competitive_advantages)}" if sheet.competitive_advantages else "",
        f"+{BONUS_TWISTS} Twists for {esc(sheet.bonus_twists)}" if sheet.bonus_twists else "",
        f"+{BONUS_RESERVE} Reserve for {esc(sheet.bonus_reserve)}" if sheet.bonus_reserve else "",
    )


def body(view: SheetView) -> list[str]:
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
    return text.lines(
        small(esc(sheet.civilization), esc(sheet.society), esc(sheet.neuroform)),
        dots(*derived),
        dots(*training(sheet), *benefits(sheet)),
        rating_lines("Capabilities", sheet.capabilities),
        rating_lines("Core Values", sheet.core_values),
        rating_lines("Professions", sheet.professions),
        "**Themes**\n" + dots(*map(esc, sheet.themes)) if sheet.themes else "",
        (f"> {esc(line, 3_000)}" for line in sheet.notes.splitlines() if line),
    )


def sheet_card(view: SheetView, icon: str, role: str, buttons: list[Button]) -> Card:
    """A private card with a player character's sheet, or an NPC's."""
    lines = [f"### {icon} {esc(view.sheet.name)}", small(role), *body(view)]
    return Card(lines, Tone.STORY, [buttons], private=True, picture=view.sheet.portrait)


def show(view: SheetView, *, share: bool = False) -> Card:
    buttons = [
        Button("Change one thing", CustomId(CharacterAction.BUILD, view.id)),
        Button("Edit", CustomId(CharacterAction.EDIT, view.id)),
    ]
    card = sheet_card(view, "🪪", f"Played by {esc(view.player)}", buttons)
    return replace(card, private=False, shows=Subject(Shown.SHEET, view.id)) if share else card


draw.register(SheetView, partial(show, share=True))


def remark_lines(remarks: tuple[str, ...]) -> list[str]:
    return text.fit([small(f"ℹ️ {esc(remark, 300)}") for remark in remarks], 1_500)


def saved(result: SheetSaved) -> list[Card]:
    if isinstance(result.receipt.event, SheetEdited):
        return [receipts.card(result.receipt, *remark_lines(result.remarks)), *conflict_cards.outdated(result.outdated)]
    card = receipts.card(result.receipt, *text.fit(body(result.view), 2_000), *remark_lines(result.remarks))
    return [replace(card, picture=result.view.sheet.portrait)]


def exported(view: SheetView) -> Card:
    card = note(f"🪪 **{esc(view.sheet.name)}**'s sheet. `/character import` reads it back.")
    return replace(card, file=(f"{text.slug(view.sheet.name)}.txt", view.text.encode()))


def sheet_form(title: str, custom_id: CustomId, value: str, hint: str) -> Form:
    return Form(title, custom_id, [TextField("sheet", "Sheet", SHEET_LENGTH, value, hint, long=True)])


def new_character(player: Person | None, offered: bool = False) -> Form:
    custom_id, title = CustomId(CharacterAction.NEW), "A new character"
    if player:
        custom_id = replace(custom_id, ref=str(player.user_id), detail=player.name[:32])
        title = f"A character for {player.name}"
    elif offered:
        custom_id, title = replace(custom_id, who="offered"), "A ready-made character"
    hint = "Paste your sheet over this example. New to the game? Try /character build or /character pick."
    return sheet_form(title, custom_id, EXAMPLE, hint)


def edit(view: SheetView, seen: str = "", action: ComponentAction = CharacterAction.EDIT) -> Form:
    """`seen` is the version that a refused form began from, when it is opened again."""
    custom_id = CustomId(action, view.id, detail=seen or view.version)
    hint = "/help sheets lists every line that a sheet can have."
    return sheet_form(f"Edit {view.sheet.name}", custom_id, view.text, hint)


@explain.register
def _changed_since(refusal: ChangedSince, custom_id: CustomId | None) -> list[Card]:
    card = note(*cause(refusal, "It now reads:").text, *text.fit(body(refusal.now), 3_000))
    if custom_id is None:
        return [card]
    label = "Save mine over it" if custom_id.action is CharacterAction.FINISH else "Reopen mine, to save over it"
    return [replace(card, controls=[[Button(label, replace(custom_id, detail=refusal.now.version))]])]


@explain.register
def _mistakes(refusal: SheetMistakes, custom_id: CustomId | None) -> list[Card]:
    return [
        note("🚫 **Nothing was saved.** Please mend this:", *(f"- {esc(mistake, 400)}" for mistake in refusal.mistakes))
    ]
