"""Moving Twists and Reserve. Every use case that pays or earns goes through here."""

from dataclasses import replace

from engine import rules
from engine.play.shared.table import Table
from engine.records.base import Words
from engine.records.events import Balance
from engine.records.rows import Character, FreeEffect, Purse, Reserve
from engine.rules import MOST_TWISTS, Change
from engine.rules.names import name_key
from engine.rules.refusals import NotNow
from engine.rules.sheet import BONUS_RESERVE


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
    """A player is dealt once in a session, whatever happens to their characters after that."""
    session = table.session
    if session is None or find(table, character.seat_id):
        return None
    dealt = rules.twists.deal(character.sheet)
    bound_to = character.words(character.sheet.bonus_twists) if dealt.bound else None
    table.ledger.add(Purse(session.number, character.seat_id, dealt.after, dealt.bound, bound_to))
    return Balance(character.who, dealt, MOST_TWISTS)


def pay(table: Table, character: Character, cost: int, through: Words | None) -> tuple[Change, int]:
    """Pay through a line of the sheet. It returns the change, and how many of the Twists paid were bound."""
    purse = of(table, character)
    theme = next((theme.name for theme in character.sheet.themes if str(theme) == str(through)), "")
    change = rules.spend(purse.twists, cost, bound=purse.bound, bound_to=str(purse.bound_to or ""), theme=theme)
    return _settle(table, purse, change), purse.bound - change.bound


def earn(table: Table, character: Character, amount: int) -> Change:
    return refund(table, of(table, character).seat_id, amount)


def refund(table: Table, seat_id: str, amount: int, bound: int = 0) -> Change:
    """Give Twists to a player, who may have handed on the character that paid. `bound` of them come back bound."""
    purse = table.need(Purse, table.require_session().number, seat_id)
    return _settle(table, purse, rules.gain(purse.twists, amount, bound=purse.bound, gained_bound=bound))


def _settle(table: Table, purse: Purse, change: Change) -> Change:
    # It is logged even when nothing moves: a gain lost to the cap must still block undoing an earlier gain.
    table.ledger.update(replace(purse, twists=change.after, bound=change.bound))
    return change


def used_free_effect(table: Table, seat_id: str) -> FreeEffect | None:
    where = table.require_scenes()
    return table.ledger.peek(FreeEffect, where.session.number, where.number_of(seat_id), seat_id)


def reserve_left(table: Table, character: Character) -> int:
    row = table.ledger.with_secrets.get(Reserve, table.require_session().number, character.id)
    return left_after(character, row)


def left_after(character: Character, row: Reserve | None) -> int:
    return max(0, character.sheet.most_reserve - (row.spent if row else 0))


def bonus_left(character: Character, row: Reserve | None) -> int:
    return BONUS_RESERVE - (row.bonus_spent if row else 0) if character.sheet.bonus_reserve else 0


def pay_reserve(table: Table, character: Character, profession: str = "") -> tuple[Balance, Words | None]:
    """Spend a point. With its Profession the Bonus Reserve goes first, and then that Profession is returned too."""
    left, bonus_for = reserve_left(table, character), character.sheet.bonus_reserve
    if name_key(profession) == name_key(bonus_for) and bonus_left(character, _stored(table, character)) > 0:
        return _settle_reserve(table, character, Change(left, left), bonus_spent=1), character.words(bonus_for)
    return _settle_reserve(table, character, rules.twists.spend_reserve(left)), None


def refund_bonus_reserve(table: Table, character: Character) -> None:
    left = reserve_left(table, character)
    _settle_reserve(table, character, Change(left, left), bonus_spent=-1)


def give_reserve(table: Table, character: Character, amount: int) -> Balance:
    return _settle_reserve(
        table, character, rules.gain(reserve_left(table, character), amount, character.sheet.most_reserve)
    )


def _stored(table: Table, character: Character) -> Reserve | None:
    """The character's row of spent Reserve. Call `reserve_left` first, which loads it."""
    return table.ledger.with_secrets.peek(Reserve, table.require_session().number, character.id)


def _settle_reserve(table: Table, character: Character, change: Change, bonus_spent: int = 0) -> Balance:
    most, stored = character.sheet.most_reserve, _stored(table, character)
    row = stored or Reserve(table.require_session().number, character.id, 0)
    # After a sheet is edited down, more can be spent than it holds. Only a gift wipes that out.
    spent = most - change.after if change.amount > 0 else row.spent - change.amount
    new = replace(row, spent=spent, bonus_spent=row.bonus_spent + bonus_spent)
    (table.ledger.update if stored else table.ledger.add)(new)
    return Balance(character.who, change, most)
