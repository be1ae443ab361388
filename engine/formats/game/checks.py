"""What must hold in an imported game, beyond the types of its fields."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import fields
from datetime import datetime
from typing import Any

from engine.formats.game.layout import Damaged, Record
from engine.formats.sheets import read_text, write_text
from engine.records.actions import Action
from engine.records.base import Row, Snowflake, once, parts
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import Balance, Event, Progress
from engine.records.rows import Character, Plot, PlotState, Presence, Purse, Reserve, Seat, Session
from engine.rules import MOST_TWISTS, Change
from engine.rules.names import name_key
from engine.rules.refusals import BadInput, LimitReached, Refusal
from engine.rules.review import STATED_RANGE, mistakes
from engine.rules.sheet import BONUS_RESERVE

# This limits the memory that `Checks` takes, so moves and unresolved references count as records too.
# A real game would pass the limit on bytes first.
RECORDS = 1_000_000
_MISSING_OR_TWICE = "a record is missing or is there twice"
_REFERS_TO_NOTHING = "a {} record's {} refers to nothing"
_UNBALANCED = "a player's Twists in session {} don't match the log"


class Checks:
    """Checks an export's records against each other, in whatever order they come.

    To save memory, it keeps only a hash of each record's key.
    """

    def __init__(self) -> None:
        self._records = 0
        self._seen: set[int] = set()
        self._ended: set[str] = set()
        # By section: the keys that must turn up in it, each with what to say if it doesn't.
        self._awaited: defaultdict[str, dict[int, tuple[Any, ...]]] = defaultdict(dict)
        # Each purse, less the log's moves.
        self._unexplained: Counter[tuple[int, str]] = Counter()
        self._need("Game", (), _MISSING_OR_TWICE)

    def add(self, record: Record) -> None:
        self._count(1 + (len(record.moves) if isinstance(record, Action) else 0))
        _check_ranges(record)
        if isinstance(record, Action):
            self._add_action(record)
        else:
            _check_row(record)
            self._add_row(record)

    def end_section(self, section: str) -> None:
        if section in self._ended:
            raise Damaged("its {} section is there twice", section)
        self._ended.add(section)
        for key, cause in self._awaited.pop(section, {}).items():
            if key not in self._seen:
                raise Damaged(*cause)

    def finish(self, sections: Iterable[str]) -> None:
        """Check what only the whole file can show. `sections` are those that a file of its version must have."""
        for section in sections:
            if section not in self._ended:
                raise Damaged("its {} section is missing", section)
        for section in list(self._awaited):
            self.end_section(section)
        for (session, _), twists in self._unexplained.items():
            if twists:
                raise Damaged(_UNBALANCED, session)

    def _add_row(self, row: Row) -> None:
        section = type(row).__name__
        self._have(section, row.key)
        for name, target in row.REFERENCES.items():
            if target and (value := getattr(row, name)) is not None:
                self._need(target, (value,), _REFERS_TO_NOTHING, section, name)
        if isinstance(row, Session):
            self._need("Scene", (row.number, row.scene), "session {} lacks its scene", row.number)
        elif isinstance(row, Presence):
            self._need("Scene", (row.session, row.scene), _REFERS_TO_NOTHING, section, "scene")
        elif isinstance(row, Character) and not (row.npc or row.retired):
            self._have(section, (row.id, row.seat_id))
        elif isinstance(row, Seat) and row.active_id:
            self._need("Character", (row.active_id, row.id), "{}'s active character isn't theirs", row.name[:80])
        elif isinstance(row, Purse):
            self._unexplained[row.session, row.seat_id] += row.twists

    def _add_action(self, action: Action) -> None:
        _check_event(action.event)
        if not action.number:
            raise Damaged("an action's number can't be 0")
        self._have("Action", (action.id,))
        self._have("Action", (action.number,))
        self._need("Seat", (action.seat_id,), _REFERS_TO_NOTHING, "Action", "seat_id")
        for move in action.moves:
            if not (0 <= move.before <= MOST_TWISTS and 0 <= move.after <= MOST_TWISTS):
                raise Damaged("its log has Twists outside 0 to 10")
            self._unexplained[move.session, move.seat_id] -= move.after - move.before

    def _have(self, section: str, key: tuple[Any, ...]) -> None:
        if (hashed := hash((section, key))) in self._seen:
            raise Damaged(_MISSING_OR_TWICE)
        self._seen.add(hashed)

    def _need(self, section: str, key: tuple[Any, ...], *cause: Any) -> None:
        if (hashed := hash((section, key))) in self._seen:
            return
        if section in self._ended:
            raise Damaged(*cause)
        self._count(hashed not in self._awaited[section])
        self._awaited[section][hashed] = cause

    def _count(self, more: int) -> None:
        self._records += more
        if self._records > RECORDS:
            raise LimitReached(f"That file is over the limit of {RECORDS:,} records. Nothing was imported.")


@once
def _number_limits(kind: type[Any]) -> dict[str, int]:
    return {field.name: 2**63 if field.type in (Snowflake, Snowflake | None) else 2**30 for field in fields(kind)}


def _check_ranges(record: Record) -> None:
    for name, limit in _number_limits(type(record)).items():
        value = getattr(record, name)
        if type(value) is int and not 0 <= value < limit:
            raise Damaged("{} can't be {}", name, str(value)[:20])
        if isinstance(value, datetime) and not 2000 <= value.year < 9000:
            raise Damaged("{} can't be {}", name, value.date())


def _check_row(row: Row) -> None:
    if isinstance(row, Plot) and not _within_its_price(row):
        raise Damaged("the Plot “{}” holds more than its price", row.name)
    if isinstance(row, Purse) and row.bound and not (row.bound <= row.twists and row.bound_to):
        raise Damaged("a purse in session {} has bound Twists that can't be", row.session)
    if isinstance(row, Reserve) and row.bonus_spent > BONUS_RESERVE:
        raise Damaged("more Bonus Reserve is spent in session {} than there is", row.session)
    if isinstance(row, Purse) and row.twists > MOST_TWISTS:
        raise Damaged(_UNBALANCED, row.session)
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


def _within_its_price(plot: Plot | Progress) -> bool:
    """Whether a Plot's Twists fit its price. Only a proposal, vetoed or not, may have no price."""
    return 0 <= plot.twists <= plot.price and (plot.price > 0 or plot.state in (PlotState.PROPOSED, PlotState.VETOED))


def _check_event(event: Event) -> None:
    """Refuse balances that are out of range, since cards draw them as that many pips."""
    drawn = [number for part in parts(event, Change) for number in (part.before, part.after, part.bound)]
    if any(number not in STATED_RANGE for number in (*drawn, *(part.most for part in parts(event, Balance)))):
        raise Damaged("its log has an impossible balance")
    if not all(map(_within_its_price, parts(event, Progress))):
        raise Damaged("its log has a Plot that holds more than its price")
