"""A conflict as the table may see it. A stored NPC's ratings and modifiers are only in a view made for a GM."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count

from engine import rules
from engine.play.conflicts import counting, stakes
from engine.play.conflicts.view_types import ConflictView as ConflictView
from engine.play.conflicts.view_types import ParticipantView as ParticipantView
from engine.play.conflicts.view_types import Strike as Strike
from engine.play.conflicts.view_types import even as even
from engine.play.shared import naming
from engine.play.shared.table import Table
from engine.records.base import SOMEONE, Who
from engine.records.conflicts import Conflict, ConflictState, Participant
from engine.records.events import ConflictResolved, Consequence, Undo, Verdict
from engine.records.rows import Character, Effect, Pace
from engine.rules import Blow, Source, Total
from engine.rules.names import name_key
from engine.store import log

Fighter = ParticipantView  # Its name in the first release.


def choosing(participants: Collection[ParticipantView]) -> list[ParticipantView]:
    """Those who could give a missing approach. On a team any member can, and so takes the lead."""
    leaderless = {shown.side for shown in participants if shown.team and not shown.ready}
    return [shown for shown in participants if not shown.ready or (shown.team and shown.side in leaderless)]


def sides(view: ConflictView) -> tuple[tuple[Who, ...], ...]:
    return tuple(tuple(participant.who for participant in side) for side in view.by_side)


def consequences(strikes: Iterable[Strike]) -> tuple[Consequence, ...]:
    return tuple(
        Consequence(
            by=strike.by.who,
            on=strike.on.who,
            intent=strike.intent,
            level=strike.level,
            profession=strike.by.profession,
            description=strike.description,
        )
        for strike in strikes
        if strike.level
    )


def story_of(conflict: Conflict, view: ConflictView) -> ConflictResolved:
    deciding = view.deciding
    result = ConflictResolved(
        sides=sides(view),
        verdict=Verdict[deciding.outcome.name] if deciding else Verdict.NONE,
        winner=deciding.winner if deciding else None,
        consequences=consequences(view.strikes),
        narration=conflict.narration,
    )
    return result.with_story_of(conflict)


def view_all(table: Table, conflicts: Sequence[Conflict], *, secrets: bool = False) -> list[ConflictView]:
    """The conflicts as they stand in this game now."""
    characters = naming.loaded(table, (key for conflict in conflicts for key in conflict.mentions))
    away = {seat.id for seat in table.absent}
    by_post = table.game.pace is Pace.BY_POST
    gms = frozenset(seat.id for seat in table.gms)
    return [
        view(counting.up_to_date(table, conflict), characters, secrets=secrets, away=away, by_post=by_post, gms=gms)
        for conflict in _as_reworded(table, conflicts)
    ]


def _as_reworded(table: Table, conflicts: Sequence[Conflict]) -> list[Conflict]:
    """Once a declaration has become an Effect that the table knows, its words are the Effect's."""
    public = table.ledger.public
    made = {said.effect_id for conflict in conflicts for one in conflict.participants for said in one.declarations}
    if missing := sorted(key for key in made if key and not table.ledger.with_secrets.peek(Effect, key)):
        public.find(Effect, id=missing)

    def reworded(participant: Participant) -> Participant:
        declarations = tuple(
            replace(said, description=effect.description) if (effect := public.peek(Effect, said.effect_id)) else said
            for said in participant.declarations
        )
        return replace(participant, declarations=declarations)

    if not any(made):
        return list(conflicts)
    return [conflict.with_participant(*map(reworded, conflict.participants)) for conflict in conflicts]


def view_of(table: Table, conflict: Conflict) -> ConflictView:
    """The view for the conflict's own card. Only GMs get the card of a secret conflict, so that one hides nothing."""
    found = view_all(table, [conflict], secrets=conflict.secret)[0]
    if conflict.state is not ConflictState.OPEN:
        for last in log.page(table.ledger if conflict.secret else table.ledger.public, 1, edge=conflict.turn + 1):
            if last.action.number == conflict.turn and last.action.undo is Undo.POSSIBLE:
                return replace(found, undo_id=last.action.id)
    return found


def private_view(table: Table, conflict: Conflict) -> ConflictView:
    """The view for the caller's eyes alone. A GM's has real names and every working."""
    return view_all(table, [conflict], secrets=table.is_gm)[0]


def participants_of(table: Table, conflict: Conflict) -> dict[str, ParticipantView]:
    """The participants as the card names them, by id, without the work of pairing them."""
    characters = naming.loaded(table, conflict.mentions)
    return {shown.id: shown for shown in _participants(conflict, characters, secrets=conflict.secret, away=())}


def view(
    conflict: Conflict,
    characters: Mapping[str, Character],
    *,
    secrets: bool = False,
    away: Collection[str] = (),
    by_post: bool = False,
    gms: frozenset[str] = frozenset(),
) -> ConflictView:
    """The conflict exactly as it is given. `away` and `gms` have the ids of seats."""
    participants, is_open = conflict.participants, conflict.state is ConflictState.OPEN
    shown = _participants(conflict, characters, secrets=secrets, away=away)
    pairings = []
    if conflict.ready:
        contenders = [participant.contender for participant in participants]
        matches_numbers = is_open or conflict.matches_numbers
        for pairing in rules.pairings(contenders, parallel=conflict.parallel, matches_numbers=matches_numbers):
            there, back = map(partial(_strike, participants, shown), pairing.blows, pairing.totals)
            pairings.append((there, back))
    at_stake = stakes.of_all(shown, pairings)
    found = ConflictView(
        id=conflict.id,
        state=conflict.state,
        participants=tuple(shown),
        pairings=tuple(pairings),
        stakes=at_stake,
        agreed=frozenset(one.id for one in participants if one.agreed and at_stake.startswith(one.agreed)),
        subtle=any(participant.modifiers.subtle for participant in participants),
        parallel=conflict.parallel,
        clashed=any(participant.needs_goal for participant in shown),
        narration=conflict.narration,
        mending=is_open and any(participant.ruled for participant in participants),
        secret=secrets,
        title=conflict.title,
        reached=conflict.reached,
        gm_only=conflict.secret,
        by_post=by_post,
        gms=gms,
    )
    accepted = (one.id for one in participants if one.accepted and one.accepted == stakes.of_one(found, one.id))
    story = story_of(conflict, found) if conflict.state is ConflictState.RESOLVED else None
    return replace(found, accepted=frozenset(accepted), story=story)


def _participants(
    conflict: Conflict, characters: Mapping[str, Character], *, secrets: bool, away: Collection[str]
) -> list[ParticipantView]:
    found = []
    for participant in conflict.participants:
        character = characters.get(participant.character_id or "")
        seat_id = character.seat_id if character and not character.npc else None
        stored_npc = participant.character_id is not None and seat_id is None
        withheld = stored_npc and not secrets
        clashed = participant.clashed or (conflict.clashed and seat_id is not None)
        profession = participant.approach.profession
        found.append(
            ParticipantView(
                id=participant.id,
                who=_name(participant, character, secrets),
                side=participant.side,
                seat_id=seat_id,
                approach=None if withheld else participant.approach,
                profession=profession.name if profession else None,
                headcount=participant.modifiers.headcount,
                helper=participant.helper,
                ready=participant.ready,
                escalated=participant.escalated_in is not None,
                goal=participant.goal,
                stored_npc=stored_npc,
                team=participant.team,
                counted=tuple(one for one in participant.counted if secrets or not (withheld or one.secret)),
                needs_goal=clashed and participant.goal is None,
                away=seat_id in away,
                someone=not conflict.secret and _name(participant, character, secrets=False) == SOMEONE,
            )
        )
    return _numbered(found)


def _name(participant: Participant, character: Character | None, secrets: bool) -> Who:
    if character:
        return character.who if secrets else character.seen_as
    return Who(participant.name) if participant.name else SOMEONE


def _numbered(shown: list[ParticipantView]) -> list[ParticipantView]:
    """Two guards become Guard and Guard 2."""
    if len({name_key(participant.who.name.text) for participant in shown}) == len(shown):
        return shown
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
    # With an Effect missing from it, the working would show by how much the total differs, and in which term.
    all_known = by.approach is not None and by.counted == participants[blow.by].counted
    return Strike(
        by=by,
        on=on,
        working=total if all_known else None,
        attack=blow.attack,
        defence=blow.defence,
        outcome=blow.outcome,
        at_mercy=blow.at_mercy,
        shielded=blow.shielding > 0 and on.approach is not None,
        complication=blow.complication,
        advantage=blow.advantage,
        intent=said.intent,
        description=said.description,
    )
