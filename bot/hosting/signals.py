"""Handles SIGTERM and Ctrl+C. At any stage, either makes the program finish its work and exit with 0."""

import logging
import os
import signal
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from threading import Timer
from typing import Any

# After this long the process exits unfinished. That is safe, since every change that was confirmed is on disk.
SHUTDOWN_SECONDS = 15


def exit_at_once() -> None:
    """Makes a signal end the process directly, for use before anything is open.

    Raising an exception wouldn't do, since a module that is being imported could swallow it.
    """
    _on_stop(lambda *_: os._exit(0))


@contextmanager
def interrupting() -> Iterator[None]:
    """Makes a signal raise inside the block, so that a prompt can restore the terminal before the program exits."""
    _on_stop(signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        print()
        raise SystemExit(0) from None
    finally:
        exit_at_once()


def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Runs `work` until a signal cancels it. It then has `SHUTDOWN_SECONDS` to clean up, whatever signals follow."""
    import asyncio

    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        task = loop.create_task(work)
        last_resort = Timer(SHUTDOWN_SECONDS, _give_up)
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
    log = logging.getLogger("twistkeeper")
    log.error("Still not finished %d s after being told to stop, so leaving now", SHUTDOWN_SECONDS)
    os._exit(1)


def _on_stop(handler: Callable[..., object] | signal.Handlers) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handler)
