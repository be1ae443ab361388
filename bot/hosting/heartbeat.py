"""The bot touches a file every second while it is connected to Discord. `twistkeeper health` checks that file's age."""

import hashlib
import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path

STALE_AFTER = 15  # seconds


def path() -> Path:
    """The file is in the temporary folder, which is a container's own. The data volume may be shared."""
    process = os.fsencode(f"{Path.cwd()} {os.environ.get('SHARD_IDS', '')}")
    return Path(tempfile.gettempdir(), f"twistkeeper-{hashlib.sha256(process).hexdigest()[:16]}.connected")


def beat() -> None:
    # A full disk is no reason to stop answering; `health` will report it as a fault.
    with suppress(OSError):
        path().touch(mode=0o600)


def clear() -> None:
    with suppress(OSError):
        path().unlink()


def is_fresh() -> bool:
    try:
        return time.time() - path().stat().st_mtime < STALE_AFTER
    except OSError:
        return False
