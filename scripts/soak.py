"""The long version of the fault tests: many kills and many races, on the real process over the loopback Discord.

    python scripts/soak.py [--database sqlite|postgres] [--kills 200] [--races 10000] [--seed 1]

It exits with an error at the first change that was lost, doubled, half applied or never announced, for a notice
that was lost or needlessly repeated, and for a board that never catches up.
"""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.faults import storms
from tests.faults.audit import boards_catch_up
from tests.faults.rig import rigged
from tests.support.postgres import Postgres


def progress(label: str, every: int):
    """Says so each time that the count passes a multiple of `every`."""
    said = 0

    def report(done: int) -> None:
        nonlocal said
        if done // every > said // every:
            print(f"  {label}: {done:,}", file=sys.stderr, flush=True)
        said = done

    return report


def listed(counts: Counter) -> str:
    return ", ".join(f"{number:,} {what}" for what, number in counts.most_common())


async def kill(name: str, url: str, folder: Path, count: int, seed: int) -> str:
    async with rigged(url, folder) as rig:
        fates = await storms.kills(rig, count, random.Random(seed), report=progress(f"{name} kills", 20))
        assert " ERROR " not in rig.log, rig.log
    by_fate, cut_off = Counter(), Counter()
    for (step, fate), number in fates.steps.items():
        by_fate[fate] += number
        cut_off[step] += 0 if fate == "confirmed" else number
    return (
        f"{count} kills, {fates.commands.total():,} commands ({listed(fates.commands)})\n"
        f"  {by_fate.total():,} steps of errands ({listed(by_fate)})\n"
        f"  steps that got no answer: {listed(cut_off)}\n"
        f"  notices: {listed(fates.notices)}"
    )


async def race(name: str, url: str, folder: Path, count: int, processes: int) -> str:
    """Half of the commands race for Twists or the free Effect, and half for a step of an errand."""
    async with rigged(url, folder, shards=processes) as rig:
        await rig.launch_together()
        winners = await storms.races(rig, count // 2, progress(f"{name} racing spends", 1_000))
        heats = await storms.raced_errands(rig, count // 2, progress(f"{name} racing steps", 1_000))
        await boards_catch_up(rig)
        assert " ERROR " not in rig.log, rig.log
    assert set(winners) == {1}, f"heats, by their number of winners: {winners}"
    total = winners[1] + heats.total()
    return (
        f"{storms.RACERS * total:,} racing commands, {processes} process(es), {total:,} heats of 1 winner\n"
        f"  {winners[1]:,} spends, {listed(heats)}"
    )


def soak(name: str, options: argparse.Namespace) -> None:
    runs = [(kill, options.kills, options.seed), (race, options.races // 2, 1), (race, options.races // 2, 2)]
    with ExitStack() as stack:
        server = stack.enter_context(Postgres(durable=True)) if name == "postgres" else None
        for run, count, setting in runs:
            if count:
                folder, started = Path(stack.enter_context(tempfile.TemporaryDirectory())), time.monotonic()
                url = server.new_database() if server else f"sqlite:///{folder}/soak.db"
                outcome = asyncio.run(run(name, url, folder, count, setting))
                print(f"{name}: {outcome}\n  in {time.monotonic() - started:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--database", choices=["sqlite", "postgres"], help="both, unless given")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--races", type=int, default=10_000, help="half through one process, and half through two")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for name in [options.database] if options.database else ["sqlite", "postgres"]:
        soak(name, options)


if __name__ == "__main__":
    main()
