"""Who may know what, as conditions in SQL. Every query whose result can reach a person uses one."""

from sqlalchemy import ColumnElement, and_, bindparam, case, false, func, select, true

from engine.records.base import Row
from engine.records.secrecy import Reader, referred_kind
from engine.store.tables import TABLES, action


def known_rows(kind: type[Row], *, gm: bool = False) -> ColumnElement[bool]:
    """The rows of this kind that players may know or, for a `gm`, all of them."""
    table, public = TABLES[kind], kind.PUBLIC
    if gm:
        return true()
    if public is None:
        return false()
    tests: list[ColumnElement[bool]] = [true()]
    if public.unless:
        tests.append(table.c[public.unless] == false())
    if public.unless_its:
        reference, flag = public.unless_its
        owner = TABLES[referred_kind(kind, reference)].alias("owner")
        # A scalar subquery, since PostgreSQL may answer a join or EXISTS by reading every owner.
        flagged = select(owner.c[flag]).where(owner.c.game_id == table.c.game_id, owner.c.id == table.c[reference])
        tests.append(func.coalesce(flagged.correlate(table).scalar_subquery(), false()) == false())
    return and_(*tests)


def without_seat(reader: Reader) -> Reader:
    """The reader without their seat. Statements are cached by this, so one serves every player."""
    return Reader(gm=reader.gm, sees_private=reader.sees_private)


def known_actions(reader: Reader) -> ColumnElement[bool]:
    """The actions that this reader may know. The statement takes their seat's id as the parameter `reader`."""
    if reader.sees_private:
        return true()
    shared = true() if reader.gm else action.c.secret == false()
    return case((action.c.private, action.c.seat_id == bindparam("reader")), else_=shared)
