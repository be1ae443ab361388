"""The demo's page in real Chromium, used as a person would use it."""

import re
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import Browser, Locator, Page, async_playwright

PHONE_WIDTH = 390
_IDLE = """() => {
    const now = window.simcordPreview;
    return now?.ready && !now.pendingQuery && now.commandPicker.autocomplete.state !== "loading";
}"""
_QUIET = [
    *("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"),
    # Chromium looks up its maker's hosts all the same.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


class Tab:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.messages = page.locator("#channel-message-list [data-message-id]:visible")
        self.form = page.locator(".modal-dialog")

    async def ready(self) -> None:
        await self.page.wait_for_function(_IDLE)

    async def become(self, name: str) -> None:
        await self.page.get_by_label("Viewing as", exact=True).select_option(label=name)
        await self.ready()

    async def go_to(self, channel: str) -> None:
        await self.page.get_by_label("In", exact=True).select_option(label=f"#{channel}")
        await self.page.locator("#channel-name", has_text=channel).wait_for(state="attached")
        await self.ready()

    async def begin(self, command: str) -> None:
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        await self.page.locator(".command-entry").get_by_text(f"/{command}", exact=True).click()
        await self.ready()

    async def type(self, option: str, text: str | Path) -> None:
        field = self.page.locator(f'input[data-option="{option}"]')
        if not await field.count():
            if not await self._suggestion(option).is_visible():
                await self.page.locator(".command-ghost").click()
            await self._suggestion(option).click()
            await self.ready()
        await (field.set_input_files(text) if isinstance(text, Path) else field.fill(text))
        await self.ready()

    def _suggestion(self, label: str) -> Locator:
        return self.page.locator(".command-suggestion-label").get_by_text(label, exact=True)

    async def pick(self, label: str) -> None:
        await self.page.locator(".command-suggestion", has_text=label).first.click()
        await self.ready()

    async def send(self) -> None:
        await self.ready()
        await self.page.locator(".command-chip").press("Enter")
        await self.page.locator(".command-chip").wait_for(state="hidden")
        await self.ready()

    async def run(self, command: str, /, **options: str | Path) -> None:
        """A value that begins with > is picked from the list that the option shows."""
        await self.begin(command)
        for name, value in options.items():
            picked = isinstance(value, str) and value.startswith(">")
            await self.type(name.replace("_", "-"), str(value)[1:] if picked else value)
            if picked:
                await self.pick(str(value)[1:])
        await self.send()

    def card(self, text: str = "") -> Locator:
        """The latest card with this text. A notice is a plain message, and no card."""
        return self.messages.filter(has_text=text, has=self.page.locator(".component-container")).last

    async def press(self, label: str, on: str = "") -> None:
        await self.messages.filter(has_text=on).get_by_role("button", name=label, exact=True).last.click()
        await self.ready()

    async def choose(self, menu: str, label: str) -> None:
        await self._select(self.messages.locator(".preview-select", has_text=menu).last, [label])
        await self.ready()

    async def _select(self, menu: Locator, labels: list[str]) -> None:
        await menu.get_by_role("combobox").click()
        for label in labels:
            await self.page.get_by_role("option").filter(has_text=label, visible=True).first.click()
        if await (apply := self.page.get_by_role("button", name=re.compile("^Apply"))).count():
            await apply.click()

    async def fill(self, **answers: str | list[str]) -> None:
        for key, answer in answers.items():
            field = self.form.locator(f'.modal-field[data-custom-id="{key}"]')
            labels = [answer] if isinstance(answer, str) else answer
            if await field.locator(".preview-select").count():
                await self._select(field, labels)
            elif await field.locator("[type=radio], [type=checkbox]").count():
                for label in labels:
                    await field.get_by_label(label).first.check()
            else:
                await field.locator("input, textarea").fill(str(answer))

    async def submit(self, **answers: str | list[str]) -> None:
        await self.fill(**answers)
        await self.form.get_by_role("button", name="Submit").click()
        await self.form.wait_for(state="hidden")
        await self.ready()


@asynccontextmanager
async def open_browser() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
        yield browser
        await browser.close()


@asynccontextmanager
async def open_tab(browser: Browser, url: str, height: int = 844, scale: float = 1) -> AsyncIterator[Tab]:
    viewport = {"width": PHONE_WIDTH, "height": height}
    async with await browser.new_page(viewport=viewport, device_scale_factor=scale) as page:
        await page.goto(url)
        tab = Tab(page)
        await tab.ready()
        yield tab
