"""A Discord message's text as its readers saw it, wherever in the message that text is kept."""

import re
from collections.abc import Iterable, Iterator

import discord

# Each is Markdown around some text, which is its first group. Spoilers stay, since a note covers them too.
_FORMATTING = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r"^(?:>>> |> |-# |#{1,3} )+(.*)",
        r"\[([^\[\]\n]+)\]\(<?https://(?:\w+\.)?discord\.com/channels/[^)\s]+\)",
        r"<(/[\w -]+):\d+>",
        r"\*\*(.+?)\*\*",
        r"__(.+?)__",
        r"~~(.+?)~~",
        r"\*(?=\S)(.+?)(?<=\S)\*",
        r"\b_(.+?)_\b",
    )
]
# Markdown doesn't format an escaped character, code, or a bare link.
_LITERAL = re.compile(r"\\([^\w\s]|_)|```(?:\w+\n)?(.+?)```|`(.+?)`|(?<!\]\()(https?://[^\s|*]+)", re.DOTALL)
_LINK = re.compile(r"\[([^\[\]\n]+)\]\((https?://[^)\s]+)\)")
# A character that no message can hold stands for each literal part while the formatting is removed.
_PLACEHOLDER = "\0"
_DIRECTION_MARKS = re.compile("[\u2068\u2069]")


def text_of(message: discord.Message) -> str:
    """A note is one line, so slashes mark where the message's lines ended."""
    parts = [message.clean_content, *_in_embeds(message.embeds), *_in_components(message.components)]
    for forwarded in message.message_snapshots:
        parts += [forwarded.content, *_in_embeds(forwarded.embeds), *_in_components(forwarded.components)]
    lines = (line.strip() for part in parts for line in _unformatted(part).splitlines())
    return " / ".join(filter(None, lines))


def _in_embeds(embeds: Iterable[discord.Embed]) -> Iterator[str]:
    for embed in embeds:
        # Any other kind is Discord's preview of a link, which nobody here wrote.
        if embed.type == "rich":
            fields = [f"{field.name}: {field.value}" for field in embed.fields]
            yield from filter(None, [embed.author.name, embed.title, embed.description, *fields, embed.footer.text])


def _in_components(components: Iterable[discord.Component]) -> Iterator[str]:
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        elif isinstance(component, discord.Container | discord.SectionComponent):
            yield from _in_components(component.children)


def _unformatted(markdown: str) -> str:
    literals = iter(["".join(groups) for groups in _LITERAL.findall(markdown)])
    plain = _LITERAL.sub(_PLACEHOLDER, markdown)
    for pattern in _FORMATTING:
        plain = pattern.sub(r"\1", plain)
    plain = _DIRECTION_MARKS.sub("", _LINK.sub(r"\1 (\2)", plain))
    return re.sub(_PLACEHOLDER, lambda _: next(literals, ""), plain)
