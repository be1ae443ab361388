"""The GM's gifts of Twists and Reserve, and spending Reserve."""

from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.runner import action
from engine.play.shared import naming, purses, sheet_lines
from engine.play.shared.table import Table
from engine.records.events import Balance, Gift, ReserveSpent
from engine.rules import MOST_TWISTS
from engine.rules.names import pick
from engine.rules.refusals import BadInput, within


def _check(table: Table, what: str, amount: int) -> None:
    table.require_gm(f"give or take {what}")
    table.require_session()
    if within("The amount", amount, range(-1000, 1001)) == 0:
        raise BadInput("An amount of 0 changes nothing. Give a number above 0, or take with one below.")


@action
def give_twists(table: Table, character: str, amount: int, reason: str | None) -> Receipt[Gift]:
    _check(table, "Twists", amount)
    # Twists are the player's, so naming two of their characters gives once.
    chosen = {member.seat_id: member for member in naming.several(table, character)}.values()
    balances = tuple(Balance(character.who, purses.earn(table, character, amount), MOST_TWISTS) for character in chosen)
    return table.record(Gift(False, amount, balances, table.any_words(reason, "reason", limits.GOAL)))


@action
def give_reserve(table: Table, character: str, amount: int, reason: str | None) -> Receipt[Gift]:
    _check(table, "Reserve", amount)
    chosen = naming.several(table, character, npcs=True)
    if len({character.npc for character in chosen}) > 1:
        raise BadInput("An NPC's Reserve is secret, so change it apart from the players'.")
    balances = tuple(purses.give_reserve(table, character, amount) for character in chosen)
    event = Gift(True, amount, balances, table.any_words(reason, "reason", limits.GOAL))
    return table.record(event)


@action
def spend_reserve(
    table: Table, reason: str, character: str | None, profession: str | None = None
) -> Receipt[ReserveSpent]:
    actor = naming.acting(table, character)
    words = table.words(reason, "reason", limits.GOAL)
    choices = sheet_lines.profession_choices(actor.sheet)
    used = pick(profession, choices, "Profession on this sheet", "Leave it out.").name if profession else ""
    balance, bonus_for = purses.pay_reserve(table, actor, used)
    return table.record(ReserveSpent(balance, words, bonus_for), actor)
