"""Remake docs/pictures: play the demo's third session as docs/players.md and docs/game-masters.md tell it.

    uv run python scripts/pictures.py

Needs Chromium on PATH.
"""

import asyncio
import sys
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.async_api import Locator

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from bot.demo import past  # noqa: E402
from bot.demo.stage import open_stage  # noqa: E402
from tests.demo.browser import PHONE_WIDTH, Tab, find_chromium, open_browser, open_tab  # noqa: E402

PICTURES = ROOT / "docs" / "pictures"
# Fixed, so that a picture changes only when its card does.
EVENING = datetime(2026, 3, 6, 19, 30, tzinfo=UTC)
_MARGIN = 7
# Few enough colours that the recap, the tallest picture, stays under 100 KB.
_COLOURS = 128
_IN_THE_RAID = """\
Brannoch (from Dock Wardens): A split lip
Ines Calloway (from Dock Wardens): A torn coat
Juniper Oke (from Dock Wardens): Singed hands
Dock Wardens (from Brannoch): Routed
Dock Wardens (from Ines Calloway): Facing an inquiry
Dock Wardens (from Juniper Oke): Locked out"""


async def save(tab: Tab, name: str, message: Locator) -> None:
    """Saves a picture of a message, down to the end of its card or, for a notice, of its text."""
    await tab.page.mouse.move(0, 0)
    await tab.page.evaluate("document.activeElement.blur()")
    # The recap grows when its chart has loaded.
    for picture in await message.locator(".component-container img").all():
        await picture.evaluate("picture => picture.decode()")
    await message.evaluate("message => { message.style.scrollMarginTop = '2em'; message.scrollIntoView() }")
    top = await message.bounding_box()
    end = await message.locator(".component-container, .message-content:visible").last.bounding_box()
    if not (top and end):
        raise LookupError(f"Nothing to show for {name}")
    start = top["y"] - _MARGIN
    height = end["y"] + end["height"] + _MARGIN - start
    shot = await tab.page.screenshot(clip={"x": 0, "y": start, "width": PHONE_WIDTH, "height": height})
    small = (
        Image.open(BytesIO(shot)).convert("RGB").quantize(_COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    )
    small.save(PICTURES / f"{name}.png", optimize=True)


async def prepare(tab: Tab) -> None:
    await save(tab, "notice", tab.messages.filter(has_text="is offered Bad Luck").last)
    await save(tab, "board", tab.card("free Effect ready"))
    await save(tab, "project", tab.card("A Project of Ines"))
    await tab.become("Gina")
    await tab.run("npc list")
    await save(tab, "cast", tab.card())


async def earn_and_spend(tab: Tab) -> None:
    await tab.become("Priya")
    await tab.press("Me", "Dead Air")
    await save(tab, "me", tab.card())
    await tab.press("Accept")
    await tab.press("Theme")
    await tab.submit(description="The night clerk owes me a favour", level="Minor", kind="An Advantage")
    await save(tab, "theme", tab.card())


async def duel(tab: Tab) -> None:
    await tab.run("conflict", against="Guard 3 2 3")
    await tab.press("Approach")
    await tab.submit(core_value="Truth", profession="Legal", capability="Metatech", goal="Talk my way onto the dock")
    await tab.become("Gina")
    await tab.press("More")
    await tab.press("Goal")
    await tab.submit(goal="Keep everyone out")
    await save(tab, "conflict", tab.card("Keep everyone out"))
    await tab.press("Resolve")
    effects = tab.form.locator('.modal-field[data-custom-id^="effect."] input')
    await effects.first.fill("Her name is on a list")
    await effects.last.fill("Out of a job")
    await tab.submit(narration="He waves her through.")


async def raid(tab: Tab) -> None:
    await tab.run("scene", title="Dock Nine")
    await tab.press("More", "free Effect")
    await tab.press("Prepared")
    await tab.press("Open")
    for person, core_value, profession, capability, goal in (
        ("Gina", "Duty", "Police", "Stringtech", "Impound the tug"),
        ("Priya", "Truth", "Legal", "Metatech", "Keep the tug"),
        ("Tom", "Loyalty", "Soldier", "Stringtech", ""),
        ("Mei", "Curiosity", "Engineer", "Nanotech", ""),
    ):
        await tab.become(person)
        await tab.press("Approach")
        await tab.submit(core_value=core_value, profession=profession, capability=capability, goal=goal)
    await tab.become("Gina")
    await tab.press("More", "The raid on Dock Nine")
    await tab.choose("Count an Effect", "Cracked ribs")
    # The page, unlike Discord, keeps a menu's last choice until it is drawn anew.
    await tab.become("Tom")
    await tab.become("Gina")
    await save(tab, "screen", tab.card("GM panel"))
    await tab.press("Resolve")
    await tab.submit(effects=_IN_THE_RAID, narration="The wardens scatter.")
    # The GM's private panel shows the result too, and the picture is of the table's card.
    await tab.become("Tom")
    await save(tab, "crowd", tab.card("The wardens scatter."))
    await tab.become("Gina")


async def peril_and_recap(tab: Tab) -> None:
    await tab.run("gm cutscene", character="Juniper", hazard="The airlock blows")
    await save(tab, "cutscene", tab.card())
    await tab.become("Mei")
    await tab.press("Save")
    await tab.submit(how="Narrow Escapes", description="Her spanner jams the door")
    await tab.become("Gina")
    await tab.run("session end")
    await save(tab, "recap", tab.card("A recap of"))


async def downtime(tab: Tab) -> None:
    await tab.press("Clear Minors")
    await tab.run("session downtime", time="Two weeks under tow")
    await save(tab, "downtime", tab.card())


async def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    async with open_stage(EVENING - past.LENGTH) as stage:
        await past.play(stage, EVENING)
        async with stage.page() as page, open_browser() as browser, open_tab(browser, page.url, 2_200, 1.5) as tab:
            for part in (prepare, earn_and_spend, duel, raid, peril_and_recap, downtime):
                await part(tab)


if __name__ == "__main__":
    if find_chromium() is None:
        sys.exit("Chromium is not on PATH.")
    asyncio.run(main())
