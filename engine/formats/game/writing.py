"""Writes a game, or one person's data, as pieces of JSON text. Only one record is in memory at a time."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from engine.formats.game.layout import FORMAT, SECTIONS, VERSION, Source, plain


def game(source: Source, whole: bool) -> Iterator[str]:
    head = {"format": FORMAT, "version": VERSION, "audience": "gm" if whole else "players"}
    yield from _object(head | {name: map(plain, source(kind)) for name, kind in SECTIONS.items()})
    yield "\n"


def personal(user_id: int, games: Iterable[dict[str, Any]], drafts: Iterable[str]) -> Iterator[str]:
    yield f'{{\n"format": "twistkeeper-personal-data",\n"discord_id": "{user_id}",\n"games": ['
    for number, part in enumerate(games):
        yield ",\n" if number else "\n"
        yield from _object(part)
    yield '\n],\n"drafts": '
    yield from _lines(iter(drafts))
    yield "\n}\n"


def _object(fields: dict[str, Any]) -> Iterator[str]:
    """An iterator among the values is written as a list, an item to a line."""
    for number, (name, value) in enumerate(fields.items()):
        yield f'{"," if number else "{"}\n"{name}": '
        yield from _lines(value) if isinstance(value, Iterator) else [json.dumps(value, ensure_ascii=False)]
    yield "\n}"


def _lines(items: Iterator[Any]) -> Iterator[str]:
    yield "["
    for number, item in enumerate(items):
        yield (",\n  " if number else "\n  ") + json.dumps(item, ensure_ascii=False)
    yield "\n]"
