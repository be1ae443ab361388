"""Settings of Python itself that suit a running bot. `docs/performance.md` says what each gains."""

import ctypes
import gc
import platform
import sys

# From glibc's malloc.h.
_M_ARENA_MAX = -8


def tune_threads() -> None:
    """Call this before any thread starts."""
    # With the default of 5 ms an export delays other games more, and below 2 ms the switching itself slows a burst.
    sys.setswitchinterval(0.002)
    # glibc gives each thread a heap, so what an export frees on one couldn't be used by the next export on another.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def tune_collector() -> None:
    """Call this once the commands are loaded. The collector then skips all that code, and runs less often."""
    gc.collect()
    gc.freeze()
    # A burst's interactions hold cycles and outlive young collections, so full ones must stay frequent.
    gc.set_threshold(10_000, 1, 1)
