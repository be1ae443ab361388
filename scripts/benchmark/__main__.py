"""Runs the benchmark, or some parts of it: `python -m scripts.benchmark [PART ...]`."""

import argparse
import asyncio
import gc
import os
import platform
import sqlite3
import tempfile
import time
from pathlib import Path

from scripts.benchmark.parts import PARTS
from scripts.benchmark.players import Failed
from scripts.benchmark.stage import Stage


async def run(names: list[str], folder: Path) -> list[str]:
    """Returns the parts in which a command failed."""
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")
    began, failed = time.monotonic(), []
    # A collection here would be timed as the bot's slowness.
    gc.disable()
    for name in names:
        print(f"\n{name}: {PARTS[name].__doc__}", flush=True)
        try:
            await PARTS[name](Stage(folder))
        except Failed as failure:
            print(f"  FAILED: {failure}", flush=True)
            failed.append(name)
        gc.collect()
    print(f"\nDone in {time.monotonic() - began:.0f} s.")
    return failed


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m scripts.benchmark",
        description="Time the bot's real process over a loopback Discord, beside the least that a bot can do.",
        epilog="\n".join(["parts:", *(f"  {name:<14}{part.__doc__}" for name, part in PARTS.items())]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", metavar="PART", nargs="*", help="default: all of them")
    parser.add_argument("--keep", metavar="FOLDER", type=Path, help="keep the prepared databases here, and reuse them")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory(prefix="twistkeeper-benchmark-") as temporary:
        folder = (options.keep or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        if failed := asyncio.run(run(options.parts or list(PARTS), folder)):
            raise SystemExit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
