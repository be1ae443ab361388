"""The GM's private reminder as a session starts."""

from tests.conflicts.fights import give
from tests.support.seen import Seen


async def start(table):
    """The private cards that starting a session sends."""
    await table.gm.does("session end")
    started = await table.gm("session start")
    return [Seen(started.result, message) for message in started.messages if message.ephemeral]


async def test_the_gm_is_reminded_in_private_of_what_is_prepared(table):
    gm = table.gm
    await gm.does("note", text="The tide is out")
    await table.alice.does("note", text="I distrust Bo", private=True)
    await gm.does("plot start", name="Revolt", price=4)
    await give(table, "Bo", "A limp")
    assert await start(table) == []

    await gm.does("note", text="The Duke is dying", private=True)
    await gm.click(await gm("note", text="A slip", private=True), "Remove")
    await gm.does("plot start", name="Coup", price=9, hidden=True)
    await give(table, "Bo", "A tracker", secret=True)
    await gm.click(await gm("conflict", against="Guard 3 2 4", title="Ambush", preview=True), "Keep for later")
    [card] = await start(table)
    assert card.text.endswith("1 recent private note\n1 prepared conflict\n1 hidden Plot\n1 secret Effect")
    buttons = {label: card.button(label) for label in card.labels}
    for label, words in {"Notes": "Duke", "Prepared": "Ambush", "Plots": "Coup", "Effects": "tracker"}.items():
        listed = await gm.click_old(buttons[label])
        assert (listed.private, words in listed) == (True, True)
    [card] = await start(table)
    assert "note" not in card
