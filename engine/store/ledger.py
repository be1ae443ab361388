"""One game's rows within one transaction: what its reader may know of them, and the before and after of each change."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable

from engine.records.base import Row
from engine.records.declarations import Ceiling
from engine.records.rows import Character
from engine.records.secrecy import EVERYTHING, THE_TABLE, Reader, can_be_secret
from engine.store import statements
from engine.store.party import BY_SEAT, Party

R = TypeVar("R", bound=Row)


@dataclass(frozen=True, slots=True)
class RowChange:
    before: Row | None
    after: Row | None

    @property
    def versions(self) -> list[Row]:
        return [row for row in (self.before, self.after) if row is not None]


class Ledger:
    """Every way of reading gives only what `reader` may know, and a new ledger knows no secrets."""

    def __init__(self, connection: Connection, game_id: str, party: Party, turn: int = 0) -> None:
        self.connection = connection
        self.game_id = game_id
        self.party = party
        # The number that this transaction's action will get, or 0 when only reading.
        self.turn = turn
        self.reader = THE_TABLE
        self.changes: list[RowChange] = []
        self.relied_on: set[str] = set()
        # The rows that were replaced by a write that isn't logged.
        self.overwritten: list[Row] = []
        # How many rows each ceiling counted before this transaction, where that came with the game's first load.
        self.counts_at_start: dict[Ceiling, int] = {}
        self._growth: Counter[tuple[type[Row], Ceiling]] = Counter()
        self._known: defaultdict[type[Row], dict[tuple[Any, ...], Any]] = defaultdict(dict)
        self._counted: defaultdict[type[Row], dict[tuple[Any, ...], int]] = defaultdict(dict)

    def read_by(self, reader: Reader) -> "Ledger":
        """The same transaction and the same rows, as someone else may know them."""
        if reader is self.reader:
            return self
        other = copy(self)
        other.reader = reader
        return other

    @property
    def public(self) -> "Ledger":
        """For what the whole table will see, whoever asked for it."""
        return self.read_by(THE_TABLE)

    @property
    def with_secrets(self) -> "Ledger":
        """For a rule that needs the truth. Nothing that is read this way may be shown."""
        return self.read_by(EVERYTHING)

    def may_know(self, row: Row) -> bool:
        return self.reader.knows_row(row, self._secret_or_not)

    def keep(self, row: R) -> R:
        """Note a row as it stands in the database."""
        self._known[type(row)][row.key] = row
        return row

    def keep_all(self, rows: Iterable[Row]) -> None:
        for row in rows:
            self._known[type(row)][row.key] = row

    def load_party(self, seat_ids: Collection[str] | None = None) -> None:
        """Load the people at these seats, or all of them, in one query."""
        self.keep_all(self.party.everyone() if seat_ids is None else self.party.at(seat_ids))

    def keep_count(self, kind: type[Row], equal: dict[str, Any], count: int) -> None:
        """Note what `count` would answer this reader, which spares a `find` if it is 0."""
        self._counted[kind][self.reader.gm, repr(equal)] = count

    def at_hand(self, kind: type[R]) -> Iterable[R]:
        """The rows loaded so far, as they are now."""
        rows = self._known[kind].values()
        return list(filter(self.may_know, rows)) if self._withholds(kind) else rows

    def known(self, kind: type[R]) -> Iterable[R]:
        """The rows loaded so far, and always the whole party's."""
        if kind is Character or kind in BY_SEAT:
            self.load_party()
        return self.at_hand(kind)

    def peek(self, kind: type[R], *key: Any) -> R | None:
        """The row with this key, if it is among the `known`."""
        if key not in self._known[kind] and not self.party.is_whole and None not in key:
            if kind in BY_SEAT:
                self.load_party([key[-1]])
            elif kind is Character:
                self.load_party()
        return self._if_at_hand(kind, key)

    def get(self, kind: type[R], *key: Any) -> R | None:
        row = self.peek(kind, *key) if kind in BY_SEAT else self._if_at_hand(kind, key)
        return row or next(iter(self.find(kind, **dict(zip(kind.KEY, key, strict=True)))), None)

    def find(self, kind: type[R], /, newest: int | None = None, **equal: Any) -> list[R]:
        """Rows whose columns equal these values (a list means any of them), oldest first; or just the `newest` few."""
        if self._kept_count(kind, equal) == 0:
            return []
        tests, parameters = self._tests(equal)
        result = self.connection.execute(statements.selecting(kind, tests, newest, self.reader.gm), parameters)
        return sorted((self.keep(kind(*row)) for row in result.all()), key=lambda row: getattr(row, "turn", 0))

    def count(self, kind: type[Row], /, **equal: Any) -> int:
        if (kept := self._kept_count(kind, equal)) is not None:
            return kept
        tests, parameters = self._tests(equal)
        return int(self.connection.execute(statements.counting(kind, tests, self.reader.gm), parameters).scalar_one())

    def add(self, row: R, *, logged: bool = True) -> R:
        """What isn't `logged` is bookkeeping, which undo leaves alone."""
        self._write(statements.inserting, type(row), statements.values(row, self.game_id))
        self._note(RowChange(None, self.keep(row)), logged)
        return row

    def add_all(self, rows: Sequence[Row]) -> None:
        """New rows of one kind, in one statement."""
        if rows:
            self._write(statements.inserting, type(rows[0]), [statements.values(row, self.game_id) for row in rows])
        for row in rows:
            self._note(RowChange(None, self.keep(row)))

    def update(self, row: R, *, logged: bool = True) -> R:
        """Replace a row that was loaded."""
        before = self._known[type(row)][row.key]
        values = statements.values(row, self.game_id)
        if changed := {name: value for name, value in values.items() if value != getattr(before, name, value)}:
            self._write(statements.updating, type(row), changed | self._key(row))
        self._note(RowChange(before, self.keep(row)), logged)
        return row

    def remove(self, row: Row) -> None:
        self._write(statements.deleting, type(row), self._key(row))
        self._known[type(row)].pop(row.key, None)
        self._note(RowChange(row, None))

    def rely_on(self, *rows: Row) -> None:
        """While this action stands, those that made these rows can't be undone. Ids in a changed row count already."""
        self.relied_on.update(mark for row in rows for mark in row.marks)

    def revert(self, changes: Sequence[RowChange]) -> None:
        for change in reversed(changes):
            if change.before and change.after:
                self.keep(change.after)
                self.update(change.before)
            elif change.before:
                self.add(change.before)
            elif change.after:
                self.remove(change.after)

    def passed_ceiling(self) -> Ceiling | None:
        """A ceiling that this transaction has added to, and that the game is now over."""
        for (kind, ceiling), growth in self._growth.items():
            if growth <= 0:
                continue
            if ceiling in self.counts_at_start:
                count = self.counts_at_start[ceiling] + growth
            else:
                count = self.with_secrets.count(kind, **ceiling.where)
            if count > ceiling.most:
                return ceiling
        return None

    def _secret_or_not(self, kind: type[Row], row_id: str) -> Row | None:
        row: Row | None = self._known[kind].get((row_id,))
        return row or self.with_secrets.get(kind, row_id)

    def _if_at_hand(self, kind: type[R], key: tuple[Any, ...]) -> R | None:
        row: R | None = self._known[kind].get(key)
        return None if row and self._withholds(kind) and not self.may_know(row) else row

    def _withholds(self, kind: type[Row]) -> bool:
        return not self.reader.gm and can_be_secret(kind)

    def _kept_count(self, kind: type[Row], equal: dict[str, Any]) -> int | None:
        kept = self._counted.get(kind)
        return kept.get((self.reader.gm, repr(equal))) if kept else None

    def _note(self, change: RowChange, logged: bool = True) -> None:
        kind = type(change.versions[0])
        for ceiling in kind.CEILINGS:
            self._growth[kind, ceiling] += ceiling.counts(change.after) - ceiling.counts(change.before)
        if logged:
            self.changes.append(change)
        elif change.before:
            self.overwritten.append(change.before)

    def _write(self, statement: Callable[[type[Row]], Executable], kind: type[Row], parameters: Any) -> None:
        self._counted.pop(kind, None)
        self.connection.execute(statement(kind), parameters)

    def _key(self, row: Row) -> dict[str, Any]:
        return self._tests(dict(zip(row.KEY, row.key, strict=True)))[1]

    def _tests(self, equal: dict[str, Any]) -> tuple[statements.Tests, dict[str, Any]]:
        tests = tuple((name, statements.comparison(value)) for name, value in equal.items())
        return tests, {f"is_{name}": value for name, value in equal.items()} | {"is_game_id": self.game_id}
