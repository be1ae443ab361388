import subprocess
import sys

STUBBORN = """
import asyncio, contextlib, signal
from bot.hosting import signals

async def work():
    signal.raise_signal(signal.SIGTERM)
    while True:
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.sleep(60)

signals.SHUTDOWN_SECONDS = 0
signals.run_until_stopped(work())
"""


def test_a_process_that_cannot_finish_says_so_and_ends_all_the_same() -> None:
    done = subprocess.run([sys.executable, "-c", STUBBORN], capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stderr) == (1, "Still not finished 0 s after being told to stop, so leaving now\n")
