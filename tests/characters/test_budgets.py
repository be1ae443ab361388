"""The rows that the characters' cards take on a phone."""

import pytest

from tests.characters.test_builder import six_steps
from tests.support.sheets import npc


@pytest.mark.one_database
async def test_the_cards_of_a_first_character_stay_short(table, phone):
    carol = table.person("carol")
    await table.gm.imports(npc("Warden Okoro"), "npc")
    gallery = await carol("character pick")
    cards = {
        "gallery": gallery,
        "receipt": await carol.fill(gallery, "See Suvi"),
        "sheet": await carol("character show"),
        "blank builder": await table.bob("character build"),
        "full builder": await six_steps(table.gm, await table.gm("character build")),
        "read": await table.alice("read", target="Warden"),
    }
    budgets = {"gallery": 24, "receipt": 8, "sheet": 25, "blank builder": 6, "full builder": 26, "read": 22}
    rows = {name: await phone.rows(card) for name, card in cards.items()}
    assert {name: count for name, count in rows.items() if count > budgets[name]} == {}
