"""How things stand: for one player, and for the whole table."""

from dataclasses import dataclass

from engine.play import plots
from engine.play.conflicts.view import ConflictView, view_all
from engine.play.runner import query
from engine.play.shared import naming, open_effects
from engine.play.shared.open_effects import EffectView
from engine.play.shared.table import Table
from engine.play.twists.hands import Hand, hands
from engine.records.base import Who, Words
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import Progress
from engine.records.rows import Fate, Offer, Peril, Scene, Session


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


def threads(table: Table) -> Threads:
    conflicts = view_all(table, table.ledger.find(Conflict, state=ConflictState.OPEN))
    playing = {character.id for character in table.characters}
    known = open_effects.still_open(table.public)
    in_play = [view for view in known if not view.on_player or view.effect.character_id in playing]
    return Threads(in_play, [plots.progress(plot) for plot in plots.unfinished(table)], conflicts)


@query
def status(table: Table) -> Status:
    """All that is open, for a library's caller. The bot's own cards use `board`, which reads a page."""
    session, ledger = table.session, table.ledger
    offers = ledger.find(Offer, session=session.number, open=True) if session else []
    perils = ledger.find(Peril, session=session.number, fate=Fate.IN_PERIL) if session else []
    playing = {character.id: character.who for character in table.characters}
    offered = [(playing[offer.character_id], offer.description) for offer in offers if offer.character_id in playing]
    in_peril = [(playing[peril.character_id], peril.hazard) for peril in perils if peril.character_id in playing]
    return Status(table.game.name, session, table.scene, hands(table, table.party), threads(table), offered, in_peril)


@query
def my_hand(table: Table, character: str | None) -> MyHand:
    member = naming.acting(table, character)
    mine = [
        found
        for found in open_effects.still_open(table.public)
        if found.effect.character_id == member.id or (found.effect.willing and found.effect.seat_id == member.seat_id)
    ]
    return MyHand(hands(table, [member])[0], mine)


@query
def to_spend(table: Table, character: str) -> Hand:
    """For a form that spends or earns, which would be a waste of typing between sessions."""
    member = naming.acting(table, character)
    table.require_session()
    return hands(table, [member])[0]
