"""Users' text stays text, and never breaks a message. The simulated Discord refuses what is over its limits."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.ui.text import esc
from engine.play import limits
from engine.play.caller import Caller, Person
from engine.play.twists import complications
from engine.rules import Level
from tests.support.ceilings import lower
from tests.support.sheets import ADA, npc, sheet

pytestmark = pytest.mark.one_database


@given(st.text("\\*_~|`<>[]()@#+-.:/1ah \n&;", min_size=1), st.integers(5, 60))
def test_escaped_text_fits_and_reads_back_as_typed(typed, most):
    assert len(esc(typed, most)) <= most
    blocks = MarkdownIt("commonmark").enable("strikethrough").parse(esc(typed))
    shown = [part for block in blocks for part in block.children or ()]
    assert {block.type for block in blocks} <= {"paragraph_open", "inline", "paragraph_close"}
    assert {part.type for part in shown} <= {"text"}
    assert "".join(part.content for part in shown) == " ".join(typed.split())


async def test_links_and_everyone_are_shown_as_typed(table):
    typed = "@everyone </undo:123456789012345678> [a](https://a.example) https://b.example ||x"
    seen = await table.alice("theme", theme="Wonder", description=typed)
    assert typed in seen
    assert not re.search(r"(?<!\\)[@<\[|]|(?<!\\)://", seen.raw)
    assert not seen.message.content
    assert typed in await table.alice("theme", theme=typed, description="x")


async def test_names_that_look_like_formatting_are_shown_as_typed(table):
    names = ["_Ada_", "**Bo", "# Cy", "a||b", "Di`x", "{0} {}"]
    for number, name in enumerate(names):
        person = await table.player(f"p{number}", sheet(name))
        assert name in await person("theme", theme="Action", description="{x}")
        assert name in await table.bob.imports(sheet(name))
    status = await table.bob("status")
    assert all(f"\n{name} (p{number})\n●" in status for number, name in enumerate(names))


async def test_a_balance_cannot_be_faked_and_unstorable_text_is_cleaned(table):
    assert (await table.alice("theme", theme="Wonder", description="10/10\0 \u202ewould", level="minor")).twists == 5
    assert "empty" in await table.alice("theme", theme="Wonder", description="\u200b")


async def pages(person, seen, label):
    found = [seen.text]
    while label in seen.labels:
        await person.click(seen, label)
        found.append(seen.text)
    return "\n".join(found)


def longest(number, length):
    return f"N{number:03}x".ljust(length, "_")


async def test_twenty_six_characters_are_all_reachable(table):
    for number in range(26):
        await table.player(f"player{number}".ljust(32, "_"), sheet(longest(number, 60)))
    for seen in (
        await table.gm("gm twists", character="party", amount=1),
        await table.gm("gm cutscene", character="party", hazard="_" * 100),
        await table.gm("session end"),
        await table.gm("session start"),
    ):
        assert not seen.refused
    everything = await pages(table.bob, await table.bob.click(await table.bob.more(), "Players"), "Next")
    assert all(longest(number, 60) in everything for number in range(26))


async def test_sixty_hidden_npcs_of_the_longest_names_are_each_listed_once(table):
    names = [longest(number, 60) for number in range(60)]
    await table.gm.imports("\n".join(npc(name, more="Hidden: yes") for name in names), "npc")
    first = await table.gm("npc list")
    assert "Page 1 of 3" in first
    everything = await pages(table.gm, first, "Next")
    assert [everything.count(f"{name} · *hidden*") for name in names] == [1] * 60


@pytest.mark.slow
async def test_two_hundred_log_entries_of_the_longest_text_are_all_reachable(table):
    texts = [longest(number, limits.DESCRIPTION) for number in range(200)]
    alice = Caller(Person(table.alice.member.id, "alice"), table.guild.id, table.channel.id, table.env.now())
    for one in texts:
        await complications.take(Level.MINOR if one < "N030" else Level.TRIVIAL, one)(table.env.bot.runner, alice)
    log = await pages(table.bob, await table.bob("log"), "Older")
    assert [log.count(one) for one in texts] == [1] * 200
    effects = await pages(table.gm, await table.gm("effects"), "Next")
    assert all(one in effects for one in texts[:30])
    _, markdown = await (await table.gm("session end")).file()
    assert markdown.count(b"Complication**  \n> N") == 200


@pytest.mark.slow
async def test_twelve_participants_on_four_sides_with_the_longest_names_and_goals(table):
    profession = "P".ljust(60, "_")
    players = [await table.player(f"p{n}", sheet(longest(n, 60)).replace("Soldier", profession)) for n in range(12)]
    picks = {"core_value": "Loyalty", "profession": profession, "capability": "Biotech"}
    card = await players[0]("conflict", against=longest(1, 60), goal=longest(0, 200), **picks)
    await players[1].fill(card, "Approach", goal=longest(1, 200), **picks)
    for n in range(2, 12):
        await players[n].fill(
            await players[n].click(card, "More"),
            "Join",
            side="A new side" if n < 4 else f"With N{n % 4:03}",
            goal=longest(n, 200),
            **picks,
        )
    assert "limit of 12" in await table.bob.click(await table.bob.click(card, "More"), "Join")
    await players[0].fill(card, "Declare", description="_" * 200)
    assert all(f"N{n:03}" in card for n in range(12))
    assert "Waiting for" in card
    details = await pages(table.bob, await table.bob.click(await table.bob.click(card, "More"), "Details"), "Next")
    assert details.count("Stalemate") == 54
    assert all(longest(n, 200) in details for n in range(12))
    screen = await table.gm.click(card, "More")
    assert all(f"N{n:03}" in screen for n in range(12))
    await table.gm.fill(card, "Resolve", narration="_" * limits.NARRATION)
    assert all(f"N{n:03}" in card for n in range(12))
    assert len((await table.gm.click(await table.gm.click(card, "Describe"), "Describe these")).fields) == 5
    assert "open Effects" in await table.bob("status")
    assert not (await table.bob("log")).refused


async def test_the_fullest_sheet_fits_every_card_and_form(table):
    entries = ", ".join(f"{longest(n, 55)} 3" for n in range(24))
    full = f"Name: {longest(0, 60)}\nCapabilities: Biotech 3\nCore Values: {entries}\n"
    full += f"Professions: {entries}\nThemes: Action ({'_' * 90})\nNotes: {'_' * 800}"
    carol = await table.player("carol", full)
    assert longest(23, 55) in await carol("character show")
    assert len((await carol.click(await carol("twists"), "Immunity")).fields["through"]["options"]) == 25
    form = await carol.click(await carol("conflict", against="3 2 4"), "Approach")
    assert len(form.fields["core_value"]["options"]) == 25


async def test_the_last_of_more_options_than_a_form_holds_can_be_picked_and_typing_is_kept(table):
    professions = ", ".join(f"Trade {letter} 1" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX")
    text = f"Name: Cy\nCapabilities: Biotech 3\nProfessions: {professions}\nThemes: Action (Runs), Wonder (Stars)"
    carol = await table.player("carol", text)
    before = await table.stored()
    more = await carol.fill(await carol("twists"), "Immunity", hazard="Fire", through="…and 3 more")
    assert more.private
    assert await table.stored() == before
    receipt = await carol.fill(more, "Show more choices", through="Trade X")
    assert "Fire" in receipt
    assert "Trade X" in receipt


@pytest.mark.parametrize(
    ("limit", "most", "command", "options"),
    [
        ("OPEN_EFFECTS", 1, "theme", {"theme": "Wonder", "description": "x", "level": "minor", "character": "Ada"}),
        ("OPEN_CONFLICTS", 1, "conflict", {"against": "Ada", "character": "Mob"}),
        ("OPEN_PLOTS", 0, "plot start", {"name": "x", "price": 3}),
        ("NPCS", 0, "npc import", {"file": ("cast.txt", npc("Warden").encode())}),
        ("PLAYER_CHARACTERS", 2, "character import", {"file": ("cy.txt", sheet("Cy").encode())}),
    ],
)
async def test_a_ceiling_is_refused_clearly(table, monkeypatch, limit, most, command, options):
    lower(monkeypatch, limit, most)
    if most == 1:
        await table.gm.does(command, **options)
    before = await table.stored()
    assert f"limit of {most} " in await table.gm(command, **options)
    assert await table.stored() == before


async def test_games_channels_people_and_uploads_have_ceilings_too(table, monkeypatch):
    for limit, most in (("GAMES_PER_SERVER", 1), ("CHANNELS", 1), ("SEATS", 3)):
        lower(monkeypatch, limit, most)
    elsewhere = table.gm.at(table.guild.create_text_channel("other"))
    assert "limit of 1 games" in await elsewhere("game create", name="Other")
    assert "limit of 1 channels" in await elsewhere("game link", game="Tides")
    assert "limit of 3 people" in await table.person("carol").imports(sheet("Cy"))
    assert "Nothing was read" in await table.alice.imports(ADA + " " * 10 * 2**20)


async def test_one_user_has_a_limit_of_commands_a_minute(table):
    await table.restart(commands_per_minute=3)
    answers = [await table.alice("twists") for _ in range(8)]
    assert not answers[0].refused
    assert any("3 commands in a minute" in one for one in answers)
    assert await table.bob.twists() == 9
    await table.env.advance_time(60)
    assert await table.alice.twists() == 8
