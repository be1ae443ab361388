"""Keeps each of the bot's threads from holding on to freed memory of its own."""

import ctypes
import platform

# From glibc's malloc.h.
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call this before any thread starts.

    glibc gives each thread a heap, so what an export frees on one can't be used by the next export on another. Python's
    threads take turns anyway, so they seldom wait for a shared one.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
