"""The headline rules hold even for code that goes around the engine."""

import pytest
from sqlalchemy.exc import IntegrityError


async def run(table, statement):
    return await table.database.write(lambda connection: connection.exec_driver_sql(statement).rowcount)


@pytest.mark.parametrize(("allowed", "refused"), [(10, 11), (0, -1)])
async def test_a_purse_holds_0_to_10(table, allowed, refused):
    assert await run(table, f"UPDATE purse SET twists = {allowed}") == 2
    with pytest.raises(
        IntegrityError, match="purse_holds_0_to_10" if refused > 0 else "purse_holds_0_to_10|bound_twists"
    ):
        await run(table, f"UPDATE purse SET twists = {refused}")
    assert await table.alice.twists() == allowed


async def test_a_player_has_one_purse_a_session(table):
    with pytest.raises(IntegrityError, match=r"(?i)unique"):
        await run(table, "INSERT INTO purse SELECT * FROM purse")


async def test_a_player_has_one_free_effect_a_scene(table):
    await table.alice.does("theme", theme="Comprehension", description="A puzzle")
    again = "INSERT INTO free_effect (game_id, session, seat_id, scene) "
    again += "SELECT game_id, session, seat_id, {} FROM free_effect"
    with pytest.raises(IntegrityError, match=r"(?i)unique"):
        await run(table, again.format("scene"))
    assert await run(table, again.format("scene + 1")) == 1


async def test_a_player_has_one_overrule_twist_a_session(table):
    await table.gm.click(await table.alice.does("theme", theme="Comprehension", description="A puzzle"), "Overrule")
    with pytest.raises(IntegrityError, match=r"(?i)unique"):
        await run(table, "INSERT INTO overrule_twist SELECT * FROM overrule_twist")


async def test_a_game_has_one_running_session(table):
    with pytest.raises(IntegrityError, match=r"(?i)unique"):
        await run(
            table,
            "INSERT INTO session (game_id, number, started_at, scene) SELECT game_id, 2, started_at, 1 FROM session",
        )


async def test_a_purse_cannot_outlive_its_player(table):
    with pytest.raises(IntegrityError, match=r"(?i)foreign key"):
        await run(table, "UPDATE purse SET seat_id = seat_id || 'x'")
