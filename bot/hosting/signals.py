"""SIGTERM and Ctrl+C both mean "finish and exit with 0", at whatever stage they come."""

import logging
import os
import signal
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from threading import Timer
from typing import Any

# Seconds for finishing. Leaving without is as safe as a crash: what was confirmed is on disk.
PATIENCE = 15


def exit_at_once() -> None:
    """For while nothing is open. An exception could be swallowed by whatever is being imported."""
    _on_stop(lambda *_: os._exit(0))


@contextmanager
def interrupting() -> Iterator[None]:
    """For a prompt, which has to put the terminal back as it was."""
    _on_stop(signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        print()
        raise SystemExit(0) from None
    finally:
        exit_at_once()


def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """The first signal cancels `work`. Later ones leave it to finish cleaning up, for as long as `PATIENCE` lasts."""
    import asyncio

    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        task = loop.create_task(work)
        last_resort = Timer(PATIENCE, _give_up)
        last_resort.daemon = True

        def stop(*_: object) -> None:
            _on_stop(lambda *_: None)
            loop.call_soon_threadsafe(task.cancel)
            loop.call_soon_threadsafe(last_resort.start)

        # Not `loop.add_signal_handler`, which Windows lacks.
        _on_stop(stop)
        try:
            with suppress(asyncio.CancelledError):
                loop.run_until_complete(task)
        finally:
            _on_stop(signal.SIG_IGN)


def _give_up() -> None:
    logging.getLogger("twistkeeper").error("Still not finished %d s after being told to stop, so leaving now", PATIENCE)
    os._exit(1)


def _on_stop(handler: Callable[..., object] | signal.Handlers) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handler)
