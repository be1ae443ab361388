"""A session, retold from its log. It is public, so it holds nothing secret."""

from dataclasses import dataclass
from datetime import datetime

from engine.play import plots
from engine.play.conflicts.view import ConflictView, view_all
from engine.play.receipt import Receipt
from engine.play.runner import query
from engine.play.shared import naming, open_effects
from engine.play.shared.open_effects import EffectView
from engine.play.shared.table import Table
from engine.records.actions import Action
from engine.records.base import Who, Words
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import Event, Progress, Undo
from engine.records.rows import Fate, Offer, Peril, Scene, Session
from engine.rules.refusals import NotFound
from engine.store import effects as stored_effects
from engine.store import log

LISTED_EFFECTS, LISTED_CONFLICTS = 100, 5


@dataclass(frozen=True)
class Unfinished:
    """What carries over, as the table knows it: the heaviest Effects and the latest conflicts, and their counts."""

    as_of: datetime
    effects: list[EffectView]
    plots: list[Progress]
    conflicts: list[ConflictView]
    effect_count: int
    conflict_count: int


@dataclass(frozen=True)
class Unanswered:
    """An offer of Bad Luck, or one character's part in a cutscene. `id` is the offer's or the cutscene's."""

    id: str
    who: Who
    what: Words
    cutscene: bool


@dataclass(frozen=True)
class PurseHistory:
    """`twists` is a player's balance after each move, by the move's place among the session's actions."""

    name: str
    twists: dict[int, int]


@dataclass(frozen=True)
class Recap:
    """What was undone is left out. Only the latest session has `threads`, and characters' names on its `purses`."""

    game: Words
    session: Session
    scenes: list[tuple[Scene, list[Receipt[Event]]]]
    purses: list[PurseHistory]
    threads: Unfinished | None
    unanswered: list[Unanswered]

    @property
    def balances(self) -> list[tuple[str, list[int]]]:
        return [(purse.name, list(purse.twists.values())) for purse in self.purses]


@query
def recap(table: Table, number: int | None) -> Recap:
    last = next(iter(table.ledger.find(Session, newest=1)), None)
    if last is None:
        raise NotFound("No session has been played yet. The GM starts one with `/session start`.")
    if number is not None and not 1 <= number <= last.number:
        raise NotFound("There is no session {}. The latest is {}.", number, last.number)
    session = table.need(Session, number or last.number)
    return _retold(table, session, latest=session == last)


@query
def previously(table: Table, number: int) -> Recap | None:
    """The session before this one, if there was one, and what has carried over."""
    session = table.ledger.get(Session, number - 1) if number > 1 else None
    return _retold(table, session, latest=True) if session else None


def unanswered(table: Table, number: int) -> list[Unanswered]:
    """What lapses, or lapsed, at that session's end."""
    perils = table.ledger.find(Peril, session=number, fate=Fate.IN_PERIL)
    offers = table.ledger.find(Offer, session=number, open=True)
    waiting = [(peril.cutscene_id, peril.character_id, peril.hazard, True) for peril in perils]
    waiting += [(offer.id, offer.character_id, offer.description, False) for offer in offers]
    characters = naming.loaded(table, (character_id for _, character_id, _, _ in waiting))
    return [
        Unanswered(row_id, characters[character_id].who, what, cutscene)
        for row_id, character_id, what, cutscene in waiting
        if not characters[character_id].retired
    ]


def _retold(table: Table, session: Session, *, latest: bool) -> Recap:
    people = table.people
    logged = log.whole(table.ledger.public, session=session.number)
    standing = [entry.action for entry in logged if not entry.undone and entry.action.undo is not Undo.NOTE]
    scenes = sorted(table.ledger.find(Scene, session=session.number), key=lambda scene: scene.number)
    happened: dict[int | None, list[Receipt[Event]]] = {scene.number: [] for scene in scenes}
    for entry in standing:
        happened.get(entry.scene, happened[scenes[0].number]).append(Receipt(entry, people))
    playing = {character.seat_id: f"{character.name} ({people[character.seat_id]})" for character in table.party}
    return Recap(
        table.game.name,
        session,
        [(scene, happened[scene.number]) for scene in scenes],
        _purses(standing, people | playing if latest else people),
        _unfinished(table) if latest else None,
        unanswered(table, session.number),
    )


def _purses(standing: list[Action], names: dict[str, str]) -> list[PurseHistory]:
    twists: dict[str, dict[int, int]] = {}
    for place, entry in enumerate(standing):
        for move in entry.moves:
            if move.before != move.after or move.seat_id not in twists:
                twists.setdefault(move.seat_id, {})[place] = move.after
    return [PurseHistory(names.get(seat_id, "Someone"), moves) for seat_id, moves in twists.items()]


def _unfinished(table: Table) -> Unfinished:
    ledger = table.ledger.public
    effects, effect_count = stored_effects.heaviest(ledger, LISTED_EFFECTS)
    views = open_effects.views(table.public, effects)
    conflicts = ledger.find(Conflict, newest=LISTED_CONFLICTS, state=ConflictState.OPEN)
    return Unfinished(
        table.caller.at,
        sorted(views, key=lambda view: (-view.note.level.price, not view.on_player, -view.effect.turn)),
        [plots.progress(plot) for plot in plots.unfinished(table)],
        view_all(table, conflicts),
        effect_count,
        ledger.count(Conflict, state=ConflictState.OPEN) if len(conflicts) == LISTED_CONFLICTS else len(conflicts),
    )
