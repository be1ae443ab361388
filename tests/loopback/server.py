"""The server on 127.0.0.1, and starting bots that are redirected to it."""

import asyncio
import os
import shutil
import signal
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from aiohttp import web

from tests.loopback.people import People
from tests.loopback.process import SITECUSTOMIZE, BotProcess, interpreter
from tests.loopback.protocol import TOKEN, DriverError

_REDIRECTED: set[tuple[str, ...]] = set()


class FakeDiscord(People):
    """Starts with one guild (`guild`), one text channel (`channel`), `admin` and a plain `user`."""

    def __init__(self, *, spec: str | Path | None = None, shards: int = 1, latency: float = 0) -> None:
        super().__init__(shards, Path(spec) if spec else None, latency)
        self._bots: list[BotProcess] = []
        self._port = 0

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=100 * 2**20)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/cdn/attachments/{id}/{name}", self._cdn)
        app.router.add_route("*", "/api/v10{path:/.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await self.go_online()
        self._dir = Path(tempfile.mkdtemp(prefix="fake-discord-"))
        (self._dir / "sitecustomize.py").write_text(SITECUSTOMIZE)
        return self

    async def __aexit__(self, *exc_info: object) -> None:
        for bot in self._bots:
            await bot.stop(signal.SIGKILL)
        await self._runner.cleanup()
        shutil.rmtree(self._dir)

    async def go_offline(self) -> None:
        """Refuse new connections and drop the gateway's, as if the network were gone."""
        await self._site.stop()
        await self.drop_gateway()

    async def go_online(self) -> None:
        self._site = web.TCPSite(self._runner, "127.0.0.1", self._port, backlog=2048)
        await self._site.start()
        self._port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{self._port}"

    async def launch(
        self,
        argv: list[str],
        *,
        env: dict[str, str] | None = None,
        cwd: str | Path | None = None,
        token_env: str = "DISCORD_TOKEN",
        shard_ids: Sequence[int] | None = None,
        terminal: int | None = None,
        wait: bool = True,
        timeout: float = 30,
    ) -> BotProcess:
        """Start a console script, or [python, "-m", ...], redirected to this server.

        `shard_ids` sets SHARD_COUNT and SHARD_IDS, and leaves other processes' shards connected.
        `terminal` is a pty's descriptor, to use instead of the log file.
        With `wait`, returns once its shards have their guilds and, if it runs shard 0, commands are registered.
        discord.py fires on_ready about two seconds after that.
        """
        environ = {k: os.environ[k] for k in ("PATH", "HOME", "LANG") if k in os.environ}
        if shard_ids is not None:
            environ |= {"SHARD_COUNT": str(self.shards), "SHARD_IDS": ",".join(map(str, shard_ids))}
        environ |= {token_env: TOKEN, "PYTHONUNBUFFERED": "1", **(env or {}), "FAKE_DISCORD_URL": self.url}
        environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(self._dir), environ.get("PYTHONPATH")]))
        if os.sep in argv[0]:
            argv = [os.path.abspath(argv[0]), *argv[1:]]
        await self._prove_redirect(argv, environ, cwd)
        shards = range(self.shards) if shard_ids is None else shard_ids
        for shard in shards:
            self._sessions.pop(shard, None)
        handle, log_name = tempfile.mkstemp(".log", "bot-", self._dir)
        stdin, output = (asyncio.subprocess.DEVNULL, handle) if terminal is None else (terminal, terminal)
        try:
            process = await asyncio.create_subprocess_exec(
                *argv,
                env=environ,
                cwd=cwd,
                stdin=stdin,
                stdout=output,
                stderr=output,
                start_new_session=terminal is not None,  # or /dev/tty would be the terminal of whoever runs the tests
            )
        finally:
            os.close(handle)
        self._bots.append(bot := BotProcess(process, Path(log_name)))

        def up() -> bool:
            return self.shards_connected(shards) and (0 not in shards or any(self.commands.values()))

        if wait:
            await self.until(lambda: up() or process.returncode is not None, timeout)
            if not up():
                raise DriverError(f"bot did not come up (exit code {process.returncode}):\n{bot.log}")
        return bot

    async def _prove_redirect(self, argv: list[str], environ: dict[str, str], cwd: str | Path | None) -> None:
        """-I, -E and -S skip our sitecustomize, so prove the redirect before any bot code runs."""
        python = interpreter(argv, environ.get("PATH", os.defpath))
        # Each server's folder holds the same file, so one proof serves them all.
        settings = (f"{name}={value}" for name, value in environ.items() if name.startswith(("PYTHON", "PATH")))
        case = (*python, *sorted(setting.replace(str(self._dir), "") for setting in settings))
        if case in _REDIRECTED:
            return
        check = await asyncio.create_subprocess_exec(
            *python,
            *("-c", "import discord.http; print(discord.http.Route.BASE)"),
            env=environ,
            cwd=cwd,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
        )
        if (await check.communicate())[0].decode().strip() != f"{self.url}/api/v10":
            raise DriverError("the redirect does not apply to this interpreter; bot not started")
        _REDIRECTED.add(case)

    @staticmethod
    async def until(condition: Callable[[], object], timeout: float = 10) -> bool:
        """Poll until `condition` holds; False on timeout."""
        deadline = time.monotonic() + timeout
        while not condition():
            if time.monotonic() > deadline:
                return False
            await asyncio.sleep(0.01)
        return True
