ADAS_TIES = {"plot": "rev", "theme": "Wonder", "core_value": "Freedom"}
BOS_TIES = {"plot": "rev", "theme": "Action", "core_value": "Wit"}


async def test_a_plot_has_one_lead_a_session_and_takes_no_more_than_it_lacks(table):
    await table.gm.does("plot start", name="Revolution", price=10)
    untied = await table.alice("plot add", plot="rev")
    assert untied.refused
    assert (await table.alice.fill(untied, "Choose them", theme="Wonder", core_value="Order")).twists == 7
    await table.bob.does("plot add", **BOS_TIES)
    assert "leads it" in await table.alice("plot add", amount=3, **ADAS_TIES)
    assert "alice leads this Plot" in await table.bob("plot add", **BOS_TIES)
    assert "5 of 10 · led by alice" in await table.bob("plot list")
    await table.gm.does("session end")
    await table.gm.does("plot add", plot="rev", amount=2)
    await table.gm.does("session start")
    last = await table.bob("plot add", amount=9, **BOS_TIES)
    assert ("10 of 10 · complete" in last, last.twists) == (True, 6)
    assert (await table.alice("plot add", **ADAS_TIES)).refused
    await table.gm.does("plot start", name="Revolution", price=4)
    assert "1 of 4" in await table.gm("plot add", plot="revolution")


async def test_the_gm_delays_reprices_and_vetoes_a_plot(table):
    await table.gm.does("plot start", name="Revolution", price=20)
    await table.bob.does("plot add", amount=5, **BOS_TIES)
    await table.gm.does("session end")
    await table.gm.does("session start")
    await table.gm.does("plot manage", plot="rev", action="delay")
    assert "delayed" in await table.alice("plot add", **ADAS_TIES)
    await table.gm.does("plot manage", plot="rev", action="resume")
    assert "5 of 30" in await table.gm("plot manage", plot="rev", action="price", price=30)
    await table.alice.does("plot add", amount=4, **ADAS_TIES)
    await table.gm.does("gm twists", character="Ada", amount=4)
    assert "2 lost to the cap" in await table.gm("plot manage", plot="rev", action="veto")
    assert (await table.alice.twists(), await table.bob.twists()) == (10, 9)


async def test_the_plot_bonus_is_given_once_for_a_complication(table):
    assert "Plot bonus" not in (await table.bob("take-complication", level="trivial", description="x")).labels
    for name in ("Revolution", "Exodus"):
        await table.gm.does("plot start", name=name, price=20)
    taken = await table.alice("take-complication", level="minor", description="Seen")
    bonus = await table.gm.choose(await table.gm.click(taken, "Plot bonus"), "For which Plot", "Exodus")
    assert ("Exodus" in bonus, "1 of 20" in bonus, bonus.twists) == (True, True, 10)
    assert "once" in await table.gm.click(taken, "Plot bonus")
