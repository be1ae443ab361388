"""Brings simcord's page closer to Discord, where our cards would show the difference.

simcord has no hooks for this. Its version is pinned, and the browser test notices if any of it stops working.
"""

import re
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import simcord
from aiohttp import web
from simcord.preview import _component_projection, _markdown

_ADDED = {"/preview.css": "skin.css", "/app.js": "skin.js"}
_LAST_OF_BLOCK = re.compile(r"^(([>-]) .*\n)(?!\2 |\n)", re.MULTILINE)


def _as_discord_reads(value: Any, profile: str = "message", **context: Any) -> list[dict[str, Any]]:
    """Discord shows small print in an embed too, and ends a quote or a list with its line."""
    if profile in ("embed_description", "text_display") and not value.startswith("```"):
        value, profile = _LAST_OF_BLOCK.sub(r"\1\n", value), "message"
    return _markdown.markdown_tokens(value, profile, **context)


def dress(page: simcord.Preview) -> None:
    serve, act = page._server._static, page._action

    async def dressed(request: web.Request) -> web.Response:
        response: web.Response = await serve(request)
        if name := _ADDED.get(request.path):
            response.text = f"{response.text}\n{files('bot.demo').joinpath(name).read_text('utf-8')}"
        return response

    async def acting(tab_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        # simcord isn't told when a form is dismissed, and lists no members for a command while it thinks one is open.
        if isinstance(body, Mapping) and str(body.get("control_key")).startswith("command:"):
            tab = page._get_page(tab_id)
            tab.modal = tab.modal_handle = None
        return await act(tab_id, body)

    vars(page)["_action"] = acting
    vars(page._server)["_static"] = dressed
    vars(_component_projection)["markdown_tokens"] = _as_discord_reads
