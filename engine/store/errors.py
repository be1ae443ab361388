"""Explains to the bot's host why a database can't be opened or written."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError


class DatabaseTrouble(Exception):
    """The database can't be used. The message is one sentence for the host, and never holds the password."""


@contextmanager
def explained(failure: str, written: Path | None = None) -> Iterator[None]:
    """Turn a database or file error into a `DatabaseTrouble` that says `failure`, and then its cause.

    If this user isn't allowed to write the file `written`, that is given as the cause.
    """
    try:
        yield
    except (OSError, ValueError, SQLAlchemyError, sqlite3.Error) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".") or "it did not answer"
        raise DatabaseTrouble(f"{failure}: {(written and unwritable(written)) or cause}.") from error


def unwritable(file: Path) -> str | None:
    """Why this user can't write the file or those that SQLite makes beside it, and the remedy. None if they can."""
    folder = next(parent for parent in file.parents if os.path.exists(parent))
    if not folder.is_dir():
        return f"{folder} is a file, not a folder, so choose another place"
    user = f"user {os.getuid()}" if hasattr(os, "getuid") else "this user"
    for place in (folder, file, Path(f"{file}-wal"), Path(f"{file}-shm")):
        if os.path.exists(place) and not os.access(place, os.W_OK):
            owned = file.parent if place == folder else place
            return f"{user} can't write to {place}, so make that user the owner of {owned}, or choose another place"
    return None
