"""Moving Twists and Reserve. Every use case that pays or earns goes through here."""

from dataclasses import replace

from engine import rules
from engine.play.shared.table import Table
from engine.records.events import Balance
from engine.records.rows import Character, FreeEffect, Purse, Reserve
from engine.rules import MOST_TWISTS, Change
from engine.rules.refusals import NotNow
from engine.rules.twists import spend_reserve


def find(table: Table, seat_id: str) -> Purse | None:
    session = table.session
    return table.ledger.peek(Purse, session.number, seat_id) if session else None


def of(table: Table, character: Character) -> Purse:
    table.require_session()
    purse = find(table, character.seat_id)
    if purse is None:
        raise NotNow("{} wasn't dealt Twists this session.", character.name)
    return purse


def deal(table: Table, character: Character) -> Balance | None:
    """Once per player per session, whatever happens to their characters after that."""
    session = table.session
    if session is None or find(table, character.seat_id):
        return None
    purse = table.ledger.add(Purse(session.number, character.seat_id, rules.starting_twists(character.sheet)))
    return Balance(character.who, Change(0, purse.twists), MOST_TWISTS)


def pay(table: Table, character: Character, cost: int) -> Change:
    purse = of(table, character)
    return _settle(table, purse, rules.spend(purse.twists, cost))


def earn(table: Table, character: Character, amount: int) -> Change:
    purse = of(table, character)
    return _settle(table, purse, rules.gain(purse.twists, amount))


def refund(table: Table, seat_id: str, amount: int) -> Change:
    """To a player, who may have handed on the character that paid."""
    purse = table.need(Purse, table.require_session().number, seat_id)
    return _settle(table, purse, rules.gain(purse.twists, amount))


def _settle(table: Table, purse: Purse, change: Change) -> Change:
    # Logged even when nothing moves: a gain lost to the cap must still stop an earlier gain from being undone.
    table.ledger.update(replace(purse, twists=change.after))
    return change


def used_free_effect(table: Table, seat_id: str) -> FreeEffect | None:
    where = table.require_whereabouts()
    return table.ledger.peek(FreeEffect, where.session.number, where.number_of(seat_id), seat_id)


def reserve_left(table: Table, character: Character) -> int:
    row = table.ledger.get(Reserve, table.require_session().number, character.id)
    return left_after(character, row)


def left_after(character: Character, row: Reserve | None) -> int:
    return max(0, character.sheet.most_reserve - (row.spent if row else 0))


def pay_reserve(table: Table, character: Character) -> Balance:
    return _settle_reserve(table, character, spend_reserve(reserve_left(table, character)))


def give_reserve(table: Table, character: Character, amount: int) -> Balance:
    return _settle_reserve(
        table, character, rules.gain(reserve_left(table, character), amount, character.sheet.most_reserve)
    )


def _settle_reserve(table: Table, character: Character, change: Change) -> Balance:
    most = character.sheet.most_reserve
    number = table.require_session().number
    row = table.ledger.peek(Reserve, number, character.id)
    # After a sheet is edited down, more can be spent than it holds. Only a gift wipes that out.
    spent = most - change.after if change.amount > 0 else (row.spent if row else 0) - change.amount
    (table.ledger.update if row else table.ledger.add)(Reserve(number, character.id, spent))
    return Balance(character.who, change, most)
