"""Column types that behave alike on SQLite and PostgreSQL."""

from datetime import UTC, datetime
from enum import StrEnum
from functools import lru_cache
from types import NoneType
from typing import Any, get_args

from pydantic import AwareDatetime
from sqlalchemy import BigInteger, Boolean, Column, DateTime, Dialect, Enum, Integer, Text, TypeDecorator

from engine.records.base import Id, NameKey, OwnText, Snowflake, adapter

# Ordered by code point on both databases, so that an index can serve a prefix search.
Key = Text().with_variant(Text(collation="C"), "postgresql")


def one_of(kind: type[StrEnum]) -> Enum:
    return Enum(
        kind, native_enum=False, length=20, values_callable=lambda members: [member.value for member in members]
    )


class Moment(TypeDecorator[datetime]):
    """A time, stored as UTC because SQLite drops time zones."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


@lru_cache(maxsize=1024)
def _parsed(kind: Any, text: str) -> Any:
    """Parse a record once. Every command loads a sheet, and frozen records can be shared."""
    return adapter(kind).validate_json(text)


class Json(TypeDecorator[Any]):
    """A record that is stored as JSON text, since no query looks at its parts."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: Any) -> None:
        super().__init__()
        self.kind = kind

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else adapter(self.kind).dump_json(value).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else _parsed(self.kind, value)


_PLAIN_TYPES: list[tuple[Any, Any]] = [
    (Id, Key),
    (NameKey, Key),
    (str, Text),
    (OwnText, Text),
    (bool, Boolean),
    (int, Integer),
    (Snowflake, BigInteger),
    (AwareDatetime, Moment),
]


def column_for(name: str, annotation: Any) -> Column[Any]:
    """The column for a field of a row. What has no column type of its own is kept as JSON."""
    optional = NoneType in get_args(annotation)
    held = get_args(annotation)[0] if optional else annotation
    if isinstance(held, type) and issubclass(held, StrEnum):
        return Column(name, one_of(held), nullable=optional)
    column_type = next((column_type for plain, column_type in _PLAIN_TYPES if plain == held), Json(held))
    return Column(name, column_type, nullable=optional, autoincrement=False)
