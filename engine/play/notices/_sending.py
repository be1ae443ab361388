"""The database's side of the bot's sender: reading what a game is owed, and storing what has been sent."""

from collections.abc import Callable, Collection, Container, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from sqlalchemy import Connection

from engine.play.caller import NOBODY, Caller
from engine.play.notices._planning import REMIND_AFTER, Plan, Planner
from engine.play.receipt import Receipt
from engine.play.runner import Runner
from engine.play.shared.table import Table
from engine.records.events import Event
from engine.store import cards, games, log, notices, outbox
from engine.store.notices import Standing
from engine.store.outbox import Pending

# The actions that one look at a game deals with. The rest wait for the next.
_MOST_ACTIONS = 50


@dataclass(frozen=True)
class LateReceipt:
    interaction_id: int
    channel_id: int
    receipt: Receipt[Event]


@dataclass(frozen=True)
class Owed:
    """`plan` is None while an untold action is still being answered, since its card isn't there to link to yet."""

    guild_id: int
    receipts: list[LateReceipt]
    plan: Plan | None
    # The actions that the plan tells of.
    untold: list[Pending]

    @property
    def told(self) -> list[int]:
        return [pending.number for pending in self.untold]

    @property
    def more(self) -> bool:
        return len(self.untold) == _MOST_ACTIONS

    def is_waiting_for(self, answering: Container[int]) -> bool:
        return any(pending.interaction_id in answering for pending in self.untold)


async def games_owed(runner: Runner, ours: Callable[[int], bool], now: datetime) -> list[str]:
    """In the servers that are `ours`."""
    found = await runner.database.read(partial(outbox.games_owed, waiting_since=now - REMIND_AFTER))
    return [game_id for game_id, guild_id in found.items() if ours(guild_id)]


async def owed(
    runner: Runner,
    game_id: str,
    now: datetime,
    *,
    answering: Container[int],
    answered: Container[int],
    nudgers: Collection[int],
) -> Owed | None:
    """None if the game is gone. `answering` and `answered` are interactions whose receipts aren't late."""

    def read(connection: Connection) -> Owed | None:
        cursor = cards.cursor(connection, game_id)
        ledger = games.open_game(connection, game_id, lock=False, user_id=NOBODY.user_id) if cursor else None
        if ledger is None:
            return None
        table = Table(ledger, Caller(NOBODY, cursor.guild_id, 0, now))
        receipts = []
        for pending in outbox.unsent(ledger):
            asked, channel_id = pending.interaction_id or 0, pending.channel_id or 0
            if asked not in answering and asked not in answered and (logged := log.get(ledger, pending.action_id)):
                receipts.append(LateReceipt(asked, channel_id, Receipt(logged.action, table.people, logged.undone)))
        found = Owed(cursor.guild_id, receipts, plan=None, untold=outbox.untold(ledger, _MOST_ACTIONS))
        return (
            found
            if found.is_waiting_for(answering)
            else replace(found, plan=Planner(table, found.untold, nudgers).plan())
        )

    # Otherwise a wait that appears meanwhile would be taken for an earlier action's, and told in its channel.
    return await runner.database.read_one_moment(read)


async def store(
    runner: Runner, game_id: str, rows: Sequence[Standing], ended: Collection[str] = (), told: Collection[int] = ()
) -> None:
    def write(connection: Connection) -> None:
        if games.lock_without_a_turn(connection, game_id):
            notices.remove(connection, game_id, ended)
            notices.put(connection, game_id, rows)
            outbox.mark_told(connection, game_id, told)

    if rows or ended or told:
        await runner.database.write(write)


async def mark_sent(runner: Runner, interaction_ids: Collection[int]) -> None:
    await runner.database.write(partial(outbox.mark_sent, interaction_ids=interaction_ids))
