"""How things stand: for one player, and for the whole table."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.play import effects, naming, plots, purses
from engine.play.conflicts.view import ConflictView, view_all
from engine.play.effects import EffectView
from engine.play.runner import Lobby, lobby_question, question
from engine.play.table import Table
from engine.records.base import Who, Words
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import Progress
from engine.records.rows import Character, Fate, Immunity, Offer, Peril, Reserve, Scene, Session


@dataclass(frozen=True)
class Hand:
    """What one player holds. Between sessions, `twists` is None."""

    character: Character
    player: str
    twists: int | None
    reserve: int
    free_effect: bool
    immunities: tuple[Words, ...]


@dataclass(frozen=True)
class Threads:
    """What is still open, as the table knows it."""

    effects: list[EffectView]
    plots: list[Progress]
    conflicts: list[ConflictView]


@dataclass(frozen=True)
class Status:
    game: Words
    session: Session | None
    scene: Scene | None
    hands: list[Hand]
    threads: Threads
    offers: list[tuple[Who, Words]]
    perils: list[tuple[Who, Words]]


@dataclass(frozen=True)
class MyHand:
    hand: Hand
    effects: list[EffectView]


def _hands(table: Table, characters: list[Character]) -> list[Hand]:
    session, ledger = table.session, table.ledger
    spent = {one.character_id: one for one in ledger.find(Reserve, session=session.number)} if session else {}
    immunities = ledger.find(Immunity, session=session.number) if session else []
    return [
        Hand(
            one,
            table.player(one).name,
            purse.twists if (purse := purses.find(table, one.seat_id)) else None,
            purses.left_after(one, spent.get(one.id)),
            bool(session and not purses.used_free_effect(table, one.seat_id)),
            tuple(immunity.hazard for immunity in immunities if immunity.character_id == one.id),
        )
        for one in characters
    ]


def threads(table: Table) -> Threads:
    conflicts = view_all(table, table.ledger.find(Conflict, state=ConflictState.OPEN))
    playing = {one.id for one in table.characters}
    return Threads(
        [
            one
            for one in effects.still_open(table, secrets=False)
            if not one.on_player or one.effect.character_id in playing
        ],
        [plots.progress(one) for one in plots.unfinished(table)],
        conflicts,
    )


@question
def status(table: Table) -> Status:
    session, ledger = table.session, table.ledger
    offers = ledger.find(Offer, session=session.number, open=True) if session else []
    perils = ledger.find(Peril, session=session.number, fate=Fate.IN_PERIL) if session else []
    playing = {one.id: one.who for one in table.characters}
    return Status(
        table.game.name,
        session,
        table.scene,
        _hands(table, table.party),
        threads(table),
        [(playing[one.character_id], one.description) for one in offers if one.character_id in playing],
        [(playing[one.character_id], one.hazard) for one in perils if one.character_id in playing],
    )


@question
def my_hand(table: Table, character: str | None) -> MyHand:
    one = naming.acting(table, character)
    mine = [
        found
        for found in effects.still_open(table, secrets=False)
        if found.effect.character_id == one.id or (found.effect.willing and found.effect.seat_id == one.seat_id)
    ]
    return MyHand(_hands(table, [one])[0], mine)


@question
def to_spend(table: Table, character: str) -> Hand:
    """For a form that spends or earns, which would be a waste of typing between sessions."""
    one = naming.acting(table, character)
    table.require_session()
    return _hands(table, [one])[0]


class Standing(Enum):
    """Where someone is, for `/help`."""

    NO_SERVER = auto()
    NO_GAME = auto()
    NO_CHARACTER = auto()
    NO_SESSION = auto()
    PLAYING = auto()
    GM_BETWEEN_SESSIONS = auto()
    GM = auto()


@lobby_question
def standing(lobby: Lobby) -> Standing:
    table = lobby.find_table()
    if table is None:
        return Standing.NO_GAME if lobby.caller.guild_id else Standing.NO_SERVER
    if table.is_gm:
        return Standing.GM if table.session else Standing.GM_BETWEEN_SESSIONS
    if not table.active:
        return Standing.NO_CHARACTER
    return Standing.PLAYING if table.session else Standing.NO_SESSION
