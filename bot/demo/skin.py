"""Brings simcord's page closer to Discord, where our cards would show the difference.

simcord has no hooks for this. Its version is pinned, and the browser test notices if any of it stops working.
"""

import json
import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

import simcord
from aiohttp import web
from simcord.preview import _component_projection, _markdown

_LAST_OF_BLOCK = re.compile(r"^(([>-]) .*\n)(?!\2 |\n)", re.MULTILINE)


def _as_discord_reads(value: Any, profile: str = "message", **context: Any) -> list[dict[str, Any]]:
    """Discord ends a quote or a list with its line."""
    if profile == "text_display" and not value.startswith("```"):
        value, profile = _LAST_OF_BLOCK.sub(r"\1\n", value), "message"
    return _markdown.markdown_tokens(value, profile, **context)


def dress(page: simcord.Preview, channels: Sequence[simcord.ChannelHandle]) -> None:
    serve, act, by_id = page._server._static, page._action, {str(channel.id): channel for channel in channels}
    css, script = (files("bot.demo").joinpath(name).read_text("utf-8") for name in ("skin.css", "skin.js"))
    names = json.dumps([[channel_id, channel.name] for channel_id, channel in by_id.items()])
    added = {"/preview.css": css, "/app.js": f"const demoChannels = {names};\n{script}"}

    async def dressed(request: web.Request) -> web.Response:
        response: web.Response = await serve(request)
        if request.path in added:
            response.text = f"{response.text}\n{added[request.path]}"
        return response

    async def acting(tab_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        if isinstance(body, Mapping):
            tab, body = page._get_page(tab_id), dict(body)
            # simcord isn't told when a form is dismissed, and lists no members while it thinks that one is open.
            if str(body.get("control_key")).startswith("command:"):
                tab.modal = tab.modal_handle = None
            # simcord shows one channel. Here each tab has its own, which it changes along with its viewer.
            page.channel = by_id.get(str(body.pop("channel_id", "")), by_id[str(tab.channel_id)])
            tab.channel_id = page.channel.id
        return await act(tab_id, body)

    vars(page)["_action"] = acting
    vars(page._server)["_static"] = dressed
    vars(_component_projection)["markdown_tokens"] = _as_discord_reads
