"""Looking NPCs up by name, with or without its accents, without loading the cast."""

from sqlalchemy import Executable, Select, bindparam, func, select, true, union_all

from engine.records.base import once
from engine.records.rows import Character
from engine.rules.names import search_key
from engine.store.ledger import Ledger
from engine.store.secrecy import known_rows
from engine.store.tables import character

_ASCII = "".join(map(chr, range(32, 127)))
_FIRST_ACCENT, _LAST_CHARACTER = "\x80", "\U0010ffff"
_ACCENTS_WITHIN = 24


def _npcs(gm: bool) -> Select[str, str, bool]:
    query = select(character.c.id, character.c.name, character.c.hidden).where(
        character.c.game_id == bindparam("game"), character.c.npc == true()
    )
    return query.where(known_rows(Character, gm=gm))


@once
def _containing(gm: bool) -> Executable:
    """The names that match a pattern, and all those with accents, which only Python can compare."""
    key = character.c.name_key
    accented = func.ltrim(key, _ASCII) != ""
    return _npcs(gm).where(key.like(bindparam("pattern"), escape="/") | accented)


@once
def _within(gm: bool, ranges: int) -> Executable:
    """The names in any of so many alphabetical ranges, each of which the index on names can serve."""
    key = character.c.name_key
    # Not BETWEEN, inside which PostgreSQL refuses the collation that SQLAlchemy adds.
    first, *others = (
        _npcs(gm).where(key >= bindparam(f"low{at}"), key <= bindparam(f"high{at}")) for at in range(ranges)
    )
    return union_all(first, *others) if others else first.order_by(key).limit(bindparam("most"))


def names(ledger: Ledger, key: str, *, most: int, anywhere: bool = False) -> list[tuple[str, str, bool]]:
    """The id, name and `hidden` of the known NPCs whose name begins with `key`, or has it `anywhere`."""
    key = search_key(key)
    parameters: dict[str, object] = {"game": ledger.game_id, "most": most}
    if anywhere:
        query = _containing(ledger.reader.gm)
        parameters["pattern"] = "%" + key.replace("/", "//").replace("%", "/%").replace("_", "/_") + "%"
    else:
        # The stored key has its accents. One that fits is the same as `key` throughout, or up to its first accent.
        starts = [(key, ""), *((key[:at], _FIRST_ACCENT) for at in range(min(len(key), _ACCENTS_WITHIN)))]
        query = _within(ledger.reader.gm, len(starts))
        for at, (start, then) in enumerate(starts):
            parameters |= {f"low{at}": start + then, f"high{at}": start + _LAST_CHARACTER}
    keyed = sorted(
        {(search_key(row[1]), row[0], row[1], row[2]) for row in ledger.connection.execute(query, parameters)}
    )
    return [row[1:] for row in keyed if (key in row[0] if anywhere else row[0].startswith(key))][:most]
