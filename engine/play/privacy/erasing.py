"""Carrying out an erasure in one game: in small transactions, any of which can safely be done again."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from engine.play.caller import Caller, Person
from engine.play.characters import authorship
from engine.play.runner import Runner, Transaction
from engine.records.base import Words, with_parts
from engine.records.events import Erased
from engine.records.rows import Character, Seat
from engine.store import deletion, erasures, games
from engine.store.erasures import Erasure
from engine.store.ledger import Ledger

T = TypeVar("T")
ERASED = "(erased)"
_NOBODY = Person(0, ERASED)


async def carry_out(runner: Runner, erasure: Erasure, now: datetime) -> None:
    """Blank the person's seat, then their words in the rows and in the log, and then log the erasure.

    The game goes on meanwhile, but nothing can be undone.
    """
    database, game_id, seat_id = runner.database, erasure.game_id, erasure.seat_id

    async def step(work: Callable[[Ledger], T]) -> T | None:
        def locked(connection: Connection) -> T | None:
            ledger = games.open_game(connection, game_id, lock=True)
            return work(ledger.with_secrets) if ledger else None

        return await database.write(locked)

    if erasure.arriving:
        # The import would bring the words back.
        async with runner.bulk:
            pass
    if await step(partial(_leave, seat_id=seat_id)):
        await deletion.finish(database, game_id)
        return
    # Play can copy words from a row that isn't blanked yet to one that was, so go round until none are found.
    blanked = True
    while blanked:
        batches = await database.read(partial(erasures.suspects, game_id=game_id, seat_id=seat_id))
        blanked = any([await step(partial(_blank_rows, batch=batch, seat_id=seat_id)) for batch in batches])
    blank = partial(_blank, seat_id=seat_id)
    reached = await step(partial(erasures.seal, after=None, blank=blank))
    while reached is not None:
        reached = await step(partial(erasures.seal, after=reached, blank=blank))
    await runner.write(Caller(_NOBODY, None, 0, now), partial(_end, game_id=game_id, seat_id=seat_id))


def _leave(ledger: Ledger, seat_id: str) -> bool:
    """Blank the person's seat. If nobody else is left in the game, begin deleting it instead and return True."""
    if all(seat.user_id is None or seat.id == seat_id for seat in ledger.known(Seat)):
        deletion.begin(ledger.connection, ledger.game_id)
        return True
    if seat := ledger.peek(Seat, seat_id):
        ledger.update(Seat(seat.id, None, ERASED, seat.turn), logged=False)
    return False


def _end(transaction: Transaction, game_id: str, seat_id: str) -> None:
    """Log the erasure, and appoint a GM if none is left. This comes last, since it has the game's cards redrawn."""
    ledger = games.open_game(transaction.connection, game_id, lock=True)
    if ledger is None or not erasures.end(ledger, seat_id):
        return
    table = transaction.table_of(ledger)
    others = [seat for seat in table.seats if seat.user_id is not None]
    heir = None if any(seat.gm for seat in others) else ledger.update(replace(others[0], gm=True))
    # An action is logged under its caller's seat. This lends the seat to the caller, in memory only.
    ledger.keep(replace(table.need(Seat, seat_id), user_id=_NOBODY.user_id))
    table.record(Erased(heir.id if heir else None), publish=True)


def _blank_rows(ledger: Ledger, batch: erasures.Batch, seat_id: str) -> bool:
    kind, keys = batch
    changed = False
    for row in ledger.find(kind, **keys):
        new = _blank(authorship.without(row, seat_id) if isinstance(row, Character) else row, seat_id)
        if new != row:
            ledger.update(new, logged=False)
            changed = True
    return changed


def _blank(record: T, seat_id: str) -> T:
    """The record with this seat's words blanked. If it has none, it is the very same object."""
    return with_parts(record, Words, lambda words: Words(ERASED) if seat_id in (words.by, *words.also) else words)
