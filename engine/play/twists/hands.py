"""A player's hand: their Twists, Reserve, free Effect and Plot Immunities."""

from dataclasses import dataclass, replace

from engine.play.refusals import WhichOne
from engine.play.runner import query
from engine.play.shared import naming, purses, softening
from engine.play.shared.table import Table
from engine.records.base import Words
from engine.records.rows import Character, Effect, Immunity, Reserve
from engine.rules.names import Choice


@dataclass(frozen=True)
class Hand:
    """What one player holds. Between sessions, `twists` is None."""

    character: Character
    player: str
    twists: int | None
    reserve: int
    free_effect: bool
    immunities: tuple[Words, ...]
    softenable: tuple[Choice[Effect], ...] = ()
    bound: int = 0
    bound_to: Words | None = None
    bonus_reserve: int = 0


def hands(table: Table, characters: list[Character]) -> list[Hand]:
    session, ledger = table.session, table.ledger.public
    reserves = ledger.find(Reserve, session=session.number) if session else []
    immunities = ledger.find(Immunity, session=session.number) if session else []
    spent = {reserve.character_id: reserve for reserve in reserves}

    def hand(character: Character) -> Hand:
        purse = purses.find(table, character.seat_id)
        return Hand(
            character=character,
            player=table.player(character).name,
            twists=purse.twists if purse else None,
            reserve=purses.left_after(character, spent.get(character.id)),
            free_effect=bool(session and not purses.used_free_effect(table, character.seat_id)),
            immunities=tuple(immunity.hazard for immunity in immunities if immunity.character_id == character.id),
            bound=purse.bound if purse else 0,
            bound_to=purse.bound_to if purse else None,
            bonus_reserve=purses.bonus_left(character, spent.get(character.id)),
        )

    return [hand(character) for character in characters]


@query
def to_spend(table: Table, character_id: str) -> Hand:
    """The hand of the character named, or else of whoever pressed. A GM who plays no character is asked."""
    table.require_session()
    if not character_id and table.is_gm and not table.active and table.party:
        raise WhichOne([(character.id, character.name) for character in table.party])
    actor = naming.acting(table, naming.value_of(character_id) if character_id else None)
    return replace(hands(table, [actor])[0], softenable=softening.softenable(table, actor))
