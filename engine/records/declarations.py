"""What a kind of row declares about itself, beside its fields: its table, who may know it, and its ceilings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Index:
    """An index on the game's id and these columns. With `where`, in SQL, it covers only those rows."""

    name: str
    columns: tuple[str, ...]
    where: str = ""
    unique: bool = False


@dataclass(frozen=True)
class Stored:
    """The table that holds a kind of row. Its columns are the row's fields."""

    table: str
    indexes: tuple[Index, ...] = ()
    # By name, the conditions in SQL that the database holds each row to.
    checks: Mapping[str, str] = field(default_factory=dict)
    unique: tuple[str, ...] = ()
    # The references that have no foreign key. An import still checks them.
    unenforced: tuple[str, ...] = ()
    # False for what belongs to the Discord server, and so doesn't move with the game.
    exported: bool = True


@dataclass(frozen=True)
class Public:
    """Players may know these rows. A kind that doesn't declare this is for GMs alone."""

    # The boolean field that makes one row secret.
    unless: str = ""
    # A reference, and the boolean field of the row that it refers to that makes this one secret.
    unless_its: tuple[str, str] | None = None
    # True, or the boolean field that is true, where a row has secret parts. Players get such a row only through a view
    # that leaves those out: it isn't in their export, and an action that changes it has to be published explicitly.
    partly: bool | str = False


@dataclass(eq=False)
class Ceiling:
    """The most rows of a kind that a game can hold, counting those whose fields have one of the values in `where`."""

    most: int
    what: str
    remedy: str
    where: Mapping[str, list[Any]] = field(default_factory=dict)
    # The first release's undo could pass some ceilings, and a game that it left so must still import.
    import_factor: int = 1

    def counts(self, row: object) -> bool:
        return row is not None and all(getattr(row, name) in values for name, values in self.where.items())
