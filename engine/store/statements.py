"""The SQL that reads and writes any kind of row. Statements are cached: building one costs more than running it."""

from typing import Any

from sqlalchemy import Column, ColumnElement, Executable, bindparam, delete, func, insert, select, update

from engine.records.base import Row, field_names, once
from engine.store.secrecy import known_rows
from engine.store.tables import TABLES

# A column, and how it is compared: "=", "in" or "null".
Tests = tuple[tuple[str, str], ...]


def columns(kind: type[Row]) -> list[Column[Any]]:
    return [TABLES[kind].c[name] for name in field_names(kind)]


def values(row: Row, game_id: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in field_names(type(row))} | {"game_id": game_id}


def comparison(value: object) -> str:
    if value is None:
        return "null"
    return "in" if isinstance(value, list) else "="


def _where(kind: type[Row], tests: Tests) -> list[ColumnElement[bool]]:
    found: list[ColumnElement[bool]] = []
    for name, test in (("game_id", "="), *tests):
        column = TABLES[kind].c[name]
        if test == "null":
            found.append(column.is_(None))
        elif test == "in":
            found.append(column.in_(bindparam(f"is_{name}", expanding=True)))
        else:
            found.append(column == bindparam(f"is_{name}"))
    return found


def _by_key(kind: type[Row]) -> list[ColumnElement[bool]]:
    return _where(kind, tuple((name, "=") for name in kind.KEY))


@once
def selecting(kind: type[Row], tests: Tests, newest: int | None, gm: bool) -> Executable:
    table = TABLES[kind]
    query = select(*columns(kind)).where(*_where(kind, tests), known_rows(kind, gm=gm))
    if newest:
        return query.order_by(table.c.get("turn", table.c[kind.KEY[-1]]).desc()).limit(newest)
    return query


@once
def counting(kind: type[Row], tests: Tests, gm: bool) -> Executable:
    return select(func.count()).where(*_where(kind, tests), known_rows(kind, gm=gm))


@once
def inserting(kind: type[Row]) -> Executable:
    return insert(TABLES[kind])


@once
def updating(kind: type[Row]) -> Executable:
    return update(TABLES[kind]).where(*_by_key(kind))


@once
def deleting(kind: type[Row]) -> Executable:
    return delete(TABLES[kind]).where(*_by_key(kind))
