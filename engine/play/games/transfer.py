"""Exporting a whole game to a file, and importing one."""

import asyncio
import traceback
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import Dialect

from engine.formats import game as game_format
from engine.play import limits
from engine.play.caller import Caller
from engine.play.games.setting_up import check_room, chosen, free_place
from engine.play.receipt import Receipt
from engine.play.runner import Runner, Transaction, multi_step
from engine.play.shared.exporting import known_to_reader
from engine.play.shared.table import Table
from engine.play.uploads import Upload
from engine.records.actions import Action
from engine.records.base import Row, Words
from engine.records.conflicts import Conflict
from engine.records.declarations import Ceiling
from engine.records.events import GameImported, Undo
from engine.records.rows import Channel, Game, Scene
from engine.rules.refusals import BadInput, Refusal
from engine.store import deletion, games, old_goals
from engine.store.database import Clash
from engine.store.spool import Spool

_NOT_IMPORTED = "Nothing was imported."
# Given a thread's id, it finds the id of the channel that the thread is in. It gives None if there is no such thread.
ParentFinder = Callable[[int], Awaitable[int | None]]


@dataclass(frozen=True)
class Export:
    game: Words
    data: bytes
    compressed: bool
    whole: bool


@dataclass(frozen=True)
class _Unpacked:
    """An export that has passed its checks.

    `turn` is the game's last turn, and `rest` is every record but the game's own row. The scenes there have no
    channels, since those may be gone or another game's. `homes` has each scene's old channel, by the scene's key.
    """

    game: Game
    rest: Spool
    turn: int
    homes: dict[tuple[int, ...], int]


@multi_step
async def export(runner: Runner, caller: Caller, upload_limit: int, game: str | None = None) -> Export:
    def write(transaction: Transaction) -> tuple[Words, bool, bytes]:
        table = chosen(transaction, game)
        # A player's export is the same for every player, so it lacks even their own private notes.
        known = known_to_reader(table.ledger if table.is_gm else table.ledger.public)
        return table.game.name, table.is_gm, game_format.write_from(known, whole=table.is_gm)

    async with runner.bulk:
        name, whole, data = await runner.snapshot(caller, write)
        return Export(name, *await asyncio.to_thread(game_format.fit, data, upload_limit), whole)


@multi_step
async def restore(
    runner: Runner, caller: Caller, upload: Upload, only_this_thread: bool, parent_of: ParentFinder | None = None
) -> Receipt[GameImported]:
    """Import a game in batches, so that other games are answered meanwhile. The last step links it to this channel.

    A split party's scenes keep the homes that are in this channel. Its threads are recognised through `parent_of`.
    """

    def check(transaction: Transaction) -> int:
        guild_id, _ = free_place(transaction, only_this_thread)
        check_room(transaction, guild_id)
        return guild_id

    def finish(transaction: Transaction) -> Receipt[GameImported]:
        table = transaction.table(game_id)
        channel = table.ledger.add(Channel(free_place(transaction, only_this_thread)[1]))
        table.ledger.update(replace(table.sit(caller.person), gm=True))
        games.set_arriving(transaction.connection, game_id, None)
        homeless = _settle_scenes(table, channel, homes, parents)
        return table.record(GameImported(name=table.game.name, homeless=homeless))

    await runner.read(caller, check)
    dialect = await runner.database.read(lambda connection: connection.dialect)
    async with runner.bulk:
        try:
            unpacked = await asyncio.to_thread(_unpack, await upload.read(game_format.FILE_BYTES), dialect)
        except Refusal as refusal:
            # Or its traceback would hold all that was read until the next full garbage collection.
            traceback.clear_frames(refusal.__traceback__)
            raise

        def begin(transaction: Transaction) -> str:
            ledger = games.create(transaction.connection, check(transaction), unpacked.game, unpacked.turn)
            games.set_arriving(transaction.connection, ledger.game_id, caller.at)
            return ledger.game_id

        game_id = await runner.write(caller, begin)
        try:
            await unpacked.rest.store(runner.database, game_id)
            await old_goals.copy_in_imported_game(runner.database, game_id)
            apart = await runner.read(caller, lambda transaction: _split_scenes(transaction.table(game_id)))
            homes = {scene.number: unpacked.homes[scene.key] for scene in apart if scene.key in unpacked.homes}
            parents = {home: await parent_of(home) for home in set(homes.values())} if parent_of else {}
            return await runner.write(caller, finish)
        except Exception as error:
            await runner.database.write(partial(deletion.begin, game_id=game_id))
            await deletion.finish(runner.database, game_id)
            if isinstance(error, Clash):
                raise BadInput(
                    "That export is damaged: its parts contradict each other. Nothing was imported."
                ) from None
            raise


def _split_scenes(table: Table) -> list[Scene]:
    where = table.scenes
    return where.running if where and where.split else []


def _settle_scenes(
    table: Table, channel: Channel, homes: dict[int, int], parents: dict[int, int | None]
) -> tuple[int, ...]:
    """Give a split party's scenes those of their `homes` that are in `channel`. Returns the numbers of the others."""
    caller = table.caller
    homeless = []
    parents = parents | {caller.channel_id: caller.parent_id}
    for scene in _split_scenes(table):
        home = homes.get(scene.number)
        if home and channel.id in (home, parents.get(home)):
            table.ledger.update(replace(scene, channel_id=home))
        elif scene == table.require_scenes().main:
            table.ledger.update(replace(scene, channel_id=channel.id))
        else:
            homeless.append(scene.number)
    return tuple(homeless)


def _unpack(data: bytes, dialect: Dialect) -> _Unpacked:
    """Read and check the whole file, before anything is stored."""
    game = None
    turn = 0
    spool = Spool(dialect)
    tally = Counter[Ceiling]()
    homes: dict[tuple[int, ...], int] = {}
    for record in game_format.read_records(data):
        if isinstance(record, Game):
            game = record
        elif isinstance(record, Action):
            spool.add(replace(record, undo=Undo.NEVER) if record.undo is Undo.POSSIBLE else record)
            turn = max(turn, record.number)
        else:
            _count(record, tally)
            if isinstance(record, Scene) and record.channel_id:
                homes[record.key] = record.channel_id
            spool.add(replace(record, channel_id=None) if isinstance(record, Scene) else record)
            turn = max(turn, getattr(record, "turn", 0))
    assert game
    return _Unpacked(game=game, rest=spool, turn=turn, homes=homes)


def _count(row: Row, tally: Counter[Ceiling]) -> None:
    """Hold an import's rows to their ceilings as they come."""
    for ceiling in row.CEILINGS:
        tally[ceiling] += ceiling.counts(row)
        if tally[ceiling] > ceiling.most * ceiling.import_factor:
            raise limits.passed(ceiling.most, ceiling.what, _NOT_IMPORTED)
    if isinstance(row, Conflict):
        limits.check(len(row.participants), limits.PARTICIPANTS, "participants in a conflict", _NOT_IMPORTED)
