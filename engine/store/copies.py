"""Whole copies of a SQLite file."""

import os
import secrets
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection


def copy_name(path: Path, why: str) -> Path:
    stamp = f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"
    return path.parent / "backups" / f"{path.stem}-{stamp}-{why}.db"


def copy_sqlite(connection: Connection, target: Path) -> Path:
    """`VACUUM INTO`, because a plain copy of the file loses what is still in the write-ahead log."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.{secrets.token_hex(4)}.partial")
    try:
        partial.touch(mode=0o600)
        connection.exec_driver_sql("VACUUM INTO ?", (str(partial),))
        # Older SQLite leaves the copy in the system's cache.
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    return target
