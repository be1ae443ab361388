"""`/help` and `/rules`."""

import re
from dataclasses import replace
from functools import cache
from importlib.resources import files

from bot.cogs.characters import ways_in
from bot.cogs.characters.cards import EXAMPLE
from bot.ui import Card, note, small
from engine.play.help.standing import Standing
from engine.rules.names import Choice, matches, name_key, pick

CREDIT = (
    "*Sufficiently Advanced* is by Colin Fredericks. These are its rules in our words; Twistkeeper is unaffiliated."
)
_QUICK = "`/conflict against:Guard 3 2 4 core-value:4 profession:3 capability:3` works out any conflict at once."
_WAYS_IN = [
    "`/character pick` has characters that are ready to play.",
    "`/character build` makes your own, step by step. You don't need the book.",
    "`/character create` takes a sheet that you paste, and `/character import` a file.",
]
_NEXT = {
    Standing.NO_SERVER: [_QUICK, "To keep Twists too, add Twistkeeper to a server and use `/game create`."],
    Standing.NO_GAME: ["There is no game here yet. `/game create` starts one, with you as its GM.", _QUICK],
    Standing.NO_CHARACTER: [
        "There is a game here, and you have no character in it.",
        *_WAYS_IN,
    ],
    Standing.NO_SESSION: [
        "You're ready. Twists are dealt when the GM runs `/session start`.",
        "Meanwhile: `/character edit`, `/session recap`, `/status`.",
    ],
    Standing.GM_BETWEEN_SESSIONS: [
        "You are the GM. Once the players have characters, `/session start` deals their Twists.",
        *_WAYS_IN,
        "`/npc create` and `/npc import` prepare a cast, though a conflict needs only three numbers.",
    ],
}
TOPICS = {
    "twists": [
        "`/status` posts the board, whose buttons do all of this. `/twists` is your own page.",
        "`/theme` spends Twists on an Effect. One Trivial Effect a scene is free.",
        "`/take-complication` earns Twists for trouble of your own.",
        "`/plot-immunity` keeps one hazard off you for the session.",
        "`/plot start` proposes a Plot, `/plot add` pays into one, and `/reserve` spends Reserve.",
        "`/note` keeps a clue, and `/log` finds it again.",
        "`/undo` takes back a slip, and `/log` shows where it all went.",
    ],
    "conflicts": [
        "`/conflict` opens a card against a character, an NPC or just scores: `Guard 3 2 4`.",
        "1. Everyone picks an **Approach**. Others can **Join**.",
        "2. The card shows the stakes. Perhaps **Escalate** or **Declare** an Advantage. **More** has the rest.",
        "3. The GM presses **Resolve**. Between player characters, they all do.",
        "Add `preview` to try numbers in private. `/read` sizes someone up.",
    ],
    "gm": [
        "`/session start`, `/scene` and `/session end` keep time. `/scene who:` splits the party.",
        "On the board, **Me** has what waits for you, and **More** the rest without a command.",
        "`/gm twists`, `/gm reserve` and `/gm effect` give and take. `/effects` clears.",
        "`/gm bad-luck` and `/gm cutscene` put players on the spot. `/plot start` opens a Plot.",
        "`/npc` keeps your cast, whose scores stay secret.",
        "On a conflict's card, **More** opens the modifiers.",
        "The `character` option acts for an absent player. `/undo` takes back the last action.",
        "`/note` with `private` is your notepad.",
        "`/game export` gives you the whole campaign.",
    ],
    "sheets": [
        *_WAYS_IN,
        "`/character give` hands a character to another player.",
        "A sheet is plain text. Bullets, abbreviations and a paste from a forum are all fine.",
        f"```\n{EXAMPLE}\n```",
        "It can also have lines for `Expertise`, `Competitive Advantage`, `Bonus Twists`, `Bonus Reserve`, "
        "`Infrastructure`, `Civilization`, `Society`, "
        "`Neuroform`, `Portrait` and `Notes`, and for an NPC `Hidden: yes` and `Extras: yes`.",
        "A `Tech`, `Import` or `Reserve` line overrides the formula.",
    ],
}


def guide(standing: Standing, topic: str | None, missing_access: str | None = None) -> Card:
    playing = [*TOPICS["twists"][:4], "`/conflict` settles a struggle."]
    lines = TOPICS[topic] if topic else _NEXT.get(standing) or (TOPICS["gm"] if standing is Standing.GM else playing)
    more = small(f"More: `/help` with {', '.join(TOPICS)}", "`/rules` for the game itself", "`/privacy`")
    bullets = [f"- {line}" if line.startswith("`/") or lines is TOPICS["gm"] else line for line in lines]
    card = note("### 🌌 Twistkeeper", *bullets, more, missing_access or "")
    return replace(card, controls=[ways_in()]) if standing is Standing.NO_CHARACTER and not topic else card


@cache
def rulebook() -> dict[str, str]:
    """The text by topic. The manual's rules page is made from the same file."""
    parts = re.split(r"^## (.+)\n", files("bot.cogs.help").joinpath("rules.md").read_text("utf-8"), flags=re.MULTILINE)
    return {title: body.strip() for title, body in zip(parts[1::2], parts[2::2], strict=True)}


def topics() -> list[Choice[str]]:
    return [Choice(title, title, title, title) for title in rulebook()]


def _defining(typed: str) -> list[Choice[str]]:
    """The topics that have these very words in bold."""
    term = re.compile(rf"\*\*{re.escape(name_key(typed))}:?\*\*", re.IGNORECASE)
    return [topic for topic in topics() if term.search(rulebook()[topic.name])]


def topics_about(typed: str) -> list[Choice[str]]:
    """Those whose title begins so, then those that define the word, and then any that have it."""
    key = name_key(typed)
    titled = [topic for topic in topics() if key in name_key(topic.name)]
    mentioning = [topic for topic in topics() if key in name_key(rulebook()[topic.name])]
    return list(dict.fromkeys([*matches(typed, titled), *_defining(typed), *titled, *mentioning]))


def rules(typed: str) -> Card:
    about = topics_about(typed)
    title = about[0].thing if about else pick(typed, topics(), "topic")
    others = ", ".join(topic.name for topic in about[1:6])
    return note(f"### 📘 {title}", rulebook()[title], small(f"See also: {others}") if others else "", small(CREDIT))
