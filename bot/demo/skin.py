"""Makes the page of simcord, the simulated Discord, draw and behave more as Discord does.

simcord has no hooks for this. Its version is pinned, and the browser test notices if any of it stops working.
"""

import json
import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

import simcord
from aiohttp import web
from simcord.preview import _component_projection, _markdown, _messages, _snapshot

from engine.formats import markup

_LAST_OF_BLOCK = re.compile(r"^(([>-]) .*\n)(?!\2 |\n)", re.MULTILINE)
_LINK_TEXT = re.compile(r"(?<!\\)\[(?:\\.|[^\[\]\\\n])+\](?=\(https://)")
# Where simcord looks each kind of mention up, and what Discord shows for one that it can't find.
_MENTIONS = {"@": ("users", "@unknown-user"), "@&": ("roles", "@unknown-role"), "#": ("channels", "#unknown")}


def _as_discord_reads(
    value: Any, profile: str = "message", *, context: Mapping[str, Any] | None = None
) -> list[dict[str, Any]]:
    """simcord parses CommonMark, so the text is first rewritten to mean there what it means in Discord."""
    if profile not in ("message", "text_display") or not value or value.startswith("```"):
        return _markdown.markdown_tokens(value, profile, context=context)
    value = markup.CODE.sub(lambda code: _if_known(code, context or {}), value)
    # Discord ends a quote or a list with its line, and shows the backslashes in a masked link's text.
    value = _LAST_OF_BLOCK.sub(r"\1\n", value)
    value = _LINK_TEXT.sub(lambda link: re.sub(r"\\.", r"\\\\\g<0>", link[0]), value)
    return _markdown.markdown_tokens(value, "message", context=context)


def _if_known(code: re.Match[str], context: Mapping[str, Any]) -> str:
    """A code, or words in its place if simcord can't look it up. It has no picture of another server's emoji."""
    if code["seconds"]:
        return code[0]
    kind, words = ("emojis", f":{code['emoji']}:") if code["emoji"] else _MENTIONS[code["mention"].rstrip("!")]
    its_id = re.findall("[0-9]+", code[0])[-1]
    return code[0] if its_id in context.get(kind, {}) else words


def _with_pings(preview: simcord.Preview, page: Any, message: Any, **options: Any) -> dict[str, Any]:
    """simcord tells its page whom a message mentions, and not whom it pings."""
    pinged = [str(user_id) for user_id in message.ping_user_ids]
    return _messages._message_projection(preview, page, message, **options) | {"pinged": pinged}


def read_markdown_as_discord_does() -> None:
    for module in (_component_projection, _messages):
        vars(module)["markdown_tokens"] = _as_discord_reads


def stylesheet() -> str:
    return files("bot.demo").joinpath("skin.css").read_text("utf-8")


def dress(page: simcord.Preview, channels: Sequence[simcord.ChannelHandle]) -> None:
    """Adds our styles and script to the page, and lets each of its tabs choose one of `channels`."""
    serve, act = page._server._static, page._action
    by_id = {str(channel.id): channel for channel in channels}
    names = json.dumps([[channel_id, channel.name] for channel_id, channel in by_id.items()])
    script = files("bot.demo").joinpath("skin.js").read_text("utf-8")
    added = {"/preview.css": stylesheet(), "/app.js": f"const demoChannels = {names};\n{script}"}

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
    vars(_snapshot)["_message_projection"] = _with_pings
    read_markdown_as_discord_does()
