"""A person's own data: seeing it, taking it, erasing it."""

import asyncio
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from engine.formats import game as game_format
from engine.formats.sheets import write_text
from engine.play.caller import Caller
from engine.play.runner import Runner, Transaction, multi_step, reads
from engine.play.shared.audiences import for_players
from engine.play.shared.roster import from_sheet
from engine.records.actions import Archive
from engine.records.base import Row, Words, field_names, parts
from engine.records.conflicts import Conflict
from engine.records.events import Erased
from engine.records.rows import Character, Seat
from engine.rules import Rating
from engine.rules.refusals import NotNow
from engine.store import archive, games, log

T = TypeVar("T")
ERASED = "(erased)"


@dataclass(frozen=True)
class Download:
    data: bytes
    compressed: bool


def _games(transaction: Transaction) -> dict[str, str]:
    return games.of_user(transaction.connection, transaction.caller.person.user_id)


@reads
def holdings(transaction: Transaction) -> list[str]:
    """The names of the games that hold anything of the caller's."""
    return sorted(_games(transaction).values())


@multi_step
async def download(runner: Runner, caller: Caller, upload_limit: int) -> Download:
    def read(transaction: Transaction, game_id: str) -> tuple[Seat | None, Archive]:
        table = transaction.table(game_id)
        return table.me, archive.read(table.ledger)

    found = []
    async with runner.bulk:
        for game_id, name in (await runner.read(caller, _games)).items():
            seat, whole = await runner.snapshot(caller, partial(read, game_id=game_id))
            if seat:
                found.append({"game": name, **await asyncio.to_thread(_own_part, seat, whole)})
        data = await asyncio.to_thread(game_format.write_personal, caller.person.user_id, found)
        return Download(*await asyncio.to_thread(game_format.fit, data, upload_limit))


def _own_part(seat: Seat, whole: Archive) -> dict[str, Any]:
    known = whole if seat.gm else for_players(whole)
    said = tuple(
        (own.goal, own.declarations) for row in whole.rows if isinstance(row, Conflict) for own in row.participants
    )
    texts = parts((known.rows, known.actions, said), Words)
    return {
        "name": seat.name,
        "gm": seat.gm,
        "sheets": [
            write_text([row.sheet]) for row in known.rows if isinstance(row, Character) and row.seat_id == seat.id
        ],
        "texts": list(dict.fromkeys(words.text for words in texts if words.by == seat.id)),
        "actions": [
            game_format.plain_action(entry)
            for entry in known.actions
            if seat.id in (entry.seat_id, entry.for_seat_id, *(move.seat_id for move in entry.moves))
        ],
    }


@multi_step
async def erase(runner: Runner, caller: Caller) -> int:
    """In every game, and return how many. The numbers stay, so the others' games still add up."""
    # Nobody is told, so the log keeps no trace of where this was asked.
    quiet = replace(caller, interaction_id=None)
    async with runner.bulk:
        held = await runner.read(caller, _games)
        if not held:
            raise NotNow("Twistkeeper holds nothing of yours.")
        for game_id in held:
            await runner.write(quiet, partial(_erase, game_id=game_id))
        await runner.database.scrub()
    return len(held)


def _erase(transaction: Transaction, game_id: str) -> None:
    table = transaction.table(game_id)
    me, ledger = table.me, table.ledger
    if me is None:
        return
    others = [seat for seat in table.seats if seat.user_id is not None and seat.id != me.id]
    if not others:
        games.destroy(transaction.connection, game_id)
        return
    heir = None if any(seat.gm for seat in others) else ledger.update(replace(others[0], gm=True))
    table.record(Erased(heir.id if heir else None))
    whole = archive.read(ledger)
    for row in whole.rows:
        if (blanked := _blank_row(row, me.id)) != row:
            ledger.keep(row)
            ledger.update(blanked, logged=False)
    log.seal(ledger, [new for entry in whole.actions if (new := _blank(entry, me.id)) is not entry])


def _blank_row(row: Row, seat_id: str) -> Row:
    if isinstance(row, Seat) and row.id == seat_id:
        return Seat(row.id, None, ERASED, row.turn)
    if not (isinstance(row, Character) and row.seat_id == seat_id):
        return _blank(row, seat_id)
    old = row.sheet
    sheet = replace(
        old,
        name=f"Erased {row.id[:6]}",
        core_values=tuple(
            Rating(f"Core Value {chr(65 + n)}", rating.score) for n, rating in enumerate(old.core_values)
        ),
        professions=tuple(
            Rating(f"Profession {chr(65 + n)}", rating.score) for n, rating in enumerate(old.professions)
        ),
        themes=(),
        competitive_advantages=(),
        civilization="",
        society="",
        neuroform="",
        portrait="",
        notes="",
    )
    return replace(from_sheet(row.id, seat_id, sheet, npc=row.npc), retired=not row.npc)


def _blank(value: T, seat_id: str) -> T:
    """The record with this seat's words blanked: the very same object if it has none."""
    if not any(words.by == seat_id for words in parts(value, Words)):
        return value
    blanked: Any
    if isinstance(value, Words):
        blanked = Words(ERASED)
    elif isinstance(value, tuple):
        blanked = tuple(_blank(item, seat_id) for item in value)
    else:
        blanked = type(value)(*(_blank(getattr(value, name), seat_id) for name in field_names(type(value))))
    return blanked  # type: ignore[no-any-return]
