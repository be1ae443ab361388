"""The gallery of ready-made characters, and the form that claims one."""

from bot.cogs.characters import CharacterAction, cards
from bot.cogs.shared import receipts
from bot.runtime.routing import on_click, on_submit
from bot.ui import Button, Card, Controls, CustomId, Form, Menu, Option, TextField, Tone, esc, here, small, text
from bot.ui.cards import Item
from bot.ui.paging import paginate
from engine.play.characters import ready_made
from engine.play.characters.ready_made import ReadyMade, Unclaimed
from engine.play.shared.roster import SheetView
from engine.rules.review import NAME_LENGTH

_ON_A_PAGE = 8
_TITLES = {"the", "captain", "commander", "doctor", "dr", "inspector", "lady", "lord", "marshal", "professor", "sir"}


def _called(name: str) -> str:
    """One word, since a wider button would squeeze the text beside it."""
    words = name.split()
    return next((word for word in words if word.casefold().rstrip(".") not in _TITLES), words[0])


def _item(found: ReadyMade) -> Item:
    sheet = found.sheet
    pitch = sheet.notes.partition("\n")[0] or ", ".join(theme.name for theme in sheet.themes)
    lines = text.lines(f"**{esc(sheet.name)}**", esc(pitch, 150), small(cards.price(sheet)))
    button = Button(f"See {text.cut(_called(sheet.name), 20)}", CustomId(CharacterAction.CLAIM, found.key))
    return Item("\n".join(lines), button)


def gallery(unclaimed: Unclaimed, number: int = 0) -> Card:
    page = paginate(unclaimed.characters, CustomId(CharacterAction.PICK), number, _item, most=_ON_A_PAGE)
    lines = text.lines(
        "### 🪪 Ready-made characters",
        [small("Tech wins conflicts."), small("Twists bend the story.")]
        if page.items
        else "They have all been claimed.",
        page.lines,
    )
    prepared = [Option(found.key, found.sheet.name) for found in page.items if found.prepared and unclaimed.for_gm]
    controls: Controls = [
        Menu("Withdraw one", CustomId(CharacterAction.WITHDRAW), prepared),
        [*page.buttons, Button("Build my own", CustomId(CharacterAction.BUILD, detail="here"))],
    ]
    return Card(lines, Tone.STORY, controls, private=True, again=CustomId(CharacterAction.PICK, detail=str(number)))


def _claim_form(found: ReadyMade) -> Form:
    sheet = "\n".join(text.fit(cards.body(SheetView(found.key, found.sheet, "", "anyone")), 3_000))
    name = TextField(
        "name", "Name", NAME_LENGTH, found.sheet.name, "Keep it or change it. Submit to claim this character."
    )
    return Form(f"Claim {found.sheet.name}?", CustomId(CharacterAction.CLAIM, found.key), [name, sheet])


on_click(
    CharacterAction.PICK,
    lambda click: (
        ready_made.unclaimed(),
        lambda found: here(gallery(found, click.page)) if click.detail else gallery(found),
    ),
)
on_click(CharacterAction.CLAIM, lambda click: (ready_made.look(click.ref), _claim_form))
on_submit(CharacterAction.CLAIM, lambda click, form: (ready_made.claim(click.ref, form["name"]), cards.saved))
on_click(CharacterAction.WITHDRAW, lambda click: (ready_made.withdraw(click.who), receipts.card))
