"""Parses an export's JSON a record at a time, however its keys are ordered and its lines laid out."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from string import hexdigits
from typing import Any, NoReturn, TypeVar

import ijson  # type: ignore[import-untyped]

from engine.formats.game.layout import FORMAT, SECTIONS, Damaged, Foreign
from engine.rules.refusals import BadInput, Refusal

T = TypeVar("T")
# The biggest record that play can make, the clearing of 2,000 Effects, stays under these however it is saved.
RECORD_LENGTH = 16 * 2**20
RECORD_TOKENS = 150_000
NESTING = 16
TEXT_LENGTH = 4_000
# Follows a section's last record.
END = object()
# The parser reads an unfinished token again from its start with each piece that it is given.
_TOKEN_LENGTH = 2**20
_LINE = re.compile(r"\s*+[^\n]*")
_IN_ESCAPES = "\\u" + hexdigits
# Its group catches half of a surrogate pair, which the parser would turn into "?" without a word.
_ESCAPE = re.compile(r"\\(?:ud[89ab]..\\ud[c-f]|(ud[89a-f])|.)", re.IGNORECASE)
# An event of our own, whose value is a whole record.
_RECORD = "record"
_RECORD_START = re.compile(r"\n[ \t]*(?=\{)")
_RECORD_DEPTH = 2


def _unusual(number: str) -> NoReturn:
    raise ValueError(number)


def _short_integer(digits: str) -> int:
    return int(digits) if len(digits) < 19 else _unusual(digits)


_DECODER = json.JSONDecoder(parse_int=_short_integer, parse_float=_unusual, parse_constant=_unusual)


def _is_deeper(record: Any, levels: int) -> bool:
    level = [record]
    for _ in range(levels):
        inside = chain.from_iterable(value.values() if type(value) is dict else value for value in level)
        if not (level := [value for value in inside if type(value) in (dict, list)]):
            return False
    return True


def _may_have_long_text(line: str) -> bool:
    return len(line) > TEXT_LENGTH and ('\\"' in line or max(map(len, line.split('"'))) > TEXT_LENGTH)


def _simple_record(line: str) -> tuple[Any, str] | None:
    """The record that begins this line, and the line with `{}` in its place. None unless it is within every limit.

    Nearly every line of an export is such a record, and parsing it whole is three times as quick as by events. A line
    that is cut between chunks isn't whole, which keeps this within the limits on a record's size.
    """
    start = _RECORD_START.match(line)
    if not start or "\\u" in line or _may_have_long_text(line):
        return None
    try:
        record, end = _DECODER.raw_decode(line, start.end())
    except (ValueError, RecursionError):
        return None
    levels = NESTING - _RECORD_DEPTH
    if line.count("{") + line.count("[") > levels and _is_deeper(record, levels):
        return None
    return record, "\n{}" + line[end:]


class Scanner:
    """`entries` has each top-level name with its value or, for a section, with each of its items and then `END`."""

    def __init__(self, text: Iterator[str]) -> None:
        self.offset = self._record_offset = self._token_offset = self._tokens = 0
        self._ours = self._between_records = False
        self._events = self._parse(text)
        self.entries = self.in_runs(self._entries())

    def in_runs(self, items: Iterator[T]) -> Iterator[T]:
        """The same items and refusal, in the same order, but worked out for a chunk of the text at a time.

        Each step of an import is quicker when it is repeated than when it takes turns with the others.
        """
        while True:
            run, offset = [], self.offset
            try:
                for item in items:
                    run.append(item)
                    if self.offset != offset:
                        break
            except Refusal:
                yield from run
                raise
            if not run:
                return
            yield from run

    def _entries(self) -> Iterator[tuple[str, Any]]:
        event, value = next(self._events)
        if event != "start_map":
            self._value(event, value, "", 0)
            raise Foreign
        for name in (name for event, name in self._events if event == "map_key"):
            event, value = next(self._events)
            if name not in SECTIONS:
                yield name, self._value(event, value, name, 1)
                continue
            if event != "start_array":
                raise self._refusal("its {} section isn't a list of records", name)
            while (first := self._next_in_section())[0] != "end_array":
                yield name, self._value(*first, name, _RECORD_DEPTH)
                self._record_offset, self._tokens = self.offset, 0
            yield name, END

    def _next_in_section(self) -> tuple[str, Any]:
        self._between_records = True
        event = next(self._events)
        self._between_records = False
        return event

    def _value(self, event: str, value: Any, key: str, depth: int) -> Any:
        """Build the value that begins with this event. Refuse any that a database couldn't store or a card show."""
        if event == "string" and (len(value) > TEXT_LENGTH or "\0" in value):
            raise self._refusal("a text under “{}” is too long or holds characters that can't be stored", key[:40])
        if type(value) is float and abs(value) > 2**53:
            raise self._refusal("another program has rounded a number under “{}”", key[:40])
        if event not in ("start_map", "start_array"):
            return value
        if depth >= NESTING:
            raise Damaged("it is nested too deeply")
        fields, items = {}, []
        for inner, value in self._events:
            if inner == "map_key":
                fields[value] = self._value(*next(self._events), value, depth + 1)
            elif inner in ("end_map", "end_array"):
                break
            else:
                items.append(self._value(inner, value, key, depth + 1))
        return fields if event == "start_map" else items

    def _parse(self, text: Iterator[str]) -> Iterator[tuple[str, Any]]:
        """The parser's events, since ijson's own builders put no limit on a record's size.

        The parser is given a line at a time, so that a refusal can name the bad line.
        """
        events, line = ijson.sendable_list(), 1
        # Without `use_float`, a number of thousands of digits corrupts the list of events.
        parser = ijson.basic_parse_coro(events, use_float=True)
        try:
            for piece in self._lines(text):
                line += piece.count("\n")
                if "\\" in piece and any(_ESCAPE.findall(piece)):
                    raise self._refusal("line {} holds characters that can't be stored", line)
                # This also refuses bytes that weren't UTF-8.
                encoded = piece.encode()
                if self._between_records and (simple := _simple_record(piece)):
                    # The parser still checks the commas and brackets around the record.
                    record, rest = simple
                    parser.send(rest.encode())
                    events[:2] = [(_RECORD, record)]
                else:
                    parser.send(encoded)
                self._tokens += len(events)
                if self._tokens > RECORD_TOKENS or self.offset - self._record_offset > RECORD_LENGTH:
                    raise self._refusal("the record at line {} is too big", line)
                if events:
                    self._token_offset = self.offset
                yield from events
                events.clear()
            parser.close()
        except UnicodeError:
            raise self._refusal("it was saved in an encoding other than UTF-8") from None
        except ijson.JSONError:
            raise self._refusal("it is cut short or isn't valid JSON at line {}", line) from None
        yield from events

    def _lines(self, text: Iterator[str]) -> Iterator[str]:
        """The text's lines. A long line comes in pieces, but is never cut inside an escape."""
        first, rest = next(text, ""), ""
        self._ours = any(f'"{name}"' in first for name in (FORMAT, *SECTIONS))
        for chunk in chain([first], text):
            self.offset += len(chunk)
            if self.offset - self._token_offset > _TOKEN_LENGTH:
                raise self._refusal("a text or a gap in it is too long")
            rest += chunk
            whole = rest.rstrip(_IN_ESCAPES)
            yield from filter(None, _LINE.findall(whole))
            rest = rest[len(whole) :]
        yield from filter(None, _LINE.findall(rest))

    def _refusal(self, cause: str, *values: object) -> BadInput:
        return Damaged(cause, *values) if self._ours else Foreign()
