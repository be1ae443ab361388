"""The one way into the engine. A use case is a plain function; these decorators give it its transaction."""

import asyncio
from collections.abc import Awaitable, Callable
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from engine.play.caller import Caller
from engine.play.refusals import AlreadyDone, NoGame
from engine.play.shared.table import Table
from engine.records.actions import Action
from engine.rules.refusals import LimitReached
from engine.store import games, log
from engine.store.database import Clash, Database
from engine.store.ledger import Ledger

P = ParamSpec("P")
T = TypeVar("T")
UseCase = Callable[["Runner", Caller], Awaitable[T]]
# Seconds that a command waits behind its game's others: well within the 15 minutes in which it can be answered.
QUEUE_TIMEOUT = 120


@dataclass
class Outcome(Generic[T]):
    """What came of a use case: its result or what it raised, and what it did on the way."""

    result: T | None = None
    error: Exception | None = None
    # The last game that it opened, and whether the caller is a GM there.
    game_id: str = ""
    gm: bool = False
    action: Action | None = None
    # The games in which it may have left someone to be told.
    games_to_tell: set[str] = field(default_factory=set)


class Transaction:
    """One transaction, in which a use case opens the game that it wants. When writing, opening a game locks it."""

    def __init__(self, connection: Connection, caller: Caller, *, writing: bool) -> None:
        self.connection = connection
        self.caller = caller
        self._writing = writing
        self.tables: list[Table] = []

    def find_table(self) -> Table | None:
        """The game that is played in the caller's channel, if there is one."""
        caller = self.caller
        if caller.guild_id is None:
            return None
        ledger = games.open_here(
            self.connection, caller.channel_id, caller.parent_id, lock=self._writing, user_id=caller.person.user_id
        )
        return self.table_of(ledger) if ledger else None

    def table(self, game_id: str | None = None) -> Table:
        """The game with this id or, without one, the caller's channel's."""
        if not game_id:
            table = self.find_table()
        elif ledger := games.open_game(
            self.connection, game_id, lock=self._writing, user_id=self.caller.person.user_id
        ):
            table = self.table_of(ledger)
        else:
            table = None
        if table is None:
            raise NoGame(in_server=self.caller.guild_id is not None)
        return table

    def table_of(self, ledger: Ledger) -> Table:
        self.tables.append(Table(ledger, self.caller))
        return self.tables[-1]


class Runner:
    def __init__(self, database: Database) -> None:
        self.database = database
        # Exports, imports and erasures each hold a whole game in memory, so they take turns.
        self.bulk = asyncio.Lock()
        # Called with a game's id after each write to it.
        self.on_commit: Callable[[str], object] = lambda game_id: None
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._outcome: Outcome[Any] | None = None

    async def run(self, use_case: UseCase[T], caller: Caller) -> Outcome[T]:
        """Run a use case, and say what it did as well as what it returned or raised."""
        outcome = Outcome[T]()
        # The copy shares the database and the queues, and notes this use case's transactions alone.
        noting = copy(self)
        noting._outcome = outcome
        try:
            outcome.result = await use_case(noting, caller)
        except Exception as error:
            outcome.error = error
        return outcome

    async def read(self, caller: Caller, work: Callable[[Transaction], T]) -> T:
        result, _ = await self.database.read(partial(self._transact, caller, work, writing=False))
        return result

    async def snapshot(self, caller: Caller, work: Callable[[Transaction], T]) -> T:
        return await self.database.snapshot(lambda connection: work(Transaction(connection, caller, writing=False)))

    async def write(self, caller: Caller, work: Callable[[Transaction], T]) -> T:
        # A channel's commands queue here, so a busy game holds one place in the database's queue and not all of them.
        queue = self._queues.setdefault(caller.parent_id or caller.channel_id, asyncio.Lock())
        try:
            async with asyncio.timeout(QUEUE_TIMEOUT):
                await queue.acquire()
        except TimeoutError:
            raise LimitReached(
                "The database is too busy just now, so nothing changed. Try again in a minute."
            ) from None
        # Shielded, so that a cancelled caller can't leave a commit half-known.
        task = asyncio.create_task(self._commit(caller, partial(self._transact, caller, work, writing=True)))
        task.add_done_callback(lambda _: queue.release())
        result, tables = await asyncio.shield(task)
        for table in tables:
            self._note_commit(table)
            self.on_commit(table.ledger.game_id)
        return result

    def _transact(
        self, caller: Caller, work: Callable[[Transaction], T], connection: Connection, *, writing: bool
    ) -> tuple[T, list[Table]]:
        transaction = Transaction(connection, caller, writing=writing)
        try:
            result = work(transaction)
        finally:
            if self._outcome and transaction.tables:
                self._outcome.game_id = transaction.tables[-1].ledger.game_id
                self._outcome.gm = transaction.tables[-1].is_gm
        if any(table.ledger.changes and not table.recorded for table in transaction.tables):
            raise RuntimeError("A use case changed a game without recording an action.")
        return result, transaction.tables

    def _note_commit(self, table: Table) -> None:
        if self._outcome is None:
            return
        self._outcome.action = table.recorded or self._outcome.action
        # A nudge changes a row without recording an action.
        if table.untold or (table.ledger.overwritten and not table.recorded):
            self._outcome.games_to_tell.add(table.ledger.game_id)

    async def _commit(self, caller: Caller, work: Callable[[Connection], T]) -> T:
        try:
            return await self.database.write(work)
        except Clash:
            asked = caller.interaction_id
            if asked and await self.database.read(partial(log.has_interaction, interaction_id=asked)):
                raise AlreadyDone from None
        # Another process took a channel first. Run again, and the use case will see that and say so.
        return await self.database.write(work)


def multi_step(run: Callable[Concatenate[Runner, Caller, P], Awaitable[T]]) -> Callable[P, UseCase[T]]:
    """A use case of several transactions, or with slow work that must stay outside one."""

    def bind(*args: P.args, **kwargs: P.kwargs) -> UseCase[T]:
        return lambda runner, caller: run(runner, caller, *args, **kwargs)

    return bind


def writes(run: Callable[Concatenate[Transaction, P], T]) -> Callable[P, UseCase[T]]:
    """A change that doesn't start from this channel's game."""

    def write(runner: Runner, caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]:
        return runner.write(caller, lambda transaction: run(transaction, *args, **kwargs))

    return multi_step(write)


def reads(run: Callable[Concatenate[Transaction, P], T]) -> Callable[P, UseCase[T]]:
    """A look that needs no game in this channel."""

    def read(runner: Runner, caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> Awaitable[T]:
        return runner.read(caller, lambda transaction: run(transaction, *args, **kwargs))

    return multi_step(read)


def action(run: Callable[Concatenate[Table, P], T]) -> Callable[P, UseCase[T]]:
    """A change to this channel's game, under its lock. It ends with `table.record`."""
    return writes(_at_table(run))


def query(run: Callable[Concatenate[Table, P], T]) -> Callable[P, UseCase[T]]:
    """A look at this channel's game. It takes no lock and changes nothing."""
    return reads(_at_table(run))


def _at_table(run: Callable[Concatenate[Table, P], T]) -> Callable[Concatenate[Transaction, P], T]:
    return lambda transaction, /, *args, **kwargs: run(transaction.table(), *args, **kwargs)
