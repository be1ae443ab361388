"""A throwaway PostgreSQL server on 127.0.0.1."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path


def find_programs() -> Path | None:
    on_path = shutil.which("initdb")
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), *filter(None, [on_path])]
    return Path(found[0]).parent if found else None


class Postgres:
    def __init__(self, *, durable: bool = False) -> None:
        programs = find_programs()
        if programs is None:
            raise FileNotFoundError("PostgreSQL's initdb is not installed")
        self._programs, self._durable, self._databases = programs, durable, 0
        self._folder = Path(tempfile.mkdtemp(prefix="twistkeeper-postgres-"))
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]

    def __enter__(self) -> "Postgres":
        self._run("initdb", "-D", "data", "-U", "twistkeeper", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        try:
            self.stop()
        finally:
            shutil.rmtree(self._folder)

    def start(self) -> None:
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder}"
        if not self._durable:
            # Compiling each scan of a whole table, as in emptying one, would be most of the server's work.
            options += " -c fsync=off -c jit=off"
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self, mode: str = "immediate") -> None:
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", mode)

    def new_database(self) -> str:
        self._databases += 1
        name = f"game{self._databases}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "twistkeeper", name)
        return f"postgresql://twistkeeper@127.0.0.1:{self.port}/{name}"

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self._programs / program), *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)
