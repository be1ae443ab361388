"""Holds an import's checked records, compressed, until they are stored. As objects they would take far more memory."""

import zlib
from collections.abc import Iterator
from itertools import chain

from pydantic_core import from_json, to_json

from engine.formats.game.layout import SECTIONS, Record, build, plain

# A batch is stored in one transaction, which other games wait for.
_BATCH_BYTES = 2**17


class Spool:
    def __init__(self) -> None:
        self._full: dict[type[Record], list[bytes]] = {kind: [] for kind in SECTIONS.values()}
        self._filling = {kind: bytearray() for kind in self._full}

    def add(self, record: Record) -> None:
        batch = self._filling[type(record)]
        batch += to_json(plain(record)) + b"\n"
        if len(batch) >= _BATCH_BYTES:
            self._full[type(record)].append(zlib.compress(batch, level=1))
            batch.clear()

    def batches(self) -> Iterator[list[Record]]:
        """The records in batches, in an order in which each comes after those that it refers to."""
        for kind, full in self._full.items():
            for batch in filter(None, chain(map(zlib.decompress, full), [bytes(self._filling[kind])])):
                yield [build(kind, from_json(line)) for line in batch.splitlines()]
