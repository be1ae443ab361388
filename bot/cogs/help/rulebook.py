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
_STEPS_OF_A_CONFLICT = ("approach", "goal", "clashing goals", "stakes", "ready", "resolve", "outcome", "next round")
# The words of our buttons and cards, where the text alone would lead to another topic or to none.
_ON_CARDS = {
    "Advantage instead": ("declare", "declaration", "waived"),
    "Bad Luck": ("accept", "decline"),
    "Capabilities": ("capability",),
    "Characters": ("core value", "profession"),
    "Civilization and Society": ("bound", "bound twists"),
    "Conflicts": (*_STEPS_OF_A_CONFLICT, "narrow defeat", "decisive defeat", "crushing defeat", "crushing victory"),
    "Cutscenes": ("save", "fate", "accept fate", "peril", "in peril", "instant death cutscene"),
    "Downtime": ("time passes", "let it pass"),
    "Effects": ("complication", "advantage", "trivial", "minor", "moderate", "major", "critical"),
    "Equipment": ("gear", "offence", "defence"),
    "Escalation": ("escalate", "escalates", "escalated", "escalating"),
    "Healing": ("step down", "step it down", "clear", "clear effects", "clear minors", "step up"),
    "Making a character": ("ready-made",),
    "Modifiers": ("effects that count", "count an effect"),
    "Overruling": ("overrule", "overruled"),
    "Plot Immunity": ("immune", "hazard"),
    "Plots": ("plot", "plot bonus", "put twists in", "price it", "what it bought"),
    "Projects": ("name the time",),
    "Reading people": ("forecast",),
    "Taking a Complication": ("fill in", "take-complication"),
    "Teamwork and several opponents": ("fight as one", "each for themselves", "take the lead", "headcount", "helper"),
    "The Frying Pan Rule": ("willing", "taken willingly", "soften", "softens"),
    "Twists": ("cap", "the cap", "lost to the cap"),
}
_HOW_TO_PLAY = "`/help` shows how to play."


@cache
def _texts() -> dict[str, str]:
    """Each topic's text by its title, in alphabetical order."""
    source = files("bot.cogs.help").joinpath("rules.md").read_text("utf-8")
    _, *parts = re.split(r"^## (.+)\n", source, flags=re.MULTILINE)
    return {title: body.strip() for title, body in sorted(zip(parts[::2], parts[1::2], strict=True))}


def titles_about(typed: str) -> list[str]:
    """The topics for these words, the likeliest first."""
    key, texts = name_key(typed), _texts()
    in_bold = re.compile(rf"\*\*{re.escape(key)}:?\*\*", re.IGNORECASE)
    choices = [Choice(thing=title, name=title, label=title, value=title) for title in texts]
    beginning = [choice.thing for choice in matches(typed, choices)]
    defining = [title for title, body in texts.items() if in_bold.search(body)]
    titled = [title for title in texts if key in name_key(title)]
    mentioning = [title for title, body in texts.items() if key in name_key(body)]
    on_a_card = [title for title, words in _ON_CARDS.items() if key in words]
    half_typed = [title for title, words in _ON_CARDS.items() if any(word.startswith(key) for word in words)]
    return list(dict.fromkeys([*on_a_card, *beginning, *defining, *titled, *mentioning, *half_typed]))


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
            raise NotFound(f"No rule has the words “{{}}”. Did you mean {{}}? {_HOW_TO_PLAY}", typed, " or ".join(near))
        raise NotFound(
            f"No rule has the words “{{}}”. `/rules` with no topic lists them all, and {_HOW_TO_PLAY}", typed
        )
    title, *others = titles
    controls: Controls = [_menu("See also", others), [Button(_ALL_TOPICS, CustomId(HelpAction.RULES, detail="all"))]]
    return Card([f"### 📘 {title}", _texts()[title], _CREDIT], controls=controls, private=True)


def _menu(placeholder: str, titles: list[str]) -> Menu:
    return Menu(placeholder, CustomId(HelpAction.RULES), [Option(value=title, label=title) for title in titles])
