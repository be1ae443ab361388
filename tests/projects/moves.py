"""Ada has Cognitech 4 and Researcher 3, so this Project is two steps quicker for her."""

ATLAS = {"name": "A star atlas", "type": "minor", "capability": "Cognitech", "minimum": 3, "profession": "Researcher"}


def propose(person, **changes):
    return person("project", **ATLAS | changes)


async def under_way(table, **changes):
    card = await propose(table.alice, **changes)
    assert not (await table.gm.fill(card, "Name the time", time="Three weeks")).refused
    return card
