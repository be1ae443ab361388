"""A message or a form, as a test reads it."""

import re

from tests.loopback import walk

TEXT, CONTAINER = 10, 17


def plain(markdown):
    """As a reader sees it: without our bold and small print, and with users' text unescaped."""
    markdown = re.sub(r"<(/[a-z -]+):\d+>", r"`\1`", markdown)
    markdown = re.sub(r"\[([^]]+)\]\(https://discord.com/channels/[\d/]+\)", r"\1", markdown)
    # These invisible marks isolate right-to-left names.
    markdown = re.sub("[\u2068\u2069]", "", markdown)
    return re.sub(r"\\(.)|\*\*|^-# |^### ", lambda found: found[1] or "", markdown, flags=re.MULTILINE).replace(
        "\xa0", " "
    )


class Seen:
    """A message as it is now, or a form."""

    def __init__(self, result, message=None):
        self.result = result
        self.messages = [message] if message else [one for one in (result.response, *result.followups) if one]

    @property
    def message(self):
        return self.messages[0]

    @property
    def raw(self):
        cards = [part for message in self.messages for part in message.components if part["type"] == CONTAINER]
        return "\n".join(part["content"] for part in walk(cards) if part["type"] == TEXT) or self.message.content

    @property
    def pinged(self):
        """The mentions in a notice. A card has none."""
        return " ".join(re.findall(r"<@\d+>", self.message.content or ""))

    @property
    def links(self):
        """The ids of the messages that it links to."""
        return [int(found) for found in re.findall(r"discord.com/channels/\d+/\d+/(\d+)", self.raw)]

    @property
    def text(self):
        return plain(self.raw)

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def refused(self):
        return bool(self.messages) and self.private and self.text.startswith("🚫")

    @property
    def twists(self):
        return int(re.findall(r"(\d+)/10", self.text)[-1])

    @property
    def controls(self):
        return [one for one in walk(self.message.components) if "custom_id" in one and one.get("label") != "↻"]

    @property
    def labels(self):
        return [one.get("label") or one["placeholder"] for one in self.controls]

    @property
    def fields(self):
        return {one["custom_id"]: one for one in walk(self.result.modal["components"]) if "custom_id" in one}

    @property
    def form_text(self):
        return plain("\n".join(one["content"] for one in walk(self.result.modal["components"]) if one["type"] == 10))

    def button(self, label):
        return next(control for control in self.controls if control.get("label") == label)

    def followup(self, number=0):
        return Seen(self.result, self.result.followups[number])

    async def file(self):
        attachment = self.message.attachments[0]
        return attachment.filename, await attachment.read()

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return self.text if self.messages else f"<form {self.result.modal}>"
