"""A person's own data: seeing it, taking it, erasing it."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from engine.formats import game as game_format
from engine.formats.game import Source
from engine.formats.sheets import write_text
from engine.play.caller import Caller
from engine.play.privacy import erasing
from engine.play.runner import Runner, Transaction, multi_step, reads
from engine.play.shared.exporting import known_to_reader
from engine.records.actions import Action
from engine.records.base import Words, parts
from engine.records.conflicts import Conflict
from engine.records.kinds import ROW_KINDS
from engine.records.rows import Character, Seat
from engine.rules.refusals import NotNow
from engine.store import archive, copies, drafts, erasures, games
from engine.store.ledger import Ledger

BACKUPS_LAST = copies.LIFETIME


@dataclass(frozen=True)
class Overview:
    games: list[str]
    drafts: int


@dataclass(frozen=True)
class Download:
    data: bytes
    compressed: bool


def _games(transaction: Transaction) -> dict[str, str]:
    return games.of_user(transaction.connection, transaction.caller.person.user_id)


def _drafts(transaction: Transaction) -> list[str]:
    return drafts.of_user(transaction.connection, transaction.caller.person.user_id)


@reads
def holdings(transaction: Transaction) -> list[str]:
    """The names of the games that hold anything of the caller's."""
    return sorted(_games(transaction).values())


@multi_step
async def overview(runner: Runner, caller: Caller) -> Overview:
    return Overview(await holdings()(runner, caller), len(await runner.read(caller, _drafts)))


@multi_step
async def download(runner: Runner, caller: Caller, upload_limit: int) -> Download:
    def write(transaction: Transaction) -> bytes:
        tables = map(transaction.table, _games(transaction))
        own_parts = (
            {"game": table.game.name.text, **_own_part(seat, table.ledger)} for table in tables if (seat := table.me)
        )
        return game_format.write_personal(caller.person.user_id, own_parts, _drafts(transaction))

    async with runner.bulk:
        return Download(*await asyncio.to_thread(game_format.fit, await runner.snapshot(caller, write), upload_limit))


def _own_part(seat: Seat, ledger: Ledger) -> dict[str, Any]:
    known = known_to_reader(ledger)
    texts = (words.text for words in _words(known, ledger) if seat.id in (words.by, *words.also))
    return {
        "name": seat.name,
        "gm": seat.gm,
        "away": seat.away,
        "sheets": (write_text([row.sheet]) for row in known(Character) if row.seat_id == seat.id),
        "texts": iter(dict.fromkeys(texts)),
        "actions": (
            game_format.plain_action(action)
            for action in known(Action)
            if seat.id in (action.seat_id, action.for_seat_id, *(move.seat_id for move in action.moves))
        ),
    }


def _words(known: Source, ledger: Ledger) -> Iterator[Words]:
    for kind in (*ROW_KINDS, Action):
        for record in known(kind):
            yield from parts(record, Words)
    # A player's export has no conflicts, but the goals and declarations in them are public.
    for conflict in archive.stream(ledger, Conflict):
        said = tuple((member.goal, member.declarations) for member in conflict.participants)
        yield from parts((conflict.title, said), Words)


@multi_step
async def erase(runner: Runner, caller: Caller) -> int:
    """Erase the caller from every game, and return how many. Numbers stay, so that the others' games still add up."""
    user_id = caller.person.user_id

    def ask(transaction: Transaction) -> list[erasures.Erasure]:
        erasures.ask(transaction.connection, user_id)
        asked = [erasure for erasure in erasures.unfinished(transaction.connection) if erasure.user_id == user_id]
        if not (asked or _drafts(transaction)):
            raise NotNow("Twistkeeper holds nothing of yours.")
        drafts.erase(transaction.connection, user_id)
        return asked

    asked = await runner.write(caller, ask)
    for erasure in asked:
        await erasing.carry_out(runner, erasure, caller.at)
    await runner.database.scrub()
    return len(asked)


async def finish_erasures(runner: Runner, now: datetime) -> None:
    """Finish any erasures that a crash cut off."""
    for erasure in await runner.database.read(erasures.unfinished):
        await erasing.carry_out(runner, erasure, now)
