"""Reads an export's records, and refuses the file at the first one that is wrong."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from itertools import takewhile
from typing import Any

from pydantic import ValidationError

from engine.formats.game import unpacking
from engine.formats.game.checks import Checks
from engine.formats.game.layout import (
    FORMAT,
    SECTIONS,
    SECTIONS_OF_VERSION,
    VERSION,
    Damaged,
    Foreign,
    Record,
    build,
)
from engine.formats.game.scanning import END, Scanner
from engine.records.base import ID_BYTES
from engine.records.events import EVENTS
from engine.rules.refusals import BadInput, Refusal

_HEAD = {"format", "version", "audience"}
# How many characters past a bad record those keys are looked for.
_LOOK_AHEAD = 2**20
_MOST_ERRORS = 1_000


def records(data: bytes, most_bytes: int) -> Iterator[Record]:
    scanner = Scanner(unpacking.text(data, most_bytes))
    yield from scanner.in_runs(_checked(scanner))


def _checked(scanner: Scanner) -> Iterator[Record]:
    checks = Checks()
    rename = _renaming()
    head: dict[str, Any] = {}
    counts: Counter[str] = Counter()
    for name, value in scanner.entries:
        if name not in SECTIONS:
            head[name] = value
            if head.keys() >= _HEAD:
                _check_head(head)
            continue
        try:
            if value is END:
                checks.end_section(name)
                continue
            counts[name] += 1
            record = _record(name, counts[name], value, rename)
            checks.add(record)
        except Damaged:
            _look_for_head(head, scanner)
            raise
        yield record
    checks.finish(SECTIONS_OF_VERSION[_check_head(head)])


def _renaming() -> Callable[[str], str]:
    """Gives every id a new one. A keyed hash is as good as a random id, and needs no table of the old ones."""
    key = secrets.token_bytes(16)

    # Nearly every record names the same few seats and characters.
    @lru_cache(maxsize=128)
    def rename(old: str) -> str:
        return blake2b(old.encode(), digest_size=ID_BYTES, key=key).hexdigest()

    return rename


def _check_head(head: dict[str, Any]) -> int:
    """Refuse a file that isn't a GM's export of a known version, and return its version."""
    if head.get("format") != FORMAT:
        raise Foreign
    # Some tools write every number as 2.0, or as text.
    digits = str(head.get("version")).removesuffix(".0")
    version = int(digits) if digits.isdecimal() else 0
    if not version:
        raise Damaged("it has no version")
    if version > VERSION:
        raise BadInput(
            "That export is from a newer Twistkeeper than this one. Ask the host to upgrade, then import it."
        )
    if head.get("audience") != "gm":
        raise BadInput("That is a player's export, without the GM's part. Ask the GM to run `/game export`.")
    return version


def _look_for_head(head: dict[str, Any], scanner: Scanner) -> None:
    """After a bad record, read on a little for the file's format, version and audience.

    A file whose keys were sorted has those at its end. If it is newer or a player's, that is the better thing to
    report.
    """
    if head.keys() >= _HEAD:
        return
    end = scanner.offset + _LOOK_AHEAD
    with suppress(BadInput):
        for name, value in takewhile(lambda _: scanner.offset <= end, scanner.entries):
            if name in _HEAD:
                head[name] = value
    if head.keys() >= _HEAD:
        _check_head(head)


def _record(section: str, number: int, fields: object, rename: Callable[[str], str]) -> Record:
    if not isinstance(fields, dict):
        raise Damaged("its {} section isn't a list of records", section)
    if section == "Action" and str(fields.get("kind")) not in EVENTS:
        raise Damaged("Action {} is of no known kind", number)
    try:
        return build(SECTIONS[section], fields, rename)
    except ValidationError as error:
        # Even the first error can be had only by listing them all, which would hold up other games.
        if error.error_count() > _MOST_ERRORS:
            raise Damaged("{} {} has {} wrong values", section, number, error.error_count()) from None
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))[:100]
        raise Damaged("in {} {}, {}: {}", section, number, where, first["msg"]) from None
    except Refusal as error:
        raise Damaged("in {} {}: {}", section, number, str(error).rstrip(".")) from None
