"""One message or form of a bot test, drawn at a phone's width by the demo's own code and styles.

The demo's page takes seconds to start. This one is loaded once, with no server behind it, and is handed what to draw.
"""

from base64 import b64encode
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlparse

import simcord

from bot.demo import skin
from tests.demo.browser import PHONE_WIDTH

_STATIC = Path(str(files("simcord.preview"))) / "static"
_ORIGIN = "http://phone.invalid"


async def _serve(route):
    path = urlparse(route.request.url).path
    if path == "/app.js":
        await route.fulfill(path=Path(__file__).with_name("phone.js"))
    elif path == "/preview.css":
        await route.fulfill(
            body=(_STATIC / "preview.css").read_text("utf-8") + skin.stylesheet(), content_type="text/css"
        )
    else:
        await route.fulfill(path=_STATIC / (path.lstrip("/") or "index.html"))


async def _as_the_demo_has_it(seen):
    """simcord's description of a message or form, for someone who may see it."""
    interaction = seen.result._interaction if seen.result else None
    target = seen.message if seen.messages else seen.result
    env, backend = target._env, target._env.backend
    channel = backend.get_channel(seen.message.channel_id if seen.messages else interaction.channel_id)
    guild = simcord.GuildHandle(env, backend.get_guild(channel.guild_id))
    members = (user_id for user_id in reversed(guild._guild.members) if not backend.get_user(user_id).bot)
    user = backend.get_user(interaction.user_id if interaction else next(members))
    viewer = simcord.MemberActor(env, guild, simcord.UserHandle(env, user))
    async with env.preview(simcord.ChannelHandle(env, guild, channel), viewers=[viewer]) as preview:
        await preview.show(target)
        return await preview.snapshot()


class Phone:
    """Each method takes a `Seen`: a message as it is now, or a form."""

    def __init__(self, page):
        self.page = page

    @classmethod
    async def open(cls, browser):
        skin.read_markdown_as_discord_does()
        page = await browser.new_page(viewport={"width": PHONE_WIDTH, "height": 844}, device_scale_factor=1.5)
        await page.route(f"{_ORIGIN}/**", _serve)
        await page.goto(_ORIGIN)
        return cls(page)

    async def show(self, seen):
        """Draws it, and returns its element."""
        attachments = seen.message.attachments if seen.messages else ()
        images = {
            one.filename: b64encode(await one.read()).decode() for one in attachments if one.filename.endswith(".png")
        }
        await self.page.evaluate("given => show(...given)", [await _as_the_demo_has_it(seen), images])
        return self.page.locator(".channel-message" if seen.messages else ".modal-dialog")

    async def lines(self, seen):
        """Its rows of text as they wrap, each read from left to right. A covered spoiler's letters are `█`.

        Empty lines are rows, as are a form's labels, hints and visible options. Buttons, menus and pictures aren't.
        """
        return await (await self.show(seen)).evaluate("element => rowsOf(element)")

    async def rows(self, seen):
        return len(await self.lines(seen))

    async def button_rows(self, seen):
        """How many rows its buttons wrap into."""
        buttons = (await self.show(seen)).locator(".component-container button:not(.preview-select *)")
        return len(set(await buttons.evaluate_all("all => all.map(button => button.getBoundingClientRect().top)")))

    async def picture(self, seen, path):
        await (await self.show(seen)).screenshot(path=path)
