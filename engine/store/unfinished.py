"""A page of what is still open, without loading the rest."""

from sqlalchemy import and_, bindparam, case, false, func, or_, select

from engine.records.base import field_names
from engine.records.rows import Effect, EffectState
from engine.rules import Level
from engine.store import statements
from engine.store.ledger import Ledger
from engine.store.tables import character, effect

_holder = and_(character.c.game_id == effect.c.game_id, character.c.id == effect.c.character_id)
_out_of_play = select(or_(character.c.hidden, character.c.retired)).where(_holder).scalar_subquery()
_KNOWN = (
    effect.c.game_id == bindparam("game"),
    effect.c.state == EffectState.OPEN,
    func.coalesce(_out_of_play, false()) == false(),
)
_PRICE = case({level.value: level.price for level in Level}, value=effect.c.level)
_HEAVIEST = (
    select(func.count().over().label("in_all"), *statements.columns(Effect))
    .where(*_KNOWN)
    .order_by(_PRICE.desc(), effect.c.turn.desc(), effect.c.id)
    .limit(bindparam("most"))
)


def heaviest_effects(ledger: Ledger, most: int) -> tuple[list[Effect], int]:
    """Of the open Effects that the table knows of, the `most` heaviest, and how many there are in all."""
    found = ledger.connection.execute(_HEAVIEST, {"game": ledger.game_id, "most": most}).mappings().all()
    effects = [Effect(**{name: row[name] for name in field_names(Effect)}) for row in found]
    return effects, found[0]["in_all"] if found else 0
