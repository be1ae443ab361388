"""The bot's process, and the guard that keeps it from reaching anything but this machine."""

import asyncio
import shutil
import signal
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tests.loopback.protocol import DriverError

# Python only prints an exception raised in sitecustomize and carries on, hence the os._exit.
SITECUSTOMIZE = """
import os, sys

def _guard(event, args):
    if event == "socket.getaddrinfo":
        host = args[0]
    elif event == "socket.connect" and isinstance(args[1], tuple):
        host = args[1][0]
    else:
        return
    if host not in (None, "127.0.0.1", "::1", "localhost"):
        raise PermissionError(f"fake_discord: refusing to reach {host!r}")

try:
    sys.addaudithook(_guard)
    import discord.asset, discord.gateway, discord.http, yarl
    _url = os.environ["FAKE_DISCORD_URL"]
    for _owner, _name, _value in (
        (discord.http.Route, "BASE", _url + "/api/v10"),
        (discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL("ws" + _url[4:] + "/gateway")),
        (discord.asset.Asset, "BASE", _url + "/cdn"),
    ):
        getattr(_owner, _name)  # a rename in discord.py must stop the process
        setattr(_owner, _name, _value)
except BaseException as _error:
    print("fake_discord: cannot redirect discord.py:", repr(_error), file=sys.stderr, flush=True)
    os._exit(97)
"""


@dataclass
class BotProcess:
    process: asyncio.subprocess.Process
    log_path: Path

    @property
    def log(self) -> str:
        return self.log_path.read_text(errors="replace")

    async def stop(self, sig: int = signal.SIGTERM, timeout: float = 10) -> int:
        """Signal the process and return its exit code (negative: killed by that signal)."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                self.process.send_signal(sig)
        return await self.exited(timeout)

    async def exited(self, timeout: float = 30) -> int:
        """Wait for the process to end by itself, and return its exit code."""
        return await asyncio.wait_for(self.process.wait(), timeout)


def interpreter(argv: list[str], path: str) -> list[str]:
    """The Python command line, flags included, under which `argv` will run."""
    program = shutil.which(argv[0], path=path)
    if program is None:
        raise DriverError(f"{argv[0]!r} is not an executable")
    words = [program, *argv[1:]]
    if not Path(program).name.startswith("python"):
        with open(program, "rb") as script:
            first = script.readline(4096).decode(errors="replace")
        words = first[2:].split() if first.startswith("#!") else []
    if not words or not Path(words[0]).name.startswith("python"):
        raise DriverError(f"cannot tell which Python runs {argv[0]!r}; pass [python, script, ...]")
    for index, word in enumerate(words[1:], 1):
        if word in ("-m", "-c") or not word.startswith("-"):
            return words[:index]
    return words
