"""`/help` and `/rules`."""

import re

import pytest
from discord import app_commands

from bot.cogs.help import rulebook
from engine.rules.meanings import CAPABILITY_MEANINGS, NEUROFORM_MEANINGS, THEME_MEANINGS
from scripts import manual
from tests.support.seen import Seen

pytestmark = pytest.mark.one_database

MEANINGS = (
    CAPABILITY_MEANINGS
    | {name: meaning for name, (meaning, _) in THEME_MEANINGS.items()}
    | {word: meaning for name, (meaning, usual) in NEUROFORM_MEANINGS.items() for word in (name, usual)}
    | {"Locality": "knowing one's home", "Bonus Twists": "one named Theme", "Society": "brings a Core Value"}
)


@pytest.mark.parametrize(("word", "meaning"), MEANINGS.items(), ids=MEANINGS)
def test_rules_finds_each_part_of_a_sheet_by_its_word_and_agrees_with_the_builder(word, meaning):
    assert meaning in "\n".join(rulebook.look_up(word.lower()).text)


async def test_help_offers_a_newcomer_all_three_ways(table):
    carol = table.person("carol")
    help_ = await carol("help")
    assert all(f"/character {way}" in help_ for way in ("pick", "build", "create"))
    assert "Ready-made characters" in await carol.click(help_, "Pick a ready-made")
    assert "A new character" in await carol.click(help_, "Build my own")
    assert "sheet" in (await carol.click(help_, "Paste a sheet")).fields


@pytest.mark.parametrize(
    ("typed", "title", "says"),
    [
        ("project", "Projects", "50 years"),
        ("healing", "Healing", "nothing heals by itself"),
        ("advancement", "Downtime", "isn't measured against"),
        ("overrul", "Overruling", "in a cutscene"),
        ("infrastructure", "Infrastructure", "either side's headcount"),
    ],
)
def test_a_word_leads_to_its_own_topic(typed, title, says):
    heading, body, _ = rulebook.look_up(typed).text
    assert heading == f"### 📘 {title}"
    assert says in body


async def test_every_topic_can_be_picked_though_there_are_more_than_a_menu_holds(server):
    titles = re.findall("^## (.+)", manual.rules_page(), re.MULTILINE)
    *suggested, last = await server.alice.suggestions("rules", "topic")
    assert (len(titles) > 25, last) == (True, f"All topics ({len(titles) - len(suggested)} more)")
    index = await server.alice("rules", topic=last)
    assert [option["label"] for menu in index.controls for option in menu["options"]] == sorted(titles)
    await server.alice.choose(index, "Choose a topic (26", "Twists")
    assert "equal to their character's Import" in index
    await server.alice.click(index, "All topics")
    assert index.controls == (await server.alice("rules")).controls


async def test_a_word_that_no_rule_has_gets_a_way_on(server):
    assert "Did you mean Escalation?" in await server.alice("rules", topic="escalatoin")
    assert "`/rules` with no topic" in await server.alice("rules", topic="dice")


async def test_a_topic_offers_the_others_that_have_the_word(server):
    card = await server.alice("rules", topic="heal")
    await server.alice.choose(card, "See also", "Downtime")
    assert "which Projects finish" in card


async def test_help_names_only_commands_that_exist_and_the_options_that_a_table_uses(table):
    commands = {
        one.qualified_name: one for one in table.env.bot.tree.walk_commands() if isinstance(one, app_commands.Command)
    }
    card, pages = await table.alice("help"), {}
    for label in ("Twists", "Conflicts", "The GM", "Sheets"):
        await table.alice.click(card, label)
        pages[label] = card.text
    named = set(re.findall("`/([^`]+)`", "".join([*pages.values(), manual.rules_page()])))
    assert {"theme", "npc create"} < named <= set(commands)
    taught = re.findall("`([a-z-]+)`", pages["Conflicts"])
    assert taught == ["against", "goal", "title", "character"]
    assert set(taught) < {option.display_name for option in commands["conflict"].parameters}


async def test_the_example_of_a_conflict_without_a_game_works_as_help_gives_it(server):
    example = dict(re.findall("`([a-z]+):` (.+)", (await server.alice("help")).text))
    result = await server.alice.does("conflict", **example)
    assert all(part in result for part in ("Ada", "21", "Guard", "20"))


async def test_the_buttons_work_outside_a_server(server):
    user = server.env.create_user("dana")
    card = Seen(await user.slash("help"))
    await user.click(card.message, label="Rules")
    assert "Colin Fredericks" in card


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("escalate", "Escalation"),
        ("bound", "Civilization and Society"),
        ("Declare", "Advantage instead"),
        ("Approach", "Conflicts"),
        ("Fight as one", "Teamwork and several opponents"),
        ("Accept fate", "Cutscenes"),
        ("Overrule", "Overruling"),
        ("Immunity", "Plot Immunity"),
        ("Plot bonus", "Plots"),
        ("Step it down", "Healing"),
    ],
)
async def test_a_word_from_a_button_or_a_card_finds_its_rule(server, typed, title):
    assert (await server.alice("rules", topic=typed)).text.startswith(f"📘 {title}\n")
    assert title in await server.alice.suggestions("rules", "topic", typed[:-1])


def test_the_words_from_cards_lead_to_topics_that_exist():
    assert set(rulebook._ON_CARDS) < set(rulebook._texts())


async def test_someone_who_asks_the_rules_how_to_play_is_pointed_at_help(server):
    assert "`/help` shows how to play" in await server.alice("rules", topic="how to play")
