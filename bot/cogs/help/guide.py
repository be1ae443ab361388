"""The cards of `/help`: what someone can do from where they are, and a page for each topic."""

from bot.cogs.characters import ways_in
from bot.cogs.characters.cards import EXAMPLE
from bot.cogs.help import HelpAction
from bot.ui import Button, Card, CustomId, small, text
from engine.play.help.standing import Standing

_FROM_SCORES = [
    "`/conflict` needs no game. Give each side's Core Value, Profession and Capability:",
    "- `against:` Guard 3 2 4",
    "- `character:` Ada 4 3 3",
]
_WAYS_IN = [
    "- `/character pick` a ready-made",
    "- `/character build` your own, with no need for the book",
    "- `/character create` from a sheet that you paste",
    "- `/character import` a file",
]
_PLAYING = [
    "`/status` posts the board, whose buttons do all of this.",
    "- `/theme` spends Twists.",
    "- `/take-complication` earns them.",
    "- `/plot-immunity` keeps a hazard away.",
    "- `/conflict` settles a struggle.",
    "- `/twists` is your own page.",
]
_RUNNING_THE_GAME = [
    "On the board, **Me** has what waits for you, and **More** does most of this.",
    "**Time**",
    "- `/session start` deals Twists.",
    "- `/scene` begins a scene. Its `who` splits the party.",
    "- `/session end` posts a recap.",
    "- `/session downtime` lets time pass.",
    "- `/game settings` has a `pace` for play by post.",
    "**Trouble**",
    "- `/gm bad-luck` offers some.",
    "- `/gm cutscene` threatens a life.",
    "- `/gm effect` gives an Effect, which can be `secret`.",
    "- `/effects` heals or clears one.",
    "**Your side**",
    "- `/npc create` needs only a name. Scores stay secret.",
    "- `/plot start` opens a Plot.",
    "- `/note` can be private.",
    "- `/gm twists` gives Twists.",
    "- `/gm reserve` refills Reserve.",
    "- `/undo` takes back a slip.",
    "- `/game export` saves it all.",
    "To act for an absent player, name their `character`.",
]
_NEXT_STEPS = {
    Standing.NO_SERVER: [*_FROM_SCORES, "", "To keep Twists too, add Twistkeeper to a server and use `/game create`."],
    Standing.NO_GAME: [
        "There is no game here yet.",
        "`/game create` starts one, with you as its GM.",
        "",
        *_FROM_SCORES,
    ],
    Standing.NO_CHARACTER: ["There is a game here, and you have no character in it.", *_WAYS_IN],
    Standing.NO_SESSION: [
        "You're ready.",
        "Twists are dealt when the GM runs `/session start`.",
        "- `/character edit` your sheet.",
        "- `/session recap` tells what happened last time.",
        "- `/status` posts the board.",
    ],
    Standing.GM_BETWEEN_SESSIONS: [
        "You are the GM.",
        "Each player needs a character:",
        *_WAYS_IN,
        "Then `/session start` deals their Twists.",
        "",
        "`/npc create` and `/npc import` prepare a cast, if you want one.",
    ],
    Standing.PLAYING: _PLAYING,
    Standing.GM: _RUNNING_THE_GAME,
}
_TOPICS = {
    "twists": [
        "`/status` posts the board, whose buttons do all of this.",
        "**Spend**",
        "- `/theme` buys an Effect. One Trivial Effect a scene is free.",
        "- `/plot-immunity` keeps a hazard away for the session.",
        "- `/plot start` proposes a Plot.",
        "- `/plot add` pays into one.",
        "- `/reserve` spends Reserve.",
        "- `/project` spends time, to make something that lasts.",
        "**Earn**",
        "- `/take-complication` pays you for trouble of your own.",
        "**Keep track**",
        "- `/twists` is your own page.",
        "- `/note` keeps a clue.",
        "- `/log` finds it again.",
        "- `/npc list` has everyone you have met.",
        "- `/session recap` retells a session, or the `campaign`.",
        "- `/undo` takes back a slip.",
    ],
    "conflicts": [
        "`/conflict` opens a card.",
        "- `against`: a name, or scores such as Guard 3 2 4",
        "- `goal`: what you want",
        "- `title`: what to call it",
        "- `character`: who acts, if not your own",
        "**On the card**",
        "1. Everyone picks an **Approach**.",
        "2. The card shows the stakes.",
        "3. You may **Escalate**, or **Declare** an Advantage.",
        "4. The GM presses **Resolve**. Between players, they all do.",
        "",
        "Others can **Join**.",
        "**Next round** opens another, with the same sides.",
        "**More** has the rest, and the GM's modifiers.",
        "`/read` sizes someone up.",
    ],
    "gm": _RUNNING_THE_GAME,
    "sheets": [
        *_WAYS_IN,
        "- `/character give` one to another player",
        "",
        "A sheet is plain text. A paste from a forum is fine.",
        f"```\n{EXAMPLE}\n```",
        "**Optional lines**",
        "- `Expertise`",
        "- `Competitive Advantage`",
        "- `Bonus Twists`, `Bonus Reserve`",
        "- `Infrastructure`",
        "- `Civilization`, `Society`",
        "- `Neuroform`",
        "- `Portrait`, `Notes`",
        "- `Tech`, `Import` or `Reserve`, to override the formula",
        "- For an NPC, `Hidden: yes` or `Extras: yes`",
    ],
}
_TITLES = {"twists": "Twists", "conflicts": "Conflicts", "gm": "The GM", "sheets": "Sheets"}


def next_steps(standing: Standing, missing_access: str | None) -> Card:
    first_row = ways_in() if standing is Standing.NO_CHARACTER else []
    lines = ["### 🌌 Twistkeeper", *_NEXT_STEPS[standing], small("`/privacy` shows what is kept.")]
    return Card([*lines, *text.lines(missing_access or "")], controls=[first_row, _other_topics()], private=True)


def page(topic: str, missing_access: str | None) -> Card:
    lines = [f"### 🌌 {_TITLES[topic]}", *_TOPICS[topic], *text.lines(missing_access or "")]
    return Card(lines, controls=[_other_topics(topic)], private=True)


def _other_topics(shown: str = "") -> list[Button]:
    others = [Button(title, CustomId(HelpAction.GUIDE, topic)) for topic, title in _TITLES.items() if topic != shown]
    return [*others, Button("Rules", CustomId(HelpAction.RULES))]
