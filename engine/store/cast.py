"""Looking NPCs up by name without loading the cast."""

from sqlalchemy import Executable, bindparam, false, select, true

from engine.records.base import once
from engine.store.ledger import Ledger
from engine.store.tables import character

_LAST_CHARACTER = "\U0010ffff"


@once
def _query(hidden_too: bool, anywhere: bool) -> Executable:
    key = character.c.name_key
    # Not BETWEEN, inside which PostgreSQL refuses the collation that SQLAlchemy adds.
    prefixed = (key >= bindparam("low")) & (key <= bindparam("high"))
    query = select(character.c.id, character.c.name, character.c.hidden).where(
        character.c.game_id == bindparam("game"),
        character.c.npc == true(),
        key.like(bindparam("pattern"), escape="/") if anywhere else prefixed,
    )
    if not hidden_too:
        query = query.where(character.c.hidden == false())
    return query.order_by(key).limit(bindparam("most"))


def names(
    ledger: Ledger, key: str, *, hidden_too: bool, most: int, anywhere: bool = False
) -> list[tuple[str, str, bool]]:
    """Id, name and hiddenness of the NPCs whose name key begins with `key`, or has it `anywhere`."""
    pattern = "%" + key.replace("/", "//").replace("%", "/%").replace("_", "/_") + "%"
    parameters = {"game": ledger.game_id, "most": most, "pattern": pattern, "low": key, "high": key + _LAST_CHARACTER}
    return [
        (row.id, row.name, row.hidden) for row in ledger.connection.execute(_query(hidden_too, anywhere), parameters)
    ]
