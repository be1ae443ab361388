"""Looking over the ready-made characters, and claiming one."""

from bot.cogs.characters import CharacterAction, cards
from bot.cogs.shared import receipts
from bot.runtime.routing import on_click, on_submit
from bot.ui import Button, Card, CustomId, Form, Menu, Option, TextField, Tone, dots, esc, here, small, text
from bot.ui.cards import Item, page_of
from engine.play.characters import ready_made
from engine.play.characters.ready_made import ReadyMade, Unclaimed
from engine.play.shared.roster import SheetView
from engine.rules import starting_twists
from engine.rules.review import NAME_LENGTH

_ON_A_PAGE = 8


def _item(found: ReadyMade) -> Item:
    sheet = found.sheet
    scores = small(f"Tech {sheet.tech}", f"{starting_twists(sheet)} Twists", "From the GM" * found.prepared)
    pitch = esc(sheet.notes.partition("\n")[0] or dots(*map(str, sheet.themes)), 150)
    button = Button(f"See {text.cut(sheet.name.split()[0], 20)}", CustomId(CharacterAction.CLAIM, found.key))
    return Item("\n".join(text.lines(f"**{esc(sheet.name)}**", pitch, scores)), button)


def gallery(unclaimed: Unclaimed, page: int = 0) -> Card:
    shown, _, turning = page_of(unclaimed.characters, _ON_A_PAGE, CustomId(CharacterAction.PICK), page)
    lines = text.lines(
        "### 🪪 Ready-made characters",
        "Open one to see its sheet, and to claim it under any name." if shown else "They have all been claimed.",
        small("High Tech wins conflicts. Low Tech gets more Twists, which bend the story.") if shown else "",
        map(_item, shown),
        small("To add your own: `/character build`, or `ready-made` on `/character create`.")
        if unclaimed.for_gm
        else "",
    )
    prepared = [Option(found.key, found.sheet.name) for found in shown if found.prepared and unclaimed.for_gm]
    buttons = [*turning, Button("Build my own", CustomId(CharacterAction.BUILD, detail="here"))]
    withdraw = [Menu("Withdraw one", CustomId(CharacterAction.WITHDRAW), prepared)] if prepared else []
    return Card(
        lines, Tone.STORY, [*withdraw, buttons], private=True, again=CustomId(CharacterAction.PICK, detail=str(page))
    )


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
