"""python -m scripts.benchmark [PART ...]"""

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
from scripts.benchmark.stage import Stage


async def run(names: list[str], folder: Path) -> None:
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")
    began = time.monotonic()
    # A collection here would be timed as the bot's slowness.
    gc.disable()
    for name in names:
        print(f"\n{name}: {PARTS[name].__doc__}", flush=True)
        await PARTS[name](Stage(folder))
        gc.collect()
    print(f"\nDone in {time.monotonic() - began:.0f} s. Every answer was checked.")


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
        asyncio.run(run(options.parts or list(PARTS), folder))


if __name__ == "__main__":
    main()
