"""Decompresses and decodes an export's bytes, a little at a time."""

import codecs
import json
import zlib
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from itertools import accumulate

from engine.formats.game.layout import Damaged
from engine.rules.refusals import LimitReached

_CHUNK = 2**16


def text(data: bytes, most_bytes: int) -> Iterator[str]:
    # Decompressing is quick beside parsing, so a file that is too big or cut short is refused before it is parsed.
    if any(size > most_bytes for size in accumulate(map(len, _chunks(data)))):
        raise LimitReached(
            f"Decompressed, that file is over the limit of {most_bytes // 2**20} MB. Nothing was imported."
        )
    return codecs.iterdecode(_chunks(data), json.detect_encoding(next(_chunks(data), b"")), "surrogateescape")


def _chunks(data: bytes) -> Iterator[bytes]:
    read = partial(BytesIO(data).read, _CHUNK)
    if not data.startswith(b"\x1f\x8b"):
        yield from iter(read, b"")
        return
    stream = zlib.decompressobj(wbits=31)
    while not stream.eof:
        packed = stream.unconsumed_tail or read()
        try:
            chunk = stream.decompress(packed, _CHUNK)
        except zlib.error:
            raise Damaged("it can't be decompressed") from None
        if not (packed or chunk):
            raise Damaged("it is cut short")
        yield chunk
