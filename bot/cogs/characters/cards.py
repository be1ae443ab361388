"""A sheet's card, and the form that enters it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from bot.cogs.characters import CharacterAction
from bot.cogs.conflicts import cards as conflict_cards
from bot.cogs.shared import display, receipts
from bot.cogs.shared.live import draw
from bot.runtime.errors import cause, explain
from bot.ui import Button, Card, ComponentAction, CustomId, Form, TextField, Tone, dots, esc, note, small, text
from engine.formats.sheets import SHEET_LENGTH, SheetMistakes
from engine.formats.sheets.notes import note_of
from engine.play.caller import Person
from engine.play.characters.saving import SheetSaved
from engine.play.shared.open_effects import EffectView
from engine.play.shared.roster import ChangedSince, SheetView
from engine.records.events import SheetEdited
from engine.records.subjects import Shown, Subject
from engine.rules import Expertise, Rating, Sheet, starting_twists
from engine.rules.sheet import BONUS_RESERVE, BONUS_TWISTS

EXAMPLE = """\
Name: Juno Marsh
Capabilities: Biotech 3, Cognitech 4, Metatech 2, Nanotech 3, Stringtech 2
Core Values: Self-Preservation 4, Discovery 4, Family 3, Honesty 2
Professions: Locality 2, Explorer 3, Medic 2, Pilot 1
Themes: Action (Narrow Escapes), Empathy (Good Listener), Wonder (First Contact)"""


def rating_list(ratings: tuple[Rating, ...], room: int = text.ROOM) -> str:
    # No-break spaces keep a name and its score together on a phone.
    entries = [f"{esc(rating.name)}\xa0{rating.score}" for rating in ratings]
    shown = text.pages(entries, room, most_nodes=room)[0]
    return "\n".join(text.lines(", ".join(shown), text.more(len(entries) - len(shown))))


def rating_lines(title: str, ratings: tuple[Rating, ...], room: int = text.ROOM) -> str:
    return f"**{title}**\n{rating_list(ratings, room)}" if ratings else ""


def section(title: str, entries: Sequence[str], room: int = text.ROOM) -> list[str]:
    """A title, and a line for each entry that isn't empty."""
    return [f"**{title}**", *text.fit(text.lines(entries), room)] if any(entries) else []


def price(sheet: Sheet) -> str:
    """What a newcomer weighs: the character's Tech, against the Twists that they start a session with."""
    return f"Tech **{sheet.tech}**, with **{starting_twists(sheet)}** Twists"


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


def _derived(view: SheetView) -> list[str]:
    sheet = view.sheet
    scores = {
        "Tech": (sheet.tech, sheet.stated_tech),
        "Import": (sheet.import_, sheet.stated_import),
        "Reserve": (sheet.most_reserve, sheet.stated_reserve),
    }
    by_hand = [name for name, (_, stated) in scores.items() if stated is not None]
    if not (sheet.scored or by_hand):
        return [small("No scores until they first fight.")]
    shown = [f"{name} **{score}**" for name, (score, _) in scores.items() if view.player or name != "Import"]
    return [dots(*shown), small(f"{text.names(by_hand)} set by hand") if by_hand else ""]


def _notes(sheet: Sheet) -> list[str]:
    """Lines with a label, such as `Faction:`, are shown under it, and the others as a quote."""
    typed = sheet.notes.split("\n")
    # A spoiler can span lines, and only the quote keeps it covered.
    if any(line.count("||") % 2 for line in typed):
        return text.quote_lines(sheet.notes, 3_000)
    lines = []
    for label, run in groupby(map(note_of, typed), key=lambda note: note.label):
        texts = [note.text for note in run]
        if label:
            first, *rest = (esc(said, 3_000) for said in texts)
            lines += [f"**{esc(label)}:** {first}".strip(), *rest]
        else:
            lines += text.quote_lines("\n".join(texts), 3_000)
    return lines


def body(view: SheetView) -> list[str]:
    sheet = view.sheet
    return text.lines(
        (small(esc(origin)) for origin in (sheet.civilization, sheet.society, sheet.neuroform)),
        # An NPC's notes say who they are, which a GM looks for before their scores.
        [] if view.player else _notes(sheet),
        _derived(view),
        section("Themes", [esc(theme) for theme in sheet.themes]),
        rating_lines("Capabilities", sheet.capabilities),
        rating_lines("Core Values", sheet.core_values),
        rating_lines("Professions", sheet.professions),
        training(sheet),
        section("Benefits", benefits(sheet)),
        _notes(sheet) if view.player else [],
    )


def effect_lines(effects: Sequence[EffectView]) -> list[str]:
    lines = [display.effect(view.note, 150, whose=False, secret=view.effect.secret) for view in effects]
    return section("Open Effects", lines, 1_200)


def sheet_card(view: SheetView, icon: str, role: str, buttons: list[Button]) -> Card:
    """A private card with a player character's sheet, or an NPC's. Its Effects come last, and always have room."""
    effects = effect_lines(view.effects)
    lines = text.fit([f"### {icon} {esc(view.sheet.name)}", small(role), *body(view)], text.ROOM - text.size(effects))
    return Card([*lines, *effects], Tone.STORY, [buttons], private=True, picture=view.sheet.portrait)


def show(view: SheetView, *, share: bool = False) -> Card:
    buttons = [
        Button("Change one thing", CustomId(CharacterAction.BUILD, view.id)),
        Button("Edit", CustomId(CharacterAction.EDIT, view.id)),
    ]
    card = sheet_card(view, "🪪", f"Played by {esc(view.player)}", buttons)
    return replace(card, private=False, shows=Subject(Shown.SHEET, view.id)) if share else card


draw.register(SheetView, partial(show, share=True))


def remark_lines(remarks: Sequence[str]) -> list[str]:
    return text.fit([small(f"ℹ️ {esc(remark, 300)}") for remark in remarks], 1_500)


def saved(result: SheetSaved) -> list[Card]:
    """An edit's receipt says what changed. A new character's has their Themes, and a button for the rest."""
    remarks = remark_lines(result.remarks)
    if isinstance(result.receipt.event, SheetEdited):
        return [receipts.card(result.receipt, *remarks), *conflict_cards.outdated(result.outdated)]
    sheet = result.view.sheet
    themes = text.fit([esc(theme, 100) for theme in sheet.themes], first=4)
    return [replace(receipts.card(result.receipt, *themes, *remarks), picture=sheet.portrait)]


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
    """The form that edits a sheet. When it reopens after a refusal, `seen` is the version that it began from."""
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
