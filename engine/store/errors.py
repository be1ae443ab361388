"""What stands between the program and a database, in words for the host."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError


class DatabaseTrouble(Exception):
    """One sentence for the host. It never holds the password."""


@contextmanager
def explained(failure: str, written: Path | None = None) -> Iterator[None]:
    """Follows `failure` with its cause, which may be that the file to be `written` is out of this user's reach."""
    try:
        yield
    except (OSError, ValueError, SQLAlchemyError, sqlite3.Error) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".") or "it did not answer"
        raise DatabaseTrouble(f"{failure}: {(written and unwritable(written)) or cause}.") from error


def unwritable(file: Path) -> str | None:
    """Why this user can't write the file, and the remedy. SQLite also makes files beside it."""
    folder = next(parent for parent in file.parents if os.path.exists(parent))
    if not folder.is_dir():
        return f"{folder} is a file, not a folder, so choose another place"
    user = f"user {os.getuid()}" if hasattr(os, "getuid") else "this user"
    for place in (folder, file, Path(f"{file}-wal"), Path(f"{file}-shm")):
        if os.path.exists(place) and not os.access(place, os.W_OK):
            owned = file.parent if place == folder else place
            return f"{user} can't write to {place}, so make that user the owner of {owned}, or choose another place"
    return None
