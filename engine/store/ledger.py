"""One game's rows within one transaction, with the before and after of each that changes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable

from engine.records.base import Row
from engine.store import statements

R = TypeVar("R", bound=Row)


@dataclass(frozen=True, slots=True)
class RowChange:
    before: Row | None
    after: Row | None

    @property
    def versions(self) -> list[Row]:
        return [row for row in (self.before, self.after) if row is not None]


class Ledger:
    """`turn` is the number that this transaction's action will get, or 0 when only reading."""

    def __init__(self, connection: Connection, game_id: str, turn: int = 0) -> None:
        self.connection, self.game_id, self.turn = connection, game_id, turn
        self.changes: list[RowChange] = []
        self.relied_on: set[str] = set()
        self._known: defaultdict[type[Row], dict[tuple[Any, ...], Any]] = defaultdict(dict)
        self._counted: dict[type[Row], tuple[dict[str, Any], int]] = {}

    def keep(self, row: R) -> R:
        """Note a row as it stands in the database."""
        self._known[type(row)][row.key] = row
        return row

    def keep_count(self, kind: type[Row], equal: dict[str, Any], count: int) -> None:
        """Note what `count` would answer, which spares a `find` if it is 0. It holds until such a row is written."""
        self._counted[kind] = equal, count

    def known(self, kind: type[R]) -> Iterable[R]:
        """The rows loaded so far, as they are now."""
        return self._known[kind].values()

    def peek(self, kind: type[R], *key: object) -> R | None:
        return self._known[kind].get(key)

    def get(self, kind: type[R], *key: Any) -> R | None:
        return self.peek(kind, *key) or next(iter(self.find(kind, **dict(zip(kind.KEY, key, strict=True)))), None)

    def find(self, kind: type[R], /, newest: int | None = None, **equal: Any) -> list[R]:
        """Rows whose columns equal these values (a list means any of them), oldest first; or just the `newest` few."""
        if self._counted.get(kind) == (equal, 0):
            return []
        tests, parameters = self._tests(equal)
        result = self.connection.execute(statements.selecting(kind, tests, newest), parameters)
        return sorted((self.keep(kind(**row)) for row in result.mappings()), key=lambda row: getattr(row, "turn", 0))

    def count(self, kind: type[Row], /, **equal: Any) -> int:
        if (counted := self._counted.get(kind)) and counted[0] == equal:
            return counted[1]
        tests, parameters = self._tests(equal)
        return int(self.connection.execute(statements.counting(kind, tests), parameters).scalar_one())

    def add(self, row: R, *, logged: bool = True) -> R:
        """What isn't `logged` is bookkeeping, which undo leaves alone."""
        self._write(statements.inserting, type(row), statements.values(row, self.game_id))
        return self._written(None, row, logged)

    def add_all(self, rows: Sequence[Row]) -> None:
        """New rows of one kind, in one statement."""
        if rows:
            self._write(statements.inserting, type(rows[0]), [statements.values(row, self.game_id) for row in rows])
            self.changes += [RowChange(None, self.keep(row)) for row in rows]

    def update(self, row: R, *, logged: bool = True) -> R:
        """Replace a row that was loaded."""
        before, values = self._known[type(row)][row.key], statements.values(row, self.game_id)
        if changed := {name: value for name, value in values.items() if value != getattr(before, name, value)}:
            self._write(statements.updating, type(row), changed | self._key(row))
        return self._written(before, row, logged)

    def remove(self, row: Row) -> None:
        self._write(statements.deleting, type(row), self._key(row))
        self._known[type(row)].pop(row.key, None)
        self.changes.append(RowChange(row, None))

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

    def _written(self, before: R | None, after: R, logged: bool) -> R:
        if logged:
            self.changes.append(RowChange(before, after))
        return self.keep(after)

    def _write(self, statement: Callable[[type[Row]], Executable], kind: type[Row], parameters: Any) -> None:
        self._counted.pop(kind, None)
        self.connection.execute(statement(kind), parameters)

    def _key(self, row: Row) -> dict[str, Any]:
        return self._tests(dict(zip(row.KEY, row.key, strict=True)))[1]

    def _tests(self, equal: dict[str, Any]) -> tuple[statements.Tests, dict[str, Any]]:
        tests = tuple(
            (name, "null" if value is None else "in" if isinstance(value, list) else "=")
            for name, value in equal.items()
        )
        return tests, {f"is_{name}": value for name, value in equal.items()} | {"is_game_id": self.game_id}
