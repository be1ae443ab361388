"""Who may know what. These are the rules in Python, and `engine.store.secrecy` builds the same ones in SQL."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.records.base import ROWS, Row

# Finds a row by its kind and id, secret or not.
Lookup = Callable[[type[Row], str], Row | None]


@dataclass(frozen=True, slots=True)
class Reader:
    """Whoever is reading a game. With no arguments, someone who may know only what the whole table does."""

    seat_id: str | None = None
    gm: bool = False
    # True only for work that shows nothing to anyone, such as an erasure.
    sees_private: bool = False

    def knows_action(self, author_seat_id: str, *, secret: bool, private: bool) -> bool:
        if private:
            return self.sees_private or author_seat_id == self.seat_id
        return self.gm or not secret

    def knows_row(self, row: Row, lookup: Lookup) -> bool:
        return self.gm or not is_secret(row, lookup)


THE_TABLE = Reader()
EVERYTHING = Reader(gm=True, sees_private=True)


def can_be_secret(kind: type[Row]) -> bool:
    public = kind.PUBLIC
    return public is None or bool(public.unless or public.unless_its)


def is_secret(row: Row, lookup: Lookup) -> bool:
    public = row.PUBLIC
    if public is None or (public.unless and getattr(row, public.unless)):
        return True
    if public.unless_its is None:
        return False
    reference, flag = public.unless_its
    owner_id = getattr(row, reference)
    if owner_id is None:
        return False
    owner = lookup(referred_kind(type(row), reference), owner_id)
    return owner is None or bool(getattr(owner, flag))


def has_secret_parts(row: Row) -> bool:
    """Whether players may get this row only through a view."""
    partly = row.PUBLIC.partly if row.PUBLIC else True
    return bool(getattr(row, partly) if isinstance(partly, str) else partly)


def referred_kind(kind: type[Row], reference: str) -> type[Row]:
    return ROWS[kind.REFERENCES[reference] or ""]
