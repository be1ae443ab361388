"""Conflicts that an earlier release resolved."""

import json

from sqlalchemy import select, update

from engine.store import games, log, terms
from engine.store.database import Database
from engine.store.tables import channel, conflict
from tests.releases import test_releases
from tests.releases.test_releases import old_url, pinned  # noqa: F401


async def test_a_mob_no_longer_outnumbers_a_nation_but_an_old_result_stands(table):
    card = await table.gm("conflict", against="Nation 3 2 3", character="400 rioters 3 2 3", their_infrastructure=3)
    assert "Rioters ×400 · 33" in card
    assert "Nation · 33" in card
    await table.gm.fill(card, "Resolve")
    assert "Nation · 33" in await table.gm.click(card, "Details")
    await table.database.write(lambda connection: connection.execute(update(conflict).values(matches_numbers=False)))
    assert "(3 + 2 + 4 Infrastructure) × 3 = 27" in await table.gm.click(card, "Details")
    await table.gm.fill(card, "Outcome", title="The riot")
    assert "Nation · 27" in card


def goals_in(exported):
    """Each goal, and the kind of action under which a search should find it."""
    kinds = {"resolved": "ConflictResolved", "open": "ConflictOpened", "cancelled": "ConflictStep"}
    conflicts = json.loads(exported)["Conflict"]
    goals = [
        (one["goal"]["text"], kinds[row["state"]]) for row in conflicts for one in row["participants"] if one["goal"]
    ]
    assert any(kind == "ConflictResolved" for _, kind in goals)
    return goals


def assert_found(connection, channel_id, goals):
    ledger = games.open_here(connection, channel_id, None, lock=False)
    for goal, kind in goals:
        assert kind in [type(one.action.event).__name__ for one in log.page(ledger, 20, words=terms.words_in(goal))]


@test_releases.pytestmark
async def test_goals_are_found_in_an_upgraded_database(release, old_url):  # noqa: F811
    database = await Database.open(old_url)
    goals = goals_in(pinned(release, "export.json"))
    try:
        await database.read(lambda connection: assert_found(connection, connection.scalar(select(channel.c.id)), goals))
    finally:
        await database.close()


@test_releases.pytestmark
async def test_goals_are_found_in_an_imported_game(release, table):
    exported, elsewhere = pinned(release, "export.json"), table.guild.create_text_channel("old")
    await table.gm.at(elsewhere).does("game import", file=("old.json", exported))
    await table.database.read(lambda connection: assert_found(connection, elsewhere.id, goals_in(exported)))
