from tests.support.moves import spend


async def test_the_log_is_paged_and_filtered_and_shows_before_and_after(table):
    await spend(table.alice, description="First")
    await table.gm.does("session end")
    await table.gm.does("session start")
    for number in range(12):
        await table.gm.does("gm twists", character="Bo", amount=-1, reason=f"Fine {number}.")
    log = await table.alice("log")
    assert (log.private, log.labels) == (True, ["Older"])
    first_page = log.text
    await table.alice.click(log, "Older")
    assert "Fine 3." in log
    assert "Fine 4." not in log
    await table.alice.click(log, "Newer")
    assert log.text == first_page
    adas = await table.bob("log", character="Ada", session=1)
    assert "Session 1, scene 1" in adas
    assert "First\nalice · 8 → 5/10" in adas
    assert "Fine" not in await table.bob("log", character="Ada")
    assert "First" not in await table.bob("log", session=2)
