"""Looking back over one character's conflicts."""

from sqlalchemy import Text, bindparam, select, type_coerce

from engine.records.conflicts import Approach, Conflict
from engine.store.ledger import Ledger
from engine.store.secrecy import known_rows
from engine.store.tables import conflict

# A character who only helped has no approach, so several conflicts are looked through.
_LOOK_BACK = 10
_THEIRS = (
    select(conflict.c.participants)
    .where(
        conflict.c.game_id == bindparam("game"), type_coerce(conflict.c.participants, Text).like(bindparam("pattern"))
    )
    .where(known_rows(Conflict))
    .order_by(conflict.c.turn.desc())
    .limit(_LOOK_BACK)
)


def last_approach(ledger: Ledger, character_id: str) -> Approach | None:
    lineups = ledger.connection.scalars(_THEIRS, {"game": ledger.game_id, "pattern": f"%{character_id}%"}).all()
    theirs = (participant for lineup in lineups for participant in lineup if participant.character_id == character_id)
    return next((participant.approach for participant in theirs if participant.approach.scores), None)
