import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import pytest
from discord import app_commands
from markdown_it import MarkdownIt

from scripts import manual
from tests.support.table import Table

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links(page):
    inline = [child for token in tokens(page) for child in token.children or ()]
    found = [one.attrGet("href") or one.attrGet("src") for one in inline]
    found += re.findall(r'<(?:img|a) [^>]*?(?:src|href)="([^"]+)"', page.read_text("utf-8"))
    return [unquote(link) for link in found if link and not re.match(r"[a-z]+:", link)]


def anchors(page):
    """As GitHub makes them from headings."""
    parsed = tokens(page)
    headings = [parsed[place + 1].content for place, token in enumerate(parsed) if token.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or target.suffix != ".md" or anchor in anchors(target))


@pytest.mark.parametrize("name", manual.PAGES)
def test_a_generated_page_is_up_to_date(name):
    assert (ROOT / "docs" / name).read_text("utf-8") == manual.PAGES[name](), "run scripts/manual.py"


async def test_the_commands_page_has_every_command_and_option_that_the_bot_offers(sqlite_url):
    async with Table(sqlite_url) as table:
        offered = [one for one in table.env.bot.tree.walk_commands() if isinstance(one, app_commands.Command)]
    entries = dict(entry.split("\n", 1) for entry in manual.commands_page().split("### /")[1:])
    assert {name: re.findall(r"^\| `\[?([\w-]+)", entry, re.MULTILINE) for name, entry in entries.items()} == {
        command.qualified_name: [option.display_name for option in command.parameters] for command in offered
    }
    anywhere = {name for name, entry in entries.items() if "Works anywhere." in entry}
    assert anywhere == {"conflict", "help", "privacy", "rules"}
    assert "Trivial (1), Minor (3), Moderate (5), Major (7), Critical (9)" in entries["theme"]


@pytest.mark.parametrize("name", ["players.md", "game-masters.md", "reference.md", "sheets.md", "privacy.md"])
def test_each_command_in_an_example_exists_with_those_options(name):
    entries = dict(entry.split("\n", 1) for entry in manual.commands_page().split("### /")[1:])
    examples = re.findall(r"(?m)(?:^|(?<=[\s(]`))/([a-z][^`\n]*)", (ROOT / "docs" / name).read_text("utf-8"))
    assert examples
    for example in examples:
        command = max((one for one in entries if f"{example} ".startswith(f"{one} ")), key=len, default=None)
        assert command or any(one.startswith(f"{example} ") for one in entries), example
        options = re.findall(r"(?m)^\| `\[?([\w-]+)", entries.get(command, ""))
        assert set(re.findall(r" ([a-z-]+):", example)) <= set(options), example


def test_each_ruling_is_a_paragraph_of_its_own():
    source = (ROOT / "bot/cogs/help/rules.md").read_text("utf-8")
    rendered = MarkdownIt().render(manual.rules_page())
    assert rendered.count("<p><strong>Ruling:</strong>") == source.count("**Ruling:**") > 20


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_and_picture_resolves(page):
    assert [link for link in links(page) if not resolves(page, link)] == []


def test_every_picture_is_small_and_shown_somewhere():
    shown = {(page.parent / link).resolve() for page in PAGES for link in links(page) if link.endswith(".png")}
    pictures = {one.resolve() for one in (ROOT / "docs/pictures").iterdir()}
    assert pictures <= shown
    assert [one.name for one in pictures if one.stat().st_size > 100_000] == []
