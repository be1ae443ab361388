import signal
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.hosting.table import Launch, balance, command, play_kill_and_resume, start_session, use_theme
from tests.loopback import TOKEN, FakeDiscord

IMMUNITY = {"hazard": "Vacuum", "through": "Nanotech"}


async def test_twists_and_the_used_free_effect_survive_a_kill(discord: FakeDiscord, launch: Launch) -> None:
    await play_kill_and_resume(discord, launch)


async def test_sigterm_lets_a_command_in_flight_finish(discord: FakeDiscord, launch: Launch, tmp_path: Path) -> None:
    bot = await launch()
    await start_session(discord)
    with closing(sqlite3.connect(tmp_path / "data/twistkeeper.db")) as stall:
        stall.execute("BEGIN IMMEDIATE")
        held = await discord.slash("plot-immunity", IMMUNITY, wait=False)
        await discord.slash("twists")  # answered, so the command before it has arrived
        for _ in range(2):
            bot.process.send_signal(signal.SIGTERM)
            assert await discord.until(lambda: "Stopping" in bot.log)
    assert await bot.exited() == 0
    assert balance(held) == 3
    assert discord.problems == []


async def test_sigterm_during_login_exits_with_zero(discord: FakeDiscord, launch: Launch) -> None:
    discord.latency = 0.5
    bot = await launch(wait=False)
    assert await discord.until(lambda: discord.requests, 30)
    assert await bot.stop() == 0
    assert [line for line in bot.log.splitlines() if " INFO " not in line] == []


async def test_commands_are_listed_once_and_synced_only_when_they_change(discord: FakeDiscord, launch: Launch) -> None:
    def listed() -> list[str | None]:
        return [scope for scope, commands in discord.commands.items() for c in commands if c["name"] == "twists"]

    bot = await launch(env={"DISCORD_GUILD_ID": discord.guild["id"]})
    assert listed() == [discord.guild["id"]]
    await bot.stop()

    bot = await launch()
    assert listed() == [None]
    syncs = discord.sync_count
    await discord.drop_gateway()
    assert await discord.until(lambda: discord.resume_count == 1)
    assert (await discord.slash("twists")).acknowledged
    await bot.stop()

    await launch()
    assert (listed(), discord.sync_count, discord.problems) == ([None], syncs, [])


async def test_health_tells_whether_the_gateway_is_connected(
    discord: FakeDiscord, launch: Launch, tmp_path: Path
) -> None:
    bot = await launch(env={"TMPDIR": str(tmp_path)})
    assert await discord.until(lambda: "https://discord.com/oauth2/authorize" in bot.log), bot.log
    assert f"Database: {tmp_path}/data/twistkeeper.db" in bot.log
    assert command(tmp_path, "health") == (0, "Connected to Discord.\n")

    await discord.go_offline()
    assert await discord.until(lambda: not list(tmp_path.glob("*.connected")))
    assert command(tmp_path, "health") == (1, "Not connected to Discord.\n")
    assert await bot.stop() == 0
    assert "Traceback" not in bot.log
    assert TOKEN not in bot.log


async def test_a_backup_made_while_playing_can_be_restored_and_moved(
    discord: FakeDiscord, launch: Launch, tmp_path: Path
) -> None:
    bot = await launch()
    await start_session(discord)
    await use_theme(discord)
    assert command(tmp_path, "backup", "copy.db") == (0, f"Backed up to {tmp_path}/copy.db\n")
    assert balance(await discord.slash("plot-immunity", IMMUNITY)) == 3
    assert command(tmp_path, "backup", "nightly/")[0] == 0
    assert [copy.name[-10:] for copy in (tmp_path / "nightly").iterdir()] == ["-backup.db"]
    refusal = f"The database at {tmp_path}/data/twistkeeper.db is in use: stop the bot, then move.\n"
    assert command(tmp_path, "move", "sqlite:///moved.db") == (1, refusal)
    await bot.stop()

    assert "is kept at" in command(tmp_path, "restore", "copy.db")[1]
    assert command(tmp_path, "move", "sqlite:///moved.db")[0] == 0
    again = await launch(env={"DATABASE_URL": "sqlite:///moved.db"})
    assert balance(await use_theme(discord)) == 7

    assert ["database is NEW" in started.log for started in (bot, again)] == [True, False]
    assert await discord.until(lambda: "Backed up to" in again.log), again.log
    [daily] = tmp_path.glob("backups/moved-*-daily.db")
    with closing(sqlite3.connect(daily)) as copy:
        assert copy.execute("SELECT count(*) FROM game").fetchone() == (1,)
