"""A whole game as versioned JSON: one record a line, so that a person can read it and search it."""

import gzip
import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from io import BytesIO
from typing import Any, TypeVar

from pydantic import ValidationError

from engine.formats.game.checks import Damaged, check_archive, check_values
from engine.records.actions import ROW_KINDS, Action, Archive
from engine.records.base import adapter, new_ids
from engine.records.events import EVENTS
from engine.rules.refusals import BadInput, LimitReached, Refusal

T = TypeVar("T")
FORMAT = "twistkeeper-game"
VERSION = 1
FILE_BYTES = 25 * 2**20
UNPACKED_BYTES = 100 * 2**20
_FOREIGN = "That isn't a Twistkeeper game. Send the file that `/game export` made, as it is."


def plain_action(action: Action) -> dict[str, Any]:
    event = action.event
    plain: dict[str, Any] = adapter(Action).dump_python(action, mode="json", exclude={"event"})
    return {"kind": type(event).__name__, **plain, "event": adapter(type(event)).dump_python(event, mode="json")}


def write(archive: Archive, *, whole: bool) -> bytes:
    # A record at a time: one call over the whole game would hold the GIL, and several copies of the text.
    file = BytesIO()
    file.writelines(piece.encode() for piece in _pieces(archive, whole))
    return file.getvalue()


def _pieces(archive: Archive, whole: bool) -> Iterator[str]:
    head = {"format": FORMAT, "version": VERSION, "audience": "gm" if whole else "players"}
    yield "{\n" + ",\n".join(f"{json.dumps(name)}: {json.dumps(value)}" for name, value in head.items())
    for kind in ROW_KINDS:
        rows = (row for row in archive.rows if type(row) is kind)
        yield from _lines(kind, (adapter(kind).dump_python(row, mode="json") for row in rows))
    yield from _lines(Action, map(plain_action, archive.actions))
    yield "\n}\n"


def _lines(kind: type[Any], records: Iterable[Any]) -> Iterator[str]:
    yield f',\n"{kind.__name__}": ['
    for number, record in enumerate(records):
        yield (",\n  " if number else "\n  ") + json.dumps(record, ensure_ascii=False)
    yield "\n]"


def write_personal(user_id: int, games: list[dict[str, Any]]) -> bytes:
    document = {"format": "twistkeeper-personal-data", "discord_id": str(user_id), "games": games}
    return json.dumps(document, ensure_ascii=False, indent=2).encode()


def fit(data: bytes, upload_limit: int) -> tuple[bytes, bool]:
    """The file to send, and whether it had to be compressed."""
    if len(data) <= min(upload_limit, FILE_BYTES):
        return data, False
    packed = gzip.compress(data, compresslevel=6)
    if len(packed) > min(upload_limit, FILE_BYTES) or len(data) > UNPACKED_BYTES:
        raise LimitReached(
            "This is too big for a Discord upload, even compressed. The host can copy it with `twistkeeper backup`."
        )
    return packed, True


def read(data: bytes) -> Archive:
    """A checked game in which every id is new."""
    document = _document(_unpacked(data))
    check_values(document)
    ids: defaultdict[str, str] = defaultdict(new_ids().__next__)
    rows = [_record(kind, record, ids, place) for kind in ROW_KINDS for place, record in _section(document, kind)]
    actions = []
    for place, record in _section(document, Action):
        kind = EVENTS.get(str(record.get("kind")))
        if kind is None:
            raise Damaged("{} is of no known kind", place)
        event = _record(kind, record.get("event"), ids, place)
        actions.append(replace(_record(Action, record | {"event": {}}, ids, place), event=event))
    archive = Archive(tuple(rows), tuple(actions))
    check_archive(archive)
    return archive


def _unpacked(data: bytes) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    stream = zlib.decompressobj(wbits=31)
    try:
        unpacked = stream.decompress(data, UNPACKED_BYTES + 1)
    except zlib.error:
        raise Damaged("it can't be decompressed") from None
    if len(unpacked) > UNPACKED_BYTES:
        raise LimitReached(
            f"Decompressed, that file is over the limit of {UNPACKED_BYTES // 2**20} MB. Nothing was imported."
        )
    if not stream.eof:
        raise Damaged("it is cut short")
    return unpacked


def _document(data: bytes) -> dict[str, Any]:
    try:
        # `json` works out UTF-8, 16 or 32 itself. The hook lets other threads run, which its C scanner alone wouldn't.
        document = json.loads(data, object_hook=lambda record: record)
    except RecursionError:
        raise Damaged("it is nested too deeply") from None
    except ValueError as error:
        if FORMAT.encode() not in data[:4096].replace(b"\0", b""):
            raise BadInput(_FOREIGN) from None
        if isinstance(error, UnicodeDecodeError):
            raise Damaged("it was saved in an encoding other than UTF-8") from None
        raise Damaged("it is cut short or isn't valid JSON at line {}", getattr(error, "lineno", "?")) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BadInput(_FOREIGN)
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise Damaged("it has no version")
    if version > VERSION:
        raise BadInput(
            "That export is from a newer Twistkeeper than this one. Ask the host to upgrade, then import it."
        )
    if document.get("audience") != "gm":
        raise BadInput("That is a player's export, without the GM's part. Ask the GM to run `/game export`.")
    return document


def _section(document: dict[str, Any], kind: type[Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """It takes each record out of the document, so that a game is never in memory twice over."""
    records = document.get(kind.__name__)
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise Damaged("its {} section is missing or isn't a list of records", kind.__name__)
    records.reverse()
    for number in range(1, len(records) + 1):
        yield f"{kind.__name__} {number}", records.pop()


def _record(kind: type[T], record: object, ids: dict[str, str], place: str) -> T:
    try:
        return adapter(kind).validate_python(record, context=ids, extra="forbid" if kind is not Action else None)
    except ValidationError as error:
        first = error.errors()[0]
        raise Damaged("in {}, {}: {}", place, ".".join(map(str, first["loc"])), first["msg"]) from None
    except Refusal as error:
        raise Damaged("in {}: {}", place, str(error).rstrip(".")) from None
