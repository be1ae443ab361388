"""Write the manual's two generated pages, docs/commands.md and docs/rules.md.

uv run python scripts/manual.py
"""

import re
from importlib.resources import files
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType, app_commands

from bot import cogs

DOCS = Path(__file__).resolve().parent.parent / "docs"
Command = app_commands.Command[Any, ..., Any]

COMMANDS = """\
<!-- Made by scripts/manual.py from the command tree. To change it, change bot/cogs and run that. -->
# Commands

The guides for [players](players.md) and [GMs](game-masters.md) show them in use, with the buttons.
A message's menu also has [Make a note](reference.md#notes).

- {anywhere} work anywhere: in a server, in a DM, or installed for one user.
  The others work in a server that the bot has joined, and most need a game in that channel.
- Options in [brackets] are optional.
- "GM:" marks what only a game's GM may do.
- An option that is *suggested* has autocomplete. Typing works too, in any letter case, as does a unique beginning.
"""
RULES = """\
<!-- Made by scripts/manual.py from bot/cogs/help/rules.md. To change it, change that file and run the script. -->
# Rules and rulings

The rules that Twistkeeper applies, as `/rules` shows them. A **Ruling** is our reading where the text is silent.

*Sufficiently Advanced*, 2nd edition, is by Colin Fredericks. Its System Reference Document is at
[suffadv.wikidot.com](http://suffadv.wikidot.com/), under [CC BY-NC 3.0](https://creativecommons.org/licenses/by-nc/3.0/).
These are its rules in our own words. Twistkeeper is unaffiliated with the game and its author.
"""
_KINDS = {
    AppCommandOptionType.boolean: "true or false",
    AppCommandOptionType.user: "a member",
    AppCommandOptionType.attachment: "a file",
    AppCommandOptionType.integer: "a whole number",
    AppCommandOptionType.string: "text",
}


def _by_feature() -> dict[str, list[Command]]:
    in_cogs = [one for cog in cogs.load() for one in cog().walk_app_commands()]
    in_groups = [one for group in cogs.shared_groups() for one in group.walk_commands()]
    features: dict[str, list[Command]] = {}
    for command in (*in_cogs, *in_groups):
        if isinstance(command, app_commands.Command):
            feature = command.callback.__module__.split(".")[2]
            features.setdefault(feature.title().replace("Npc", "NPC"), []).append(command)
    return dict(sorted(features.items()))


def _works_anywhere(command: Command) -> bool:
    contexts = (command.root_parent or command).allowed_contexts
    return bool(contexts and contexts.dm_channel)


def _takes(option: app_commands.Parameter) -> str:
    if option.choices:
        return ", ".join(choice.name for choice in option.choices)
    if option.autocomplete:
        return "text, *suggested*"
    if option.max_value is None:
        return _KINDS[option.type]
    if option.type is AppCommandOptionType.string:
        return f"up to {option.max_value:,} characters"
    return f"{option.min_value:,} to {option.max_value:,}".replace("-", "−")


def _entry(command: Command) -> str:
    where = " Works anywhere." if _works_anywhere(command) else ""
    heading = f"### /{command.qualified_name}\n\n{command.description}{where}\n"
    rows = [
        f"| `{one.display_name if one.required else f'[{one.display_name}]'}` | {_takes(one)} | {one.description} |\n"
        for one in command.parameters
    ]
    return "".join([heading, "\n| Option | Takes | Meaning |\n|---|---|---|\n", *rows]) if rows else heading


def _link(command: Command) -> str:
    return f"[/{command.qualified_name}](#{command.qualified_name.replace(' ', '-')})"


def commands_page() -> str:
    families = _by_feature()
    anywhere = [_link(one) for family in families.values() for one in family if _works_anywhere(one)]
    index = [f"| {title} | {' · '.join(map(_link, family))} |\n" for title, family in families.items()]
    return "\n".join(
        [
            COMMANDS.format(anywhere=f"{', '.join(anywhere[:-1])} and {anywhere[-1]}"),
            "".join(["| Family | Commands |\n|---|---|\n", *index]),
            "## Each command\n",
            *(_entry(one) for family in families.values() for one in family),
        ]
    )


def rules_page() -> str:
    rules = files("bot.cogs.help").joinpath("rules.md").read_text("utf-8")
    # Discord breaks at every line. Markdown needs an empty one, except between the items of a list.
    return RULES + "\n" + re.sub(r"^(?!- )(.+\n)(?=.)|^(- .+\n)(?=[^-\n])", r"\1\2\n", rules, flags=re.MULTILINE)


PAGES = {"commands.md": commands_page, "rules.md": rules_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (DOCS / name).write_text(page(), encoding="utf-8", newline="\n")
