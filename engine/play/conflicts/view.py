"""A conflict as the table may see it. A stored NPC's ratings and modifiers get this far only in a `secret` view."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count
from operator import attrgetter

from engine import rules
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.records.base import SOMEONE, Who, Words
from engine.records.conflicts import Approach, Conflict, ConflictState, Counted, Intent, Participant
from engine.records.events import Undo
from engine.records.rows import Character
from engine.rules import Blow, Level, Outcome, Source, Total
from engine.rules.names import name_key
from engine.store import log


@dataclass(frozen=True)
class ParticipantView:
    """A participant. `approach` is None where it is secret; `seat_id` is None for all whom the GM runs."""

    id: str
    who: Who
    side: int
    seat_id: str | None
    approach: Approach | None
    profession: Words | None
    headcount: int
    helper: bool
    ready: bool
    escalated: bool
    goal: Words | None
    stored_npc: bool = False
    team: bool = False
    counted: tuple[Counted, ...] = ()


@dataclass(frozen=True)
class Strike:
    """What one participant does to another, with `by`'s working unless it is secret."""

    by: ParticipantView
    on: ParticipantView
    working: Total | None
    attack: int
    defence: int
    outcome: Outcome
    at_mercy: bool
    shielded: bool
    complication: Level | None
    advantage: Level | None
    intent: Intent
    description: Words | None

    @property
    def id(self) -> str:
        return f"{self.by.id}-{self.on.id}"

    @property
    def level(self) -> Level | None:
        return {Intent.COMPLICATION: self.complication, Intent.ADVANTAGE: self.advantage}.get(self.intent)

    @property
    def winner(self) -> Who | None:
        return None if self.outcome is Outcome.STALEMATE else (self.by if self.attack > self.defence else self.on).who

    @property
    def holder_and_other(self) -> tuple[ParticipantView, ParticipantView]:
        """Whose sheet the Effect goes on, and their opponent."""
        return (self.by, self.on) if self.intent is Intent.ADVANTAGE else (self.on, self.by)

    @property
    def price(self) -> int:
        return self.level.price if self.level else 0


@dataclass(frozen=True)
class ConflictView:
    """`pairings` is empty until totals show. `undo_id` is the action that ended it. `mending`: a resolve was undone.

    `stakes` has three parts, which change with the numbers, with the declared words, and with goals and approaches.
    """

    id: str
    state: ConflictState
    participants: tuple[ParticipantView, ...]
    pairings: tuple[tuple[Strike, Strike], ...]
    stakes: str = ""
    agreed: frozenset[str] = frozenset()
    subtle: bool = False
    parallel: bool = False
    clashed: bool = False
    narration: Words | None = None
    undo_id: str | None = None
    mending: bool = False
    secret: bool = False
    fighters = property(attrgetter("participants"))  # Its name in the first release.

    def participant(self, participant_id: str) -> ParticipantView:
        return next(participant for participant in self.participants if participant.id == participant_id)

    @property
    def effects_at_stake(self) -> str:
        """The part of `stakes` that the GM's form depends on."""
        return self.stakes.rpartition(".")[0]

    @property
    def by_side(self) -> list[list[ParticipantView]]:
        order = dict.fromkeys(participant.side for participant in self.participants)
        return [[participant for participant in self.participants if participant.side == side] for side in order]

    @property
    def opposed(self) -> list[ParticipantView]:
        """All but those who only help."""
        return [participant for participant in self.participants if not participant.helper]

    @property
    def strikes(self) -> list[Strike]:
        return [strike for pairing in self.pairings for strike in pairing]

    @property
    def deciding(self) -> Strike | None:
        """Results are per pairing, so only a conflict that is one comparison has a verdict of its own."""
        return self.pairings[0][0] if len(self.pairings) == 1 and even(self.pairings[0]) else None

    @property
    def players_only(self) -> bool:
        return all(participant.seat_id for participant in self.participants)

    @property
    def unready(self) -> list[ParticipantView]:
        return [participant for participant in self.participants if not participant.ready]

    @property
    def aimless(self) -> list[ParticipantView]:
        """The first of each side that has stated no goal."""
        stated = {participant.side for participant in self.participants if participant.goal}
        firsts = {participant.side: participant for participant in reversed(self.opposed)}
        return [first for first in self.opposed if first.side not in stated and first is firsts[first.side]]

    @property
    def undecided(self) -> list[ParticipantView]:
        """Between player characters alone: who has yet to agree to these stakes."""
        return [participant for participant in self.opposed if participant.id not in self.agreed]


Fighter = ParticipantView  # Its name in the first release.


def choosing(participants: Collection[ParticipantView]) -> list[ParticipantView]:
    """Who could give a missing approach: on a team, whoever does so takes the lead."""
    leaderless = {shown.side for shown in participants if shown.team and not shown.ready}
    return [shown for shown in participants if not shown.ready or (shown.team and shown.side in leaderless)]


def even(pairing: tuple[Strike, Strike]) -> bool:
    """Without gear, one comparison settles both blows."""
    there, back = pairing
    return (there.attack, there.defence) == (back.defence, back.attack)


def sides(view: ConflictView) -> tuple[tuple[Who, ...], ...]:
    return tuple(tuple(participant.who for participant in side) for side in view.by_side)


def view_all(table: Table, conflicts: Sequence[Conflict]) -> list[ConflictView]:
    characters = naming.loaded(table, (key for conflict in conflicts for key in conflict.mentions))
    return [view(conflict, characters) for conflict in conflicts]


def participants_of(table: Table, conflict: Conflict) -> dict[str, ParticipantView]:
    """By id, without the work of pairing them."""
    return {shown.id: shown for shown in _participants(conflict, naming.loaded(table, conflict.mentions))}


def _participants(
    conflict: Conflict, characters: Mapping[str, Character], secrets: bool = False
) -> list[ParticipantView]:
    return _numbered([_participant(stored, characters, secrets) for stored in conflict.participants])


def view_of(table: Table, conflict: Conflict) -> ConflictView:
    found = view_all(table, [conflict])[0]
    if conflict.state is not ConflictState.OPEN:
        for last in log.page(table.ledger.public, 1, edge=conflict.turn + 1):
            if last.action.number == conflict.turn and last.action.undo is Undo.POSSIBLE:
                return replace(found, undo_id=last.action.id)
    return found


def private_view(table: Table, conflict: Conflict) -> ConflictView:
    """For the caller's eyes alone: a GM's has real names and every working."""
    return view(conflict, naming.loaded(table, conflict.mentions), secrets=table.is_gm)


def view(conflict: Conflict, characters: Mapping[str, Character], *, secrets: bool = False) -> ConflictView:
    participants, shown = conflict.participants, _participants(conflict, characters, secrets)
    pairings = []
    if conflict.ready:
        contenders = [participant.contender for participant in participants]
        for pairing in rules.pairings(contenders, parallel=conflict.parallel):
            there, back = map(partial(_strike, participants, shown), pairing.blows, pairing.totals)
            pairings.append((there, back))
    stakes = _stakes(shown, [strike for pairing in pairings for strike in pairing])
    agreed = (stored.id for stored in participants if stored.agreed and stakes.startswith(stored.agreed))
    return ConflictView(
        conflict.id,
        conflict.state,
        tuple(shown),
        tuple(pairings),
        stakes,
        agreed=frozenset(agreed),
        subtle=any(participant.modifiers.subtle for participant in participants),
        parallel=conflict.parallel,
        clashed=conflict.clashed,
        narration=conflict.narration,
        mending=conflict.state is ConflictState.OPEN and any(participant.ruled for participant in participants),
        secret=secrets,
    )


def _stakes(participants: list[ParticipantView], strikes: list[Strike]) -> str:
    """Of public facts alone. The first release's buttons carry only the first part, so that must stay as it is."""

    def digest(facts: object, length: int) -> str:
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:length]

    roles = [(shown.id, shown.ready, shown.helper, shown.escalated) for shown in participants]
    blows = [(strike.attack, strike.defence, strike.intent, strike.level) for strike in strikes]
    words = [str(strike.description) for strike in strikes]
    aims = [(str(shown.goal), str(shown.profession)) for shown in participants]
    return f"{digest((roles, blows), 12)}.{digest(words, 5)}.{digest(aims, 5)}"


def _participant(participant: Participant, characters: Mapping[str, Character], secrets: bool) -> ParticipantView:
    character = characters.get(participant.character_id or "")
    player = character if character and not character.npc else None
    stored_npc = participant.character_id is not None and player is None
    withheld = stored_npc and not secrets
    who = Who(participant.name) if participant.name else SOMEONE
    return ParticipantView(
        participant.id,
        (character.who if secrets else character.seen_as) if character else who,
        participant.side,
        seat_id=player.seat_id if player else None,
        approach=None if withheld else participant.approach,
        profession=participant.approach.profession.name if participant.approach.profession else None,
        headcount=participant.modifiers.headcount,
        helper=participant.helper,
        ready=participant.ready,
        escalated=participant.escalated_in is not None,
        goal=participant.goal,
        stored_npc=stored_npc,
        team=participant.team,
        counted=() if withheld else participant.counted,
    )


def _numbered(shown: list[ParticipantView]) -> list[ParticipantView]:
    """Two guards become Guard and Guard 2."""
    taken: set[str] = set()
    found = []
    for participant in shown:
        name = participant.who.name
        texts = chain([name.text], (f"{name} {number}" for number in count(2)))
        text = next(text for text in texts if name_key(text) not in taken)
        taken.add(name_key(text))
        found.append(replace(participant, who=replace(participant.who, name=replace(name, text=text))))
    return found


def _strike(participants: Sequence[Participant], shown: list[ParticipantView], blow: Blow, total: Total) -> Strike:
    by, on = shown[blow.by], shown[blow.on]
    said = participants[blow.by].declared(on.id)
    if on.approach is None:
        # An appeal's size is the rating of the NPC's Core Value: show that there is one, but not the number.
        bonuses = tuple((source, 0 if source is Source.APPEAL else size) for source, size in total.bonuses)
        total = replace(total, bonuses=bonuses)
    working, shielded = total if by.approach else None, blow.shielding > 0 and on.approach is not None
    result = (blow.attack, blow.defence, blow.outcome, blow.at_mercy)
    return Strike(by, on, working, *result, shielded, blow.complication, blow.advantage, said.intent, said.description)
