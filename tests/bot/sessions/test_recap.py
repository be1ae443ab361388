from tests.support.moves import spend


async def test_the_recap_retells_the_session_without_what_was_undone(table):
    await spend(table.alice, description="A door opens")
    await spend(table.alice, description="A mistake")
    await table.alice.does("undo")
    await table.gm.does("scene", title="The vault")
    await table.alice.does("take-complication", level="moderate", description="The alarm")
    await table.gm.does("plot start", name="Revolution", price=20)
    recap = await table.gm("session end")
    assert not recap.private
    assert recap.text.index("A door opens") < recap.text.index("Scene 2: The vault") < recap.text.index("The alarm")
    assert "`▇▇▇▅▅▅▇▇▇` 8 → 8/10\nin 3, out 3" in recap
    assert "0 of 20" in recap
    name, markdown = await recap.file()
    assert name == "tides-session-1.md"
    assert b"## Scene 2: The vault" in markdown
    assert b"mistake" not in markdown
    await table.gm.does("session start")
    await spend(table.alice, description="Next week")
    old = await table.bob("session recap", number=1)
    assert ("A door opens" in old, "Next week" in old) == (True, False)
    assert "latest is 2" in await table.bob("session recap", number=3)
