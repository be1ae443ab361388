async def test_bad_luck_pays_at_least_one_and_is_willing(table):
    offer = await table.gm("gm bad-luck", character="Ada", level="trivial", description="Rain", core_value="Freedom")
    assert table.notices()[-1].pinged == table.alice.member.mention
    assert (await table.bob.click(offer, "Accept")).refused
    assert "Waiting for Ada Voss to answer Bad Luck" in await table.bob("status")
    assert (await table.alice.click(offer, "Accept")).twists == 10
    assert "at least 1) + Freedom 1 = +2" in offer
    second = await table.gm("gm bad-luck", character="Ada", level="minor", description="A fall")
    await table.gm.click(second, "Accept")
    assert "Frying Pan" in await table.alice("theme", theme="Wonder", description="x", counters="A fall")


async def test_an_offer_can_be_declined_reopened_by_undo_and_lapses_with_its_session(table):
    offer = await table.gm("gm bad-luck", character="Bo", level="minor", description="Rain")
    assert "declines" in await table.bob.click(offer, "Decline")
    await table.bob.click(offer, "Undo")
    accept = offer.button("Accept")
    assert await table.bob.twists() == 9
    await table.gm.click(await table.gm("session end"), "End it anyway")
    await table.gm.does("session start")
    assert "session that has ended" in await table.bob.click_old(accept)
    assert ("(lapsed)" in offer, offer.labels) == (True, [])
