import pytest

from bot.cogs.help import cards
from engine.rules.meanings import CAPABILITY_MEANINGS, NEUROFORM_MEANINGS, THEME_MEANINGS

MEANINGS = (
    CAPABILITY_MEANINGS
    | {name: meaning for name, (meaning, _) in THEME_MEANINGS.items()}
    | {word: meaning for name, (meaning, usual) in NEUROFORM_MEANINGS.items() for word in (name, usual)}
    | {"Locality": "knowing one's home", "Bonus Twists": "one named Theme", "Society": "brings a Core Value"}
)


@pytest.mark.parametrize(("word", "meaning"), MEANINGS.items(), ids=MEANINGS)
def test_rules_finds_each_part_of_a_sheet_by_its_word_and_agrees_with_the_builder(word, meaning):
    assert meaning in "\n".join(cards.rules(word.lower()).text)


@pytest.mark.one_database
async def test_help_offers_a_newcomer_all_three_ways(table):
    carol = table.person("carol")
    help_ = await carol("help")
    assert all(f"/character {way}" in help_ for way in ("pick", "build", "create"))
    assert "Ready-made characters" in await carol.click(help_, "Pick a ready-made")
    assert "A new character" in await carol.click(help_, "Build my own")
    assert "sheet" in (await carol.click(help_, "Paste a sheet")).fields
