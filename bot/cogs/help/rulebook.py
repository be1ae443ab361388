"""The cards of `/rules`, and its search. The text is in rules.md, from which the manual's rules page is made too."""

import re
from functools import cache
from importlib.resources import files

from bot.cogs.help import HelpAction
from bot.ui import Button, Card, Controls, CustomId, Menu, Option, small
from bot.ui.cards import MOST_OPTIONS
from engine.rules.names import Choice, matches, name_key, nearest
from engine.rules.refusals import NotFound

_CREDIT = small(
    "*Sufficiently Advanced* is by Colin Fredericks. These are its rules in our words; Twistkeeper is unaffiliated."
)
# Autocomplete ends in this when it cannot list every topic.
_ALL_TOPICS = "All topics"


@cache
def _texts() -> dict[str, str]:
    """Each topic's text by its title, in alphabetical order."""
    source = files("bot.cogs.help").joinpath("rules.md").read_text("utf-8")
    _, *parts = re.split(r"^## (.+)\n", source, flags=re.MULTILINE)
    return {title: body.strip() for title, body in sorted(zip(parts[::2], parts[1::2], strict=True))}


def titles_about(typed: str) -> list[str]:
    """The topics whose title begins with these words, then those that define them in bold, then any that have them."""
    key, texts = name_key(typed), _texts()
    in_bold = re.compile(rf"\*\*{re.escape(key)}:?\*\*", re.IGNORECASE)
    choices = [Choice(thing=title, name=title, label=title, value=title) for title in texts]
    beginning = [choice.thing for choice in matches(typed, choices)]
    defining = [title for title, body in texts.items() if in_bold.search(body)]
    titled = [title for title in texts if key in name_key(title)]
    mentioning = [title for title, body in texts.items() if key in name_key(body)]
    return list(dict.fromkeys([*beginning, *defining, *titled, *mentioning]))


def suggestions(typed: str) -> list[str]:
    titles = titles_about(typed)
    if len(titles) <= MOST_OPTIONS:
        return titles
    shown = titles[: MOST_OPTIONS - 1]
    return [*shown, f"{_ALL_TOPICS} ({len(titles) - len(shown)} more)"]


def look_up(typed: str | None) -> Card:
    if not typed or typed.startswith(_ALL_TOPICS):
        return Card(["### 📘 The rules", _CREDIT], controls=[_menu("Choose a topic", list(_texts()))], private=True)
    titles = titles_about(typed)
    if not titles:
        if near := nearest(typed, _texts()):
            raise NotFound("No rule has the words “{}”. Did you mean {}?", typed, " or ".join(near))
        raise NotFound("No rule has the words “{}”. `/rules` with no topic lists them all.", typed)
    title, *others = titles
    controls: Controls = [_menu("See also", others), [Button(_ALL_TOPICS, CustomId(HelpAction.RULES, detail="all"))]]
    return Card([f"### 📘 {title}", _texts()[title], _CREDIT], controls=controls, private=True)


def _menu(placeholder: str, titles: list[str]) -> Menu:
    return Menu(placeholder, CustomId(HelpAction.RULES), [Option(value=title, label=title) for title in titles])
