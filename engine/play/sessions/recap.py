"""A session, retold from its log. It is public, so it holds nothing secret."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from engine.play import plots, projects
from engine.play.conflicts import story
from engine.play.conflicts.view import ConflictView, view_all
from engine.play.receipt import Receipt
from engine.play.runner import query
from engine.play.shared import naming, open_effects
from engine.play.shared.open_effects import EffectView
from engine.play.shared.table import Table
from engine.records.actions import Action
from engine.records.base import Who, Words
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import ConflictResolved, Event, Progress, SessionEnded, Undo
from engine.records.events.projects import ProjectNote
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
    projects: Sequence[ProjectNote] = ()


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
    """A session without what was undone.

    Only the latest session has `threads`, which are what is unfinished, and characters' names on its `purses`.
    """

    game: Words
    session: Session
    scenes: list[tuple[Scene, list[Receipt[Event]]]]
    purses: list[PurseHistory]
    threads: Unfinished | None
    unanswered: list[Unanswered]
    # What happened between the previous session and this one.
    before: Sequence[Receipt[Event]] = ()
    # What happened between this session and the next. Only `previously` reads it.
    after: Sequence[Receipt[Event]] = ()

    @property
    def balances(self) -> list[tuple[str, list[int]]]:
        return [(purse.name, list(purse.twists.values())) for purse in self.purses]


@query
def recap(table: Table, number: int | None, just_ended: bool = False) -> Recap:
    """A session that has `just_ended` is told as the latest, although the next may have begun."""
    last = latest_session(table)
    if number is not None and not 1 <= number <= last.number:
        raise NotFound("There is no session {}. The latest is {}.", number, last.number)
    session = table.need(Session, number or last.number)
    return retold(table, session, latest=just_ended or session == last)


@query
def previously(table: Table, number: int) -> Recap | None:
    """The session before this one, if there was one, with what has happened since and what carries over."""
    session = table.ledger.get(Session, number - 1) if number > 1 else None
    if session is None:
        return None
    since = standing(table, log.before_session(table.ledger.public, number))
    return replace(retold(table, session, latest=True), after=since)


def latest_session(table: Table) -> Session:
    found = table.ledger.find(Session, newest=1)
    if not found:
        raise NotFound("No session has been played yet. The GM starts one with `/session start`.")
    return found[0]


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


def standing(table: Table, logged: Sequence[log.Logged]) -> list[Receipt[Event]]:
    """The actions that weren't undone, with each conflict's story as it is now."""
    actions = [entry.action for entry in logged if not entry.undone and entry.action.undo is not Undo.NOTE]
    resolved = {entry.id: entry.event for entry in actions if isinstance(entry.event, ConflictResolved)}
    now = dict(zip(resolved, story.up_to_date(table, list(resolved.values())), strict=True))
    people = table.people
    return [Receipt(replace(entry, event=now[entry.id]) if entry.id in now else entry, people) for entry in actions]


def retold(table: Table, session: Session, *, latest: bool) -> Recap:
    ledger, people = table.ledger.public, table.people
    logged = log.before_session(ledger, session.number) + log.whole(ledger, session=session.number)
    # A session that ends by the next one starting has no such action, and is retold alike.
    receipts = [receipt for receipt in standing(table, logged) if not isinstance(receipt.event, SessionEnded)]
    during = [receipt for receipt in receipts if receipt.action.session]
    scenes = sorted(ledger.find(Scene, session=session.number), key=lambda scene: scene.number)
    happened: dict[int | None, list[Receipt[Event]]] = {scene.number: [] for scene in scenes}
    for receipt in during:
        happened.get(receipt.action.scene, happened[scenes[0].number]).append(receipt)
    party = table.party if latest else []
    playing = {character.seat_id: f"{character.name} ({people[character.seat_id]})" for character in party}
    return Recap(
        game=table.game.name,
        session=session,
        scenes=[(scene, happened[scene.number]) for scene in scenes],
        purses=_purses([receipt.action for receipt in during], people | playing),
        threads=unfinished(table) if latest else None,
        unanswered=unanswered(table, session.number),
        before=[receipt for receipt in receipts if not receipt.action.session],
    )


def _purses(actions: list[Action], names: dict[str, str]) -> list[PurseHistory]:
    twists: dict[str, dict[int, int]] = {}
    for place, entry in enumerate(actions):
        for move in entry.moves:
            if move.before != move.after or move.seat_id not in twists:
                twists.setdefault(move.seat_id, {})[place] = move.after
    return [PurseHistory(names.get(seat_id, "Someone"), moves) for seat_id, moves in twists.items()]


def unfinished(table: Table) -> Unfinished:
    ledger = table.ledger.public
    effects, effect_count = stored_effects.heaviest(ledger, LISTED_EFFECTS)
    views = open_effects.views(table.public, effects)
    conflicts = ledger.find(Conflict, newest=LISTED_CONFLICTS, state=ConflictState.OPEN)
    all_loaded = len(conflicts) < LISTED_CONFLICTS
    return Unfinished(
        as_of=table.caller.at,
        effects=sorted(views, key=lambda view: (-view.note.level.price, not view.on_player, -view.effect.turn)),
        plots=[plots.progress(plot) for plot in plots.unfinished(table)],
        conflicts=view_all(table, conflicts),
        effect_count=effect_count,
        conflict_count=len(conflicts) if all_loaded else ledger.count(Conflict, state=ConflictState.OPEN),
        projects=[view.note for view in projects.unfinished(table.public)],
    )
