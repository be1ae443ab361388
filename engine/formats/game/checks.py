"""What must hold in an imported game, beyond the types of its fields."""

import re
from collections import Counter
from datetime import datetime
from typing import Any

from engine.formats.sheets import read_text, write_text
from engine.records.actions import ROW_KINDS, Archive
from engine.records.base import Row, field_names, parts
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import Balance, Event, Progress
from engine.records.rows import Character, Game, Plot, Purse, Scene, Seat, Session
from engine.rules import MOST_TWISTS, Change
from engine.rules.names import name_key
from engine.rules.refusals import BadInput, Refusal
from engine.rules.review import STATED_RANGE, mistakes

NESTING = 16
TEXT_LENGTH = 4_000
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_KINDS = {kind.__name__: kind for kind in ROW_KINDS}


class Damaged(BadInput):
    def __init__(self, cause: str, *values: object) -> None:
        super().__init__(f"That export is damaged: {cause}. Nothing was imported.", *values)


def check_values(value: Any, key: str = "", depth: int = 0) -> None:
    """Nothing that either database would refuse, or a card choke on."""
    if isinstance(value, str):
        if len(value) > TEXT_LENGTH or _UNSTORABLE.search(value):
            raise Damaged("a text under “{}” is too long or holds characters that can't be stored", key[:40])
    elif isinstance(value, dict | list):
        if depth >= NESTING:
            raise Damaged("it is nested too deeply")
        for name, item in value.items() if isinstance(value, dict) else ((key, item) for item in value):
            check_values(item, name, depth + 1)


def check_archive(archive: Archive) -> None:
    rows = {(type(row), row.key): row for row in archive.rows}
    if len(rows) != len(archive.rows) or (Game, ()) not in rows:
        raise Damaged("a record is missing or is there twice")
    for record in (*archive.rows, *archive.actions):
        for name in field_names(type(record)):
            value = getattr(record, name)
            if type(value) is int and not 0 <= value < (2**63 if name == "user_id" else 2**30):
                raise Damaged("{} can't be {}", name, str(value)[:20])
            if isinstance(value, datetime) and not 2000 <= value.year < 9000:
                raise Damaged("{} can't be {}", name, value.date())
            # An undone session's actions keep its number, so an action's is no reference.
            target = (record.REFERENCES if isinstance(record, Row) else {"seat_id": "Seat"}).get(name)
            if target and value is not None and (_KINDS[target], (value,)) not in rows:
                raise Damaged("a {} record's {} refers to nothing", type(record).__name__, name)
    for row in archive.rows:
        _check_row(row, rows)
    for action in archive.actions:
        _check_event(action.event)
    _check_purses(archive)


def _check_row(row: Row, rows: dict[tuple[type[Row], tuple[Any, ...]], Row]) -> None:
    if isinstance(row, Session) and (Scene, (row.number, row.scene)) not in rows:
        raise Damaged("session {} lacks its scene", row.number)
    if isinstance(row, Plot) and not 0 <= row.twists <= row.price > 0:
        raise Damaged("the Plot “{}” holds more than its price", row.name)
    if isinstance(row, Seat) and row.active_id:
        active = rows[Character, (row.active_id,)]
        if not isinstance(active, Character) or active.npc or active.retired or active.seat_id != row.id:
            raise Damaged("{}'s active character isn't theirs", row.name)
    try:
        if isinstance(row, Character):
            _check_character(row)
        elif isinstance(row, Conflict):
            _check_conflict(row)
    except Refusal as error:
        raise Damaged("in a {} record: {}", type(row).__name__, str(error).rstrip(".")) from None


def _check_character(row: Character) -> None:
    sheet = row.sheet
    if found := mistakes(sheet, npc=row.npc):
        raise BadInput("{}", found[0].text)
    if (row.name, row.name_key, row.hidden) != (sheet.name, name_key(sheet.name), sheet.hidden):
        raise BadInput("{} doesn't match its sheet", row.name)
    read_text(write_text([sheet]), npc=row.npc)


def _check_conflict(row: Conflict) -> None:
    sides = {participant.side for participant in row.participants if not participant.helper}
    if len(sides) < 2 or len({participant.id for participant in row.participants}) != len(row.participants):
        raise BadInput("it needs two sides, of different participants")
    if row.state is ConflictState.RESOLVED and not row.ready:
        raise BadInput("it was resolved without every approach")
    for participant in row.participants:
        # Building a contender checks its scores' ranges.
        if participant.contender.side < 0:
            raise BadInput("a side's number is below 0")


def _check_event(event: Event) -> None:
    """Cards draw these numbers as pips and bars."""
    drawn = [number for part in parts(event, Change) for number in (part.before, part.after)]
    if any(number not in STATED_RANGE for number in (*drawn, *(part.most for part in parts(event, Balance)))):
        raise Damaged("its log has an impossible balance")
    if any(not 0 <= part.twists <= part.price > 0 for part in parts(event, Progress)):
        raise Damaged("its log has a Plot that holds more than its price")


def _check_purses(archive: Archive) -> None:
    sums: Counter[tuple[Any, ...]] = Counter()
    for action in archive.actions:
        for move in action.moves:
            sums[move.session, move.seat_id] += move.after - move.before
            if not (0 <= move.before <= MOST_TWISTS and 0 <= move.after <= MOST_TWISTS):
                raise Damaged("its log has Twists outside 0 to 10")
    purses = {row.key: row.twists for row in archive.rows if isinstance(row, Purse)}
    for key in purses.keys() | sums.keys():
        if purses.get(key, 0) != sums[key] or not 0 <= sums[key] <= MOST_TWISTS:
            raise Damaged("a player's Twists in session {} don't match the log", key[0])
