"""What only the GM does on the card: modifiers, additions, clashing goals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.formats.scores import read_number
from engine.play import effects, immunities, npcs
from engine.play.conflicts import clicks, escalation, lineup
from engine.play.conflicts.clicks import Updated, pressed_for
from engine.play.conflicts.options import SideOptions
from engine.play.conflicts.steps import Part, part
from engine.play.conflicts.view import ConflictView, view_of
from engine.play.runner import action, question
from engine.play.table import Table
from engine.records.base import Words
from engine.records.conflicts import Approach, Conflict, Participant
from engine.records.events import EffectNote, Step
from engine.rules import Gear, Kind, Modifiers
from engine.rules.refusals import BadInput, NotNow


@dataclass(frozen=True)
class Dossier:
    """All about one participant, secrets included."""

    part: Part
    modifiers: Modifiers
    hidden: bool
    effects: list[EffectNote]
    immunities: list[Words]


@dataclass(frozen=True)
class Screen:
    """The GM's side of the card."""

    view: ConflictView
    dossiers: list[Dossier]


@dataclass(frozen=True)
class Refereed:
    updated: Updated
    screen: Screen


def _refereed(table: Table, conflict_id: str) -> Conflict:
    table.require_gm("do that in a conflict")
    return clicks.load_open(table, conflict_id)


def _screen(table: Table, conflict_id: str) -> Screen:
    conflict = _refereed(table, conflict_id)
    view = view_of(table, conflict)
    open_effects = sorted(effects.still_open(table, secrets=True), key=lambda one: one.effect.kind is Kind.ADVANTAGE)
    dossiers = []
    for one in conflict.participants:
        character = clicks.character_of(table, one)
        own = [found.note for found in open_effects if character and found.effect.character_id == character.id]
        hazards = (
            [found.hazard for found in immunities.held_by(table, character)] if character and not character.npc else []
        )
        dossiers.append(
            Dossier(part(table, view, one), one.modifiers, bool(character and character.hidden), own, hazards)
        )
    return Screen(view, dossiers)


screen = question(_screen)


@question
def dossier(table: Table, conflict_id: str, participant_id: str) -> Dossier:
    one = pressed_for(table, _refereed(table, conflict_id), participant_id)
    return next(found for found in _screen(table, conflict_id).dossiers if found.part.fighter.id == one.id)


def _save(table: Table, conflict: Conflict, step: Step, one: Participant | None = None) -> Refereed:
    return Refereed(clicks.record_step(table, conflict, step, one), _screen(table, conflict.id))


@action
def modify(
    table: Table,
    conflict_id: str,
    participant_id: str,
    *,
    adjust: int,
    penalty: int,
    appeal: int,
    subtle: bool,
    competitive_advantage: bool,
) -> Refereed:
    conflict = _refereed(table, conflict_id)
    one = pressed_for(table, conflict, participant_id)
    modifiers = replace(
        one.modifiers,
        adjust=adjust,
        penalty=penalty,
        appeal=appeal,
        subtle=subtle,
        competitive_advantage=competitive_advantage,
    )
    return _save(table, conflict.with_participant(replace(one, modifiers=modifiers)), Step.MODIFIED, one)


def _headcount(typed: str) -> int:
    number = read_number(typed.replace(",", "")) if typed.strip() else 1
    if number is None:
        raise BadInput("The headcount must be a whole number, not “{}”.", typed)
    return number


def _gear(typed: str) -> Gear | None:
    if not typed.strip():
        return None
    found = re.fullmatch(r"[^\d-]*(\d{1,3})[^\d.-]+(\d{1,3})\D*", typed)
    if found is None:
        raise BadInput("Gear is two scores, offensive and then defensive, as in `5 2`. “{}” isn't.", typed)
    return Gear(int(found[1]), int(found[2]))


@action
def equip(
    table: Table, conflict_id: str, participant_id: str, *, headcount: str, infrastructure: int, gear: str, helper: bool
) -> Refereed:
    conflict = _refereed(table, conflict_id)
    one = pressed_for(table, conflict, participant_id)
    modifiers = replace(one.modifiers, headcount=_headcount(headcount), infrastructure=infrastructure, gear=_gear(gear))
    if helper and one.escalated_in is not None:
        raise NotNow("Someone who has escalated can't step back to helping.")
    changed = conflict.with_participant(replace(one, modifiers=modifiers, helper=helper))
    return _save(table, _with_two_sides(changed), Step.MODIFIED, one)


def _with_two_sides(conflict: Conflict) -> Conflict:
    if len({one.side for one in conflict.participants if not one.helper}) < 2:
        raise NotNow("That would leave only one side. Add an opponent first, or **Cancel** the conflict.")
    return conflict


@action
def add(table: Table, conflict_id: str, names: str, beside: str, headcount: str, *, helper: bool) -> Refereed:
    conflict = _refereed(table, conflict_id)
    entering = lineup.entrants(table, names, conflict.mentions)
    newcomers = lineup.participants(
        lineup.side_of(conflict, beside), entering, SideOptions(group=_headcount(headcount))
    )
    changed = lineup.admit(table, conflict, [replace(one, helper=helper) for one in newcomers])
    return _save(table, changed, Step.ADDED, newcomers[0])


@action
def remove(table: Table, conflict_id: str, participant_id: str) -> Refereed:
    conflict = _refereed(table, conflict_id)
    one = pressed_for(table, conflict, participant_id)
    escalation.refund(table, one)
    rest = tuple(other for other in conflict.participants if other.id != one.id)
    return _save(table, _with_two_sides(replace(conflict, participants=rest)), Step.LEFT, one)


@action
def reopen(table: Table, conflict_id: str, participant_id: str) -> Refereed:
    conflict = _refereed(table, conflict_id)
    one = pressed_for(table, conflict, participant_id)
    kept = Approach(one.approach.core_value) if one.escalated_in is not None else Approach()
    return _save(table, conflict.with_participant(replace(one, approach=kept, locked=False)), Step.REOPENED, one)


@action
def reveal(table: Table, conflict_id: str, participant_id: str) -> Refereed:
    conflict = _refereed(table, conflict_id)
    character = clicks.character_of(table, pressed_for(table, conflict, participant_id))
    if character is None:
        raise NotNow("Only a hidden NPC can be revealed.")
    receipt = npcs.unhide(table, character)
    return Refereed(Updated(view_of(table, conflict), receipt), _screen(table, conflict_id))


@action
def set_parallel(table: Table, conflict_id: str, parallel: bool) -> Refereed:
    return _save(table, replace(_refereed(table, conflict_id), parallel=parallel), Step.SCALE)


@action
def clash(table: Table, conflict_id: str, participant_ids: Sequence[str]) -> Refereed:
    """Those whose goals clash drop them, and pick new ones."""
    conflict = _refereed(table, conflict_id)
    participants = tuple(
        replace(one, goal=None, agreed="") if one.id in participant_ids else one for one in conflict.participants
    )
    return _save(table, replace(conflict, participants=participants, clashed=True), Step.CLASH)
