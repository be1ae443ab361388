"""A whole game, out to a file and back."""

import asyncio
from dataclasses import dataclass, replace
from functools import partial

from engine.formats import game as game_format
from engine.play import limits
from engine.play.caller import Caller
from engine.play.games import check_room, chosen, free_place
from engine.play.receipt import Receipt
from engine.play.runner import Runner, Transaction, multi_step
from engine.play.shared.audiences import for_players
from engine.play.uploads import Upload
from engine.records.actions import Action, Archive
from engine.records.base import Row, Words
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import GameImported, Undo
from engine.records.rows import Channel, Character, Effect, EffectState, Game, Plot, PlotState, Seat
from engine.rules.refusals import BadInput
from engine.store import archive, games
from engine.store.database import Clash

BATCH = 200


@dataclass(frozen=True)
class Export:
    game: Words
    data: bytes
    compressed: bool
    whole: bool


@multi_step
async def export(runner: Runner, caller: Caller, upload_limit: int, game: str | None = None) -> Export:
    def read(transaction: Transaction) -> tuple[Words, bool, Archive]:
        table = chosen(transaction, game)
        return table.game.name, table.is_gm, archive.read(table.ledger)

    async with runner.bulk:
        name, whole, found = await runner.snapshot(caller, read)
        data = await asyncio.to_thread(lambda: game_format.write(found if whole else for_players(found), whole=whole))
        return Export(name, *await asyncio.to_thread(game_format.fit, data, upload_limit), whole)


@multi_step
async def restore(runner: Runner, caller: Caller, upload: Upload, only_this_thread: bool) -> Receipt[GameImported]:
    """In batches, so that other games are answered meanwhile. Nothing can reach it until the last step links it."""

    def check(transaction: Transaction) -> int:
        guild_id, _ = free_place(transaction, only_this_thread)
        check_room(transaction, guild_id)
        return guild_id

    def finish(transaction: Transaction) -> Receipt[GameImported]:
        table = transaction.table(game_id)
        table.ledger.add(Channel(free_place(transaction, only_this_thread)[1]))
        table.ledger.update(replace(table.sit(caller.person), gm=True))
        games.set_arriving(transaction.connection, game_id, None)
        return table.record(GameImported(table.game.name))

    await runner.read(caller, check)
    async with runner.bulk:
        game, records, turn = await asyncio.to_thread(_unpack, await upload.read(game_format.FILE_BYTES))

        def begin(transaction: Transaction) -> str:
            ledger = games.create(transaction.connection, check(transaction), game, turn)
            games.set_arriving(transaction.connection, ledger.game_id, caller.at)
            return ledger.game_id

        game_id = await runner.write(caller, begin)
        try:
            for start in range(0, len(records), BATCH):
                await runner.database.write(
                    partial(archive.write, game_id=game_id, records=records[start : start + BATCH])
                )
            return await runner.write(caller, finish)
        except Exception as error:
            await runner.database.write(partial(games.destroy, game_id=game_id))
            if isinstance(error, Clash):
                raise BadInput(
                    "That export is damaged: its parts contradict each other. Nothing was imported."
                ) from None
            raise


def _unpack(data: bytes) -> tuple[Game, list[Row | Action], int]:
    found = game_format.read(data)
    game, *rows = found.rows
    assert isinstance(game, Game)
    _check_ceilings(rows)
    history = [replace(past, undo=Undo.NEVER) if past.undo is Undo.POSSIBLE else past for past in found.actions]
    turn = max([*(getattr(row, "turn", 0) for row in rows), *(past.number for past in history)], default=0)
    return game, [*rows, *history], turn


def _check_ceilings(rows: list[Row]) -> None:
    unfinished = (PlotState.OPEN, PlotState.DELAYED)
    conflicts = [row for row in rows if isinstance(row, Conflict)]
    for count, most, what in (
        (sum(isinstance(row, Seat) for row in rows), limits.SEATS, "people"),
        (
            sum(isinstance(row, Character) and not row.npc for row in rows),
            limits.PLAYER_CHARACTERS,
            "player characters",
        ),
        (sum(isinstance(row, Character) and row.npc for row in rows), limits.NPCS, "NPCs"),
        (
            sum(isinstance(row, Effect) and row.state is EffectState.OPEN for row in rows),
            limits.OPEN_EFFECTS,
            "open Effects",
        ),
        (sum(isinstance(row, Plot) and row.state in unfinished for row in rows), limits.OPEN_PLOTS, "unfinished Plots"),
        (sum(row.state is ConflictState.OPEN for row in conflicts), limits.OPEN_CONFLICTS, "open conflicts"),
        (
            max((len(row.participants) for row in conflicts), default=0),
            limits.PARTICIPANTS,
            "participants in a conflict",
        ),
    ):
        limits.check(count, most, what, "Nothing was imported.")
