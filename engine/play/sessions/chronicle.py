"""A whole campaign, read a session at a time. It is public, so it holds nothing secret."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass

from engine.play.caller import Caller
from engine.play.receipt import Receipt
from engine.play.runner import Runner, query
from engine.play.sessions import recap
from engine.play.shared.table import Table
from engine.records.base import Words
from engine.records.events import Event
from engine.records.rows import Character, Session
from engine.store import log


@dataclass(frozen=True)
class Outline:
    """`player_characters` has the name of each one's player, by the character's id. It includes the retired."""

    game: Words
    sessions: int
    player_characters: dict[str, str]


@dataclass(frozen=True)
class Present:
    """What has happened since the last session ended, and what is unfinished."""

    since: Sequence[Receipt[Event]]
    threads: recap.Unfinished


@query
def outline(table: Table) -> Outline:
    people = table.people
    characters = table.ledger.public.find(Character, npc=False)
    return Outline(
        game=table.game.name,
        sessions=recap.latest_session(table).number,
        player_characters={character.id: people[character.seat_id] for character in characters},
    )


async def sessions(runner: Runner, caller: Caller, count: int) -> AsyncIterator[recap.Recap]:
    """The first so many. Each is read in a transaction of its own, so nothing is held for long and nothing piles up."""
    for number in range(1, count + 1):
        if found := await _session(number)(runner, caller):
            yield found


@query
def _session(table: Table, number: int) -> recap.Recap | None:
    """None if its start was undone meanwhile."""
    session = table.ledger.get(Session, number)
    return recap.retold(table, session, latest=False) if session else None


@query
def present(table: Table, last_session: int) -> Present:
    since = recap.standing(table, log.before_session(table.ledger.public, last_session + 1))
    return Present(since=since, threads=recap.unfinished(table))
