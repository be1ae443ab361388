import signal
import stat
import termios
from pathlib import Path

from tests.hosting.table import Launch
from tests.hosting.terminal import Terminal
from tests.loopback import TOKEN, FakeDiscord

NO_TOKEN = {"DISCORD_TOKEN": ""}


async def test_a_token_pasted_at_the_prompt_is_hidden_saved_privately_and_used(
    launch: Launch, terminal: Terminal, tmp_path: Path
) -> None:
    bot = await launch(env=NO_TOKEN, terminal=terminal.device, wait=False)
    await terminal.shows("Token: ")
    assert "https://discord.com/developers/applications" in terminal.screen
    terminal.enter("my-client-secret")
    await terminal.shows("Token: ", times=2)
    assert "That isn't a bot token" in terminal.screen
    terminal.enter(f"Bot {TOKEN} ")
    await terminal.shows("https://discord.com/oauth2/authorize")
    assert await bot.stop(signal.SIGINT) == 0
    assert TOKEN not in terminal.screen
    assert (tmp_path / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert stat.S_IMODE((tmp_path / ".env").stat().st_mode) == 0o600


async def test_leaving_the_prompt_writes_nothing_and_restores_the_terminal(
    launch: Launch, terminal: Terminal, tmp_path: Path
) -> None:
    bot = await launch(env=NO_TOKEN, terminal=terminal.device, wait=False)
    await terminal.shows("Token: ")
    assert await bot.stop(signal.SIGINT) == 0
    assert termios.tcgetattr(terminal.device)[3] & termios.ECHO
    assert list(tmp_path.iterdir()) == []


async def test_without_a_terminal_the_steps_are_printed_and_the_exit_is_not_zero(
    discord: FakeDiscord, launch: Launch, tmp_path: Path
) -> None:
    bot = await launch(env=NO_TOKEN, wait=False)
    assert await bot.exited() == 1
    for step in ("New Application", "Reset Token", "DISCORD_TOKEN=", "twistkeeper demo"):
        assert step in bot.log
    assert (discord.requests, list(tmp_path.iterdir())) == ([], [])


async def test_a_file_that_notepad_named_env_txt_is_pointed_out(launch: Launch, tmp_path: Path) -> None:
    (tmp_path / ".env.txt").write_text(f"DISCORD_TOKEN={TOKEN}")
    bot = await launch(env=NO_TOKEN, wait=False)
    assert await bot.exited() == 1
    assert bot.log == "There is no DISCORD_TOKEN, and .env.txt isn't read: rename it to .env.\n"
