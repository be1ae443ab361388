"""Starting a game, and its channels, GMs and settings."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from engine.play import limits
from engine.play.caller import Caller, Person
from engine.play.receipt import Receipt
from engine.play.refusals import NoGame
from engine.play.runner import Runner, Transaction, action, multi_step, query, reads, writes
from engine.play.shared.naming import by_id
from engine.play.shared.table import Table
from engine.records.base import Words
from engine.records.events import ChannelLinked, GameCreated, GmChanged, SettingChanged
from engine.records.rows import Channel, Game, Pace
from engine.rules import ThemeComplications
from engine.rules.names import Choice, pick
from engine.rules.refusals import NotNow
from engine.store import deletion, games, servers


@dataclass(frozen=True)
class Overview:
    id: str
    game: Game
    gms: tuple[str, ...]
    channel_ids: tuple[int, ...]


def free_place(transaction: Transaction, only_this_thread: bool) -> tuple[int, int]:
    """The ids of the server and the channel where a game would go. It refuses if one is there already.

    In a thread, the channel is the thread's parent unless `only_this_thread`.
    """
    caller = transaction.caller
    if caller.guild_id is None:
        raise NoGame(in_server=False)
    place = caller.channel_id if only_this_thread else caller.parent_id or caller.channel_id
    if any(games.is_linked(transaction.connection, linked) for linked in {place, caller.channel_id}):
        raise NotNow(
            "There is already a game here. Use another channel, or a thread with `only-this-thread`, "
            "or have its GM free this one with `/game unlink`."
        )
    return caller.guild_id, place


def check_room(transaction: Transaction, guild_id: int) -> None:
    count = games.count_in(transaction.connection, guild_id) + 1
    limits.check(count, limits.GAMES_PER_SERVER, "games in a server", "`/game delete` makes room.")


@writes
def create(transaction: Transaction, name: str, only_this_thread: bool) -> Receipt[GameCreated]:
    guild_id, place = free_place(transaction, only_this_thread)
    check_room(transaction, guild_id)
    table = transaction.table_of(games.create(transaction.connection, guild_id, Game(Words(""))))
    table.ledger.update(replace(table.sit(transaction.caller.person), gm=True))
    game = table.ledger.update(Game(table.words(name, "name", limits.TITLE)))
    table.ledger.add(Channel(place))
    return table.record(GameCreated(game.name))


def own_games(transaction: Transaction) -> list[Choice[str]]:
    """The games in this server that the caller runs or, for a server manager, all of them."""
    caller = transaction.caller
    found = servers.games_in(
        transaction.connection, caller.guild_id or 0, None if caller.manager else caller.person.user_id
    )
    return [
        by_id(game.game_id, game.game_id, game.name, None if game.has_channel else f"{game.name} (no channel)")
        for game in found
    ]


def _in_this_server(transaction: Transaction, game_id: str) -> Table:
    """Open a game of the caller's server. It checks under the lock, since another process may be deleting it."""
    with suppress(NoGame):
        table = transaction.table(game_id)
        servers_games = servers.games_in(transaction.connection, table.caller.guild_id or 0)
        if any(game.game_id == game_id for game in servers_games):
            return table
    raise NotNow("That game is gone already, so nothing changed.")


def chosen(transaction: Transaction, game: str | None) -> Table:
    """The game that is named, wherever it is played, or else this channel's."""
    if game is not None:
        otherwise = "Only its GM, or someone with Manage Server, can reach a game from another channel."
        return _in_this_server(
            transaction, pick(game, own_games(transaction), "game of yours in this server", otherwise)
        )
    if table := transaction.find_table():
        return table
    if own_games(transaction):
        raise NotNow("There is no game here. Name one of this server's with the `game` option.")
    raise NoGame(in_server=transaction.caller.guild_id is not None)


@writes
def link(transaction: Transaction, game: str, only_this_thread: bool) -> Receipt[ChannelLinked]:
    _, place = free_place(transaction, only_this_thread)
    table = chosen(transaction, game)
    _require_gm_or_manager(table, "link a channel")
    table.ledger.add(Channel(place))
    return table.record(ChannelLinked(table.game.name, linked=True))


@action
def unlink(table: Table) -> Receipt[ChannelLinked]:
    table.require_gm("unlink a channel")
    caller = table.caller
    table.ledger.remove(table.ledger.get(Channel, caller.channel_id) or table.need(Channel, caller.parent_id))
    return table.record(ChannelLinked(table.game.name, linked=False))


async def linked_channels(runner: Runner, ours: Callable[[int], bool]) -> list[int]:
    """The id of every channel that has a game, in the servers for which `ours` is true."""
    found = await runner.database.read(servers.channels)
    return [channel_id for channel_id, guild_id in found.items() if ours(guild_id)]


async def drop_channel(runner: Runner, channel_id: int) -> None:
    """Forget a channel that was deleted in Discord. Its game stays, and can be linked to another channel."""
    await runner.database.write(partial(servers.drop_channel, channel_id=channel_id))


def _require_gm_or_manager(table: Table, doing: str) -> None:
    if not table.caller.manager:
        table.require_gm(f"{doing}, or someone with Manage Server")


@action
def add_gm(table: Table, person: Person) -> Receipt[GmChanged]:
    _require_gm_or_manager(table, "appoint a GM")
    seat = table.sit(person)
    if seat.gm:
        raise NotNow("{} is already a GM of this game.", seat.name)
    table.ledger.update(replace(seat, gm=True))
    return table.record(GmChanged(seat.id, gm=True))


@action
def remove_gm(table: Table, person: Person) -> Receipt[GmChanged]:
    table.require_gm("remove a GM")
    seat = table.seat_of(person.user_id)
    if seat is None or not seat.gm:
        raise NotNow("{} isn't a GM of this game.", person.name)
    others = [other for other in table.gms if other.id != seat.id]
    if not others:
        raise NotNow("A game needs a GM. Appoint another with `/game add-gm` first.")
    # Otherwise undoing another GM's appointment could leave the game with none.
    table.ledger.rely_on(*others)
    table.ledger.update(replace(seat, gm=False))
    return table.record(GmChanged(seat.id, gm=False))


def _overview(table: Table) -> Overview:
    gms = tuple(seat.name for seat in table.gms)
    return Overview(table.ledger.game_id, table.game, gms, tuple(channel.id for channel in table.ledger.find(Channel)))


overview = query(_overview)


@action
def change_settings(
    table: Table,
    theme_complications: ThemeComplications | None = None,
    pings: bool | None = None,
    pace: Pace | None = None,
) -> Receipt[SettingChanged]:
    """A setting that isn't given stays as it is."""
    table.require_gm("change the settings")
    old = table.game
    game = replace(
        old,
        theme_complications=theme_complications or old.theme_complications,
        pings=old.pings if pings is None else pings,
        pace=pace or old.pace,
    )
    table.ledger.update(game)
    return table.record(SettingChanged(game.theme_complications, pings, pace))


@reads
def ask_to_delete(transaction: Transaction, game: str | None = None) -> Overview:
    table = chosen(transaction, game)
    _require_gm_or_manager(table, "delete the game")
    return _overview(table)


@multi_step
async def delete(runner: Runner, caller: Caller, game_id: str) -> tuple[Words, Person]:
    def destroy(transaction: Transaction) -> Words:
        table = _in_this_server(transaction, game_id)
        _require_gm_or_manager(table, "delete the game")
        deletion.begin(transaction.connection, game_id)
        return table.game.name

    name = await runner.write(caller, destroy)
    await deletion.finish(runner.database, game_id)
    await runner.database.scrub()
    return name, caller.person
