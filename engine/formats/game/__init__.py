"""A whole game as versioned JSON: one record a line, so that a person can read it and search it."""

import gzip
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from engine.formats.game import reading, writing
from engine.formats.game.layout import FORMAT, SECTIONS, VERSION, Record, Source, plain_action
from engine.records.actions import Action, Archive
from engine.rules.refusals import LimitReached

__all__ = [
    "FILE_BYTES",
    "FORMAT",
    "UNPACKED_BYTES",
    "VERSION",
    "Source",
    "fit",
    "plain_action",
    "read",
    "read_records",
    "write",
    "write_from",
    "write_personal",
]

FILE_BYTES = 25 * 2**20
UNPACKED_BYTES = 100 * 2**20
_TOO_BIG = "This is too big for a Discord upload, even compressed. The host can copy it with `twistkeeper backup`."


def read(data: bytes) -> Archive:
    """Read and check a whole export in memory. Every id in it is replaced by a new one."""
    order = list(SECTIONS.values())
    records = sorted(read_records(data), key=lambda record: order.index(type(record)))
    rows = tuple(record for record in records if not isinstance(record, Action))
    return Archive(rows, tuple(record for record in records if isinstance(record, Action)))


def read_records(data: bytes) -> Iterator[Record]:
    """Like `read`, but a record at a time and in the file's order. A fault may be raised as late as the last."""
    return reading.records(data, UNPACKED_BYTES)


def write(archive: Archive, *, whole: bool) -> bytes:
    records = (*archive.rows, *archive.actions)
    return write_from(lambda kind: (record for record in records if type(record) is kind), whole=whole)


def write_from(source: Source, *, whole: bool) -> bytes:
    return _joined(writing.game(source, whole))


def write_personal(user_id: int, games: Iterable[dict[str, Any]], drafts: Iterable[str] = ()) -> bytes:
    return _joined(writing.personal(user_id, games, drafts))


def _joined(pieces: Iterable[str]) -> bytes:
    """Join the pieces into a file, and refuse one that is bigger than an import would take."""
    file = BytesIO()
    for piece in pieces:
        file.write(piece.encode())
        if file.tell() > UNPACKED_BYTES:
            raise LimitReached(_TOO_BIG)
    return file.getvalue()


def fit(data: bytes, upload_limit: int) -> tuple[bytes, bool]:
    """The file to send, and whether it had to be compressed."""
    if len(data) <= min(upload_limit, FILE_BYTES):
        return data, False
    packed = gzip.compress(data, compresslevel=6)
    if len(packed) > min(upload_limit, FILE_BYTES) or len(data) > UNPACKED_BYTES:
        raise LimitReached(_TOO_BIG)
    return packed, True
