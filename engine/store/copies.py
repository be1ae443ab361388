"""Making backups of a SQLite file, and naming and listing them in the folder beside it."""

import os
import re
import secrets
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from engine.store.engines import LOCK_WAIT

# The privacy page promises this of every copy that the bot makes by itself.
LIFETIME = timedelta(days=7)
AUTOMATIC = r"(daily|before-\w+)\.db(\.\w+\.partial)?"
_STAMP = "%Y%m%d-%H%M%S"


def folder(path: Path) -> Path:
    return path.parent / "backups"


def copy_name(path: Path, why: str) -> Path:
    return folder(path) / f"{path.stem}-{datetime.now(UTC):{_STAMP}}-{secrets.token_hex(2)}-{why}.db"


def ages(path: Path, ending: str) -> dict[Path, timedelta]:
    """The age of each of this database's backups whose name ends in the pattern `ending`, newest first."""
    name = re.compile(rf"{re.escape(path.stem)}-(\d{{8}}-\d{{6}})-[0-9a-f]{{4}}-{ending}")
    now = datetime.now(UTC)
    return {
        copy: now - datetime.strptime(found[1], _STAMP).replace(tzinfo=UTC)
        for copy in sorted(folder(path).glob("*"), reverse=True)
        if (found := name.fullmatch(copy.name))
    }


def copy_sqlite(path: Path, target: Path) -> Path:
    """Copy with `VACUUM INTO`, because a plain copy of the file loses what is still in the write-ahead log."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.{secrets.token_hex(4)}.partial")
    try:
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(path, timeout=LOCK_WAIT)) as source:
            source.execute("VACUUM INTO ?", (str(partial),))
        with closing(sqlite3.connect(partial)) as copy, copy:
            # Or a game that is restored after its purge would be purged again at once.
            copy.execute("UPDATE game SET removed_at = NULL WHERE removed_at IS NOT NULL")
        # Older SQLite leaves the copy in the system's cache.
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    return target
