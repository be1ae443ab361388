"""A receipt takes at most 8 rows at a phone's width."""

import pytest

from tests.support.sheets import sheet

TEN_WORDS = "The night clerk leaves her keys in the office door"


@pytest.mark.one_database
async def test_every_receipt_of_twists_cutscenes_and_plots_fits(table, phone):
    gm, ada, bo = table.gm, table.alice, table.bob
    for name in ("Ines Calloway", "Juniper Vale"):
        await table.player(name.split()[0].lower(), sheet(name))
    await gm.does("game settings", pings=False)
    too_long = []

    async def fits(seen):
        assert not seen.private, seen
        lines = await phone.lines(seen)
        too_long.extend([lines] if len(lines) > 8 else [])
        return seen

    await fits(await gm("plot start", name="Free the port", price=4))
    await fits(await gm("gm twists", character="party", amount=2, reason=TEN_WORDS))
    await fits(await gm("gm reserve", character="party", amount=-1, reason="A long march"))
    free = await fits(await ada("theme", theme="Wonder", description=TEN_WORDS))
    await fits(await gm.click(free, "Overrule"))
    await fits(await ada("plot-immunity", hazard="Vacuum", through="Engineer"))
    taken = await fits(await ada("take-complication", level="minor", description="A limp", core_value="Order"))
    await fits(await gm.click(taken, "Plot bonus"))
    await fits(await gm("theme", theme="Action", description=TEN_WORDS, level="minor", counters="limp", character="Bo"))
    offer = await fits(
        await gm("gm bad-luck", character="Bo", level="moderate", description=TEN_WORDS, core_value="Loyalty")
    )
    await fits(await bo.click(offer, "Accept"))
    await fits(await ada("reserve", reason=TEN_WORDS))
    card = await gm("gm cutscene", character="Ada, Bo", hazard="Falling masonry", level="trivial")
    saved = await fits(await ada.fill(card, "Save", description=TEN_WORDS))
    await fits(await gm.click(saved, "Overrule"))
    await fits(await bo.fill(card, "Immunity", how="Soldier", description=TEN_WORDS))
    await fits(await ada.click(card, "Accept fate"))
    await fits(await ada("plot add", plot="port", amount=3, theme="Wonder", core_value="Freedom"))
    await fits(await gm("plot manage", plot="port", action="veto"))
    await gm.does("plot start", name="Free the port", price=1)
    complete = await fits(await gm("plot add", plot="port"))
    answers = {"outcome": TEN_WORDS, "effect": "Major Advantage", "on": "Ada", "description": "The dockers' friend"}
    await fits(await gm.fill(complete, "What it bought", **answers))
    assert too_long == []
