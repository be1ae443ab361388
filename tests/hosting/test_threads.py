"""Threads and channels that are locked or deleted."""

from tests.faults.audit import eventually, query
from tests.hosting.table import balance, start_session


async def test_only_channels_that_discord_says_are_deleted_drop_off(discord, launch, tmp_path):
    url, others = f"sqlite:///{tmp_path}/data/twistkeeper.db", discord.add_channel("others")
    announced, unannounced, archived, hidden = (discord.add_thread(name, others) for name in "abcd")
    bot = await launch()
    await start_session(discord)
    for thread in (announced, unannounced, archived, hidden):
        await discord.slash(
            "game link", {"game": "Tides", "only-this-thread": True}, user=discord.admin, channel=thread
        )
    await discord.dispatch("THREAD_DELETE", discord.channels.pop(announced["id"]), discord.guild["id"])
    await eventually(url, "SELECT 1 WHERE (SELECT count(*) FROM channel) = 4")
    await bot.stop()

    del discord.channels[unannounced["id"]]
    archived["thread_metadata"]["archived"] = hidden["thread_metadata"]["archived"] = True
    discord.fail("GET", f"/channels/{hidden['id']}", 403, code=50001)
    await launch()
    assert await discord.until(lambda: sum(sent["path"].startswith("/channels/") for sent in discord.requests) >= 3, 30)
    await eventually(url, "SELECT 1 WHERE (SELECT count(*) FROM channel) = 3")
    (linked,) = await query(url, "SELECT id FROM channel")
    assert {str(row[0]) for row in linked} == {kept["id"] for kept in (discord.channel, archived, hidden)}


async def test_a_command_from_a_locked_thread_changes_nothing(discord, launch):
    thread = discord.add_thread("closed", discord.channel)
    thread["thread_metadata"] |= {"locked": True, "archived": True}
    await launch()
    await start_session(discord)
    await discord.slash("plot-immunity", {"hazard": "Vacuum", "through": "Nanotech"}, channel=thread, wait=False)
    assert await discord.until(lambda: discord.problems)
    assert balance(await discord.slash("twists")) == 8
