#!/usr/bin/env python3
"""Set up .venv with the locked versions, and run Twistkeeper. Needs nothing but Python.

python3 run.py                     run the bot
python3 run.py demo                try it in a browser, without a token
python3 run.py test [ARGUMENTS]    run the tests
python3 run.py lint                run the linter, the type checker and the import contracts
python3 run.py quick               the same, and then the fast tests
python3 run.py --help              the other commands
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
STAMP = VENV / "installed-by-run.txt"
UV, UV_VENV = "uv==0.13.15", ROOT / ".venv-uv"
WINDOWS = os.name == "nt"
SCRIPTS = "Scripts" if WINDOWS else "bin"
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
SLOW_FOLDERS = ("campaign", "demo", "faults", "hosting", "loopback", "releases", "store")
FAST_TESTS = ["-m", "not slow", *(f"--ignore=tests/{folder}" for folder in SLOW_FOLDERS)]


def main(arguments: list[str]) -> NoReturn:
    if sys.version_info < (3, 11):  # noqa: UP036 (older versions get this far)
        sys.exit(f"Twistkeeper needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    try:
        set_up(parts_for(arguments))
    except OSError as error:
        sys.exit(f"Twistkeeper can't be set up in {ROOT}: {error}.")
    except KeyboardInterrupt:
        sys.exit("Set-up was interrupted: run this again to finish it.")
    quick = arguments[:1] == ["quick"]
    if quick or arguments[:1] == ["lint"]:
        failed = lint()
        if failed or not quick:
            sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
        arguments = ["test", *FAST_TESTS, *arguments[1:]]
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        # The packaging tests use uv.
        os.environ["PATH"] = os.pathsep.join([os.environ.get("PATH", os.defpath), str(UV_VENV / SCRIPTS)])
        # Tests of the real process spend much of their time waiting. The fast ones never wait.
        workers = min((os.cpu_count() or 1) * (1 if quick else 2), 6)
        # Without Python's cache, every worker would compile all the source and tests again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        become([str(VENV / SCRIPTS / "python"), "-m", "pytest", "-n", str(workers), *arguments[1:]])
    become([str(VENV / SCRIPTS / "twistkeeper"), *arguments])


def lint() -> list[str]:
    """Run the linters side by side, print their reports in turn, and return the names of those that failed."""
    running = [
        subprocess.Popen([VENV / SCRIPTS / tool, *options], cwd=ROOT, stdout=subprocess.PIPE)
        for tool, *options in LINTERS
    ]
    for linter in running:
        sys.stdout.buffer.write(linter.communicate()[0])
        sys.stdout.flush()
    return [command[0] for command, linter in zip(LINTERS, running, strict=True) if linter.returncode]


def parts_for(arguments: list[str]) -> set[str]:
    """The optional parts that this command needs, as options of `uv sync`."""
    if arguments[:1] in (["test"], ["lint"], ["quick"]):
        return {"--group=dev", "--extra=demo", "--extra=postgres"}
    if arguments[:1] == ["demo"]:
        return {"--extra=demo"}
    urls = [os.environ.get("DATABASE_URL", ""), *arguments]
    if Path(".env").is_file():
        # Nothing is installed yet to decode it, and the ASCII in it is enough for this.
        text = Path(".env").read_bytes().replace(b"\0", b"").decode("ascii", errors="ignore")
        urls += re.findall(r"(?im)^\s*(?:\w+ +)?DATABASE_URL\s*=(.*)", text.replace("\r", "\n"))
    return {"--extra=postgres"} if any(re.match(r"(?i)\W*postgres[\w+]*://", url) for url in urls) else set()


def set_up(parts: set[str]) -> None:
    """Installs into .venv. If it already holds these parts, this does nothing and needs no network."""
    stamp = STAMP.read_text().split() if STAMP.is_file() else []
    installed = set(stamp[1:])
    usable = is_usable(VENV)
    if usable and stamp[:1] == [fingerprint()] and parts <= installed:
        return
    if stamp and not usable:
        print("The Python that .venv was made with has changed or gone, so it is set up again.", file=sys.stderr)
    print("Installing Twistkeeper's dependencies into .venv ...", file=sys.stderr, flush=True)
    options = sorted(parts | installed)
    python = [] if usable else ["--python", os.path.realpath(sys.executable)]
    os.environ["UV_PROJECT_ENVIRONMENT"] = str(VENV)
    step(
        [find_uv(), "sync", "--quiet", "--frozen", "--inexact", "--no-default-groups", *python, *options],
        "The dependencies could not be installed: check the network, and run this again.",
    )
    STAMP.write_text("\n".join([fingerprint(), *options]))


def fingerprint() -> str:
    """A hash that changes with the lock, with the folder's place, and when a package is added or removed."""
    packages = [*VENV.glob("lib/*/site-packages/*.dist-info"), *VENV.glob("Lib/site-packages/*.dist-info")]
    locked = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "uv.lock"))
    return hashlib.sha256(locked + repr(sorted(packages)).encode()).hexdigest()


def is_usable(venv: Path) -> bool:
    """Whether its Python still starts and finds its packages, which are in a folder named for Python's version."""
    probe = "import os, sys, sysconfig; sys.exit(not os.path.isdir(sysconfig.get_path('purelib')))"
    try:
        return not subprocess.call([venv / SCRIPTS / "python", "-I", "-c", probe], stderr=subprocess.DEVNULL)
    except OSError:
        return False


def find_uv() -> str:
    """The path of uv, which installs from the lock file. If the machine has no uv, the project gets its own copy."""
    private = UV_VENV / SCRIPTS / ("uv.exe" if WINDOWS else "uv")
    if shutil.which("uv"):
        return "uv"
    if not private.exists():
        UV_VENV.mkdir(exist_ok=True)
        step(
            [sys.executable, "-m", "venv", "--clear", str(UV_VENV)],
            "Python's venv module is incomplete: on Debian or Ubuntu, run sudo apt install python3-venv.",
        )
        step(
            [str(UV_VENV / SCRIPTS / "python"), "-m", "pip", "install", "-q", "--disable-pip-version-check", UV],
            "uv, the installer, could not be downloaded: check the network, and run this again.",
        )
    return str(private)


def step(command: list[str], failure: str) -> None:
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(failure)


def become(command: list[str]) -> NoReturn:
    """Replace this process, so that signals and the exit code are the program's own."""
    if not WINDOWS:
        os.execv(command[0], command)
    # Windows has no exec, but sends Ctrl+C to the child as well: wait for it to finish.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
