"""What the tests of conflicts share."""

from tests.support.sheets import sheet

ADAS = {"core_value": "Curiosity", "profession": "Researcher", "capability": "Cognitech"}  # 32
BOS = {"core_value": "Loyalty", "profession": "Soldier", "capability": "Biotech"}  # 14
WARDENS = {"core_value": "Order", "profession": "Police", "capability": "Metatech"}


async def behind_more(person, card, label):
    return await person.click(await person.click(card, "More"), label)


async def details(person, card):
    return await behind_more(person, card, "Details")


async def four_players(table):
    """Each, with the picks that they use."""
    others = [table.bob, await table.player("carol", sheet("Cy")), await table.player("dan", sheet("Di"))]
    return [(table.alice, ADAS), *((player, BOS) for player in others)]


async def brawl(table, players):
    card = await table.gm("conflict", against="party", character="40 rioters 2 1 2", goal="Loot the hall")
    for player, picks in players:
        await player.fill(card, "Approach", **picks, goal="Calm them")
    return card


def ticked(form, key):
    return [option["label"] for option in form.fields[key]["options"] if option.get("default")]


def keys(form, start):
    return [key for key in form.fields if key.startswith(start)]
