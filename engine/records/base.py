"""The parts that every record is built from: ids, users' words, and the base class of rows."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cache
from operator import is_
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, ParamSpec, TypeVar, Union, cast, get_args, get_origin

from pydantic import AfterValidator, Field, PlainSerializer, TypeAdapter, ValidationInfo

from engine.records.declarations import Ceiling, Public, Stored

P = ParamSpec("P")
T = TypeVar("T")
V = TypeVar("V")
ID_BYTES = 6


def new_id() -> str:
    """A new id. It is random, so that an id on a button tells nothing and is never reused."""
    return secrets.token_hex(ID_BYTES)


def _renamed(old: str, info: ValidationInfo) -> str:
    """The id to use in place of `old`. An import renames every id, by passing a function as pydantic's context."""
    return old if info.context is None else str(info.context(old))


Id = Annotated[str, AfterValidator(_renamed)]
# Text that we made and no user typed, such as a digest. Users' text is `Words`.
OwnText = Annotated[str, "ours"]
# A name without its letter case, which an index can search by its beginning.
NameKey = Annotated[str, "name key"]
# A Discord id. As a JSON number, most tools would round it.
Snowflake = Annotated[int, PlainSerializer(str, when_used="json")]


@dataclass(frozen=True, slots=True)
class Words:
    """A user's text, marked with the seat it belongs to, so that erasure finds every copy.

    `also` are other seats that typed some of it.
    """

    text: str
    by: Id | None = None
    also: Annotated[tuple[Id, ...], Field(exclude_if=lambda seats: not seats)] = ()

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Who:
    """A character, under the name that they had at the time.

    An improvised opponent has no `id`, and nor has a hidden NPC whom the table knows as "Someone". `hidden_id` says
    which NPC that is, for when they are revealed. It is secret, so it is neither compared nor printed.
    """

    name: Words
    id: Id | None = None
    hidden_id: Annotated[Id | None, Field(exclude_if=lambda found: found is None)] = field(
        default=None, compare=False, repr=False
    )

    def __str__(self) -> str:
        return self.name.text


SOMEONE = Who(Words("Someone"))


# Each kind of row, by its name. `kinds` has them all.
ROWS: dict[str, type["Row"]] = {}


class Row:
    """One row of one game. A subclass is a frozen dataclass, and is the only declaration that its kind needs.

    The table, export, import, undo, search, erasure and secrecy all work from its fields and these class variables.
    """

    __slots__ = ()
    STORED: ClassVar[Stored]
    # Without this, only GMs ever get these rows.
    PUBLIC: ClassVar[Public | None] = None
    CEILINGS: ClassVar[tuple[Ceiling, ...]] = ()
    KEY: ClassVar[tuple[str, ...]] = ("id",)
    # The fields that refer to another row, and its kind; or None, where that row may be gone.
    REFERENCES: ClassVar[Mapping[str, str | None]] = {}

    def __init_subclass__(cls) -> None:
        ROWS[cls.__name__] = cls

    @property
    def key(self) -> tuple[Any, ...]:
        return tuple([getattr(self, name) for name in self.KEY])

    @property
    def marks(self) -> tuple[str, ...]:
        """The keys by which undo knows this row. An action can't be undone while a later one has used the same key."""
        if self.KEY == ("id",):
            return (str(self.key[0]),)
        return ("/".join(map(str, (type(self).__name__, *self.key))),)

    @property
    def mentions(self) -> tuple[str, ...]:
        """The marks of the rows that this one depends on."""
        ids = (getattr(self, name) for name in self.REFERENCES)
        return tuple(value for value in ids if isinstance(value, str))


def field_names(kind: type[Any]) -> tuple[str, ...]:
    """A dataclass's fields, without the cost of `dataclasses.fields`."""
    names: tuple[str, ...] = kind.__match_args__
    return names


def once(build: Callable[P, T]) -> Callable[P, T]:
    """`functools.cache`, keeping the function's signature."""
    return cast("Callable[P, T]", cache(build))


@once
def adapter(kind: type[T]) -> TypeAdapter[T]:
    """What converts this type to and from JSON. It is built on first use, to keep start-up short."""
    return TypeAdapter(kind)


def parts(value: object, kind: type[T]) -> Iterator[T]:
    """Every `kind` inside a record, however deep."""
    left = [value]
    while left:
        if isinstance(part := left.pop(), kind):
            yield part
        elif isinstance(part, tuple):
            left += reversed(part)
        else:
            for name in _fields_holding(type(part), kind):
                left.append(getattr(part, name))


def with_parts(value: V, kind: type[T], change: Callable[[T], T]) -> V:
    """The record with every `kind` inside it changed, however deep. If none changes, it is the very same object."""
    if isinstance(value, kind):
        return cast(V, change(value))
    if isinstance(value, tuple):
        items = tuple(with_parts(item, kind, change) for item in value)
        return cast(V, value if all(map(is_, items, value)) else items)
    old = {name: getattr(value, name) for name in _fields_holding(type(value), kind)}
    changed = {name: new for name, part in old.items() if (new := with_parts(part, kind, change)) is not part}
    return cast(V, replace(cast(Any, value), **changed)) if changed else value


@once
def _fields_holding(record: type[Any], kind: type[Any]) -> tuple[str, ...]:
    """The fields in which a `kind` may be found, last first. Most can't hold one, and a search skips them."""
    if not is_dataclass(record):
        return ()
    return tuple(found.name for found in reversed(fields(record)) if _may_hold(found.type, kind))


def _may_hold(annotation: Any, kind: type[Any]) -> bool:
    """False only if the annotation rules out a `kind`, at any depth."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _may_hold(arguments[0], kind)
    if origin in (tuple, Union, UnionType):
        return any(_may_hold(argument, kind) for argument in arguments if argument is not ...)
    if not isinstance(annotation, type) or issubclass(annotation, kind) or issubclass(kind, annotation):
        return True
    if is_dataclass(annotation):
        # A subclass, such as any event, has fields of its own.
        return bool(annotation.__subclasses__() or _fields_holding(annotation, kind))
    return not issubclass(annotation, str | int | NoneType)
