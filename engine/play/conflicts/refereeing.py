"""What only the GM does on the card: modifiers, additions, clashing goals."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from engine.formats.scores import read_number
from engine.play.conflicts import counting, entrants, escalation, lineup, recording, resolving
from engine.play.conflicts.options import SideOptions
from engine.play.conflicts.recording import Updated, pressed_for
from engine.play.conflicts.steps import OwnParticipant, own_participant
from engine.play.conflicts.view import ConflictView, ParticipantView, private_view, view_of
from engine.play.runner import action, query
from engine.play.shared import hazards, open_effects
from engine.play.shared.questions import AskFirst, ask
from engine.play.shared.roster import unhide
from engine.play.shared.table import Table
from engine.records.base import Words, parts
from engine.records.conflicts import Conflict, ConflictState, Participant
from engine.records.events import EffectNote, Step
from engine.rules import Gear, Kind, Modifiers
from engine.rules.refusals import BadInput, NotAllowed, NotNow

_APPEAL_SHOWS = "The table can work this appeal out from the card, and so learn that {} has a Core Value of {}."
_ENDS_SECRECY = "This conflict is secret. With {} in it, the table gets its card, with its title and goals."


@dataclass(frozen=True)
class ParticipantDetails:
    """All about one participant, secrets included."""

    own: OwnParticipant
    modifiers: Modifiers
    hidden: bool
    effects: list[EffectNote]
    immunities: list[Words]
    # The places in `effects` of those that the table doesn't know of.
    secret_effects: frozenset[int] = frozenset()
    part = property(attrgetter("own"))


@dataclass(frozen=True)
class GmPanel:
    """The GM's side of the card."""

    view: ConflictView
    participants: list[ParticipantDetails]
    countable: Sequence[counting.Countable] = ()
    dossiers = property(attrgetter("participants"))


@dataclass(frozen=True)
class Refereed:
    updated: Updated
    panel: GmPanel
    # True if the conflict was secret until now, so that the table has no card of it yet.
    newly_public: bool = False
    screen = property(attrgetter("panel"))


def _refereed(table: Table, conflict_id: str) -> Conflict:
    table.require_gm("do that in a conflict")
    return recording.load_open(table, conflict_id)


def _panel(table: Table, conflict_id: str) -> GmPanel:
    """This works for a conflict that has ended too, so that a panel that is still open can show the result."""
    table.require_gm("do that in a conflict")
    conflict = table.need(Conflict, conflict_id)
    view, held = private_view(table, conflict), open_effects.on(table, conflict.mentions)
    standing = sorted(held, key=lambda view: view.effect.kind is Kind.ADVANTAGE)
    details = []
    for participant in conflict.participants:
        character = recording.character_of(table, participant)
        theirs = [found for found in standing if character and found.effect.character_id == character.id]
        effects = [found.note for found in theirs]
        secret = frozenset(place for place, found in enumerate(theirs) if found.effect.secret)
        immunities = hazards.held_by(table, character) if character and not character.npc else []
        hidden, immune_to = bool(character and character.hidden), [immunity.hazard for immunity in immunities]
        own = own_participant(table, view, participant)
        details.append(ParticipantDetails(own, participant.modifiers, hidden, effects, immune_to, secret))
    return GmPanel(view, details, counting.countable(table, conflict) if conflict.state is ConflictState.OPEN else ())


panel_or_result = query(_panel)


@query
def gm_panel(table: Table, conflict_id: str) -> GmPanel:
    return _panel(table, _refereed(table, conflict_id).id)


@dataclass(frozen=True)
class More:
    """What **More** shows. `own` are the caller's participants, and a GM gets the `panel`."""

    view: ConflictView
    own: list[ParticipantView]
    panel: GmPanel | None
    may_cancel: bool = True


@query
def more(table: Table, conflict_id: str) -> More:
    conflict = table.need(Conflict, conflict_id)
    view, me = view_of(table, conflict), table.me
    if not (table.is_gm or table.active):
        raise NotAllowed("Those buttons are for the game's players and GM. `/character create` gets you a seat.")
    own = [participant for participant in view.participants if me and participant.seat_id == me.id]
    panel = _panel(table, conflict_id) if table.is_gm else None
    return More(view, own, panel, resolving.may_cancel(table, conflict, view))


def _details(table: Table, conflict_id: str, participant_id: str) -> ParticipantDetails:
    panel, conflict = _panel(table, conflict_id), table.need(Conflict, conflict_id)
    return panel.participants[conflict.participants.index(pressed_for(table, conflict, participant_id))]


details_or_result = query(_details)


@query
def participant_details(table: Table, conflict_id: str, participant_id: str) -> ParticipantDetails:
    return _details(table, _refereed(table, conflict_id).id, participant_id)


def _save(
    table: Table, conflict: Conflict, step: Step, participant: Participant | None = None, *, secretly: bool = False
) -> Refereed:
    newly_public = table.need(Conflict, conflict.id).secret and not conflict.secret
    if newly_public:
        # The table is about to read these, so they are checked for hidden names as if they had just been typed.
        said = tuple((participant.goal, participant.declarations) for participant in conflict.participants)
        table.typed += parts((conflict.title, said), Words)
    updated = recording.record_step(table, conflict, step, participant, secretly=secretly)
    return Refereed(updated, _panel(table, conflict.id), newly_public)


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
    participant = pressed_for(table, conflict, participant_id)
    modifiers = replace(
        participant.modifiers,
        adjust=adjust,
        penalty=penalty,
        appeal=appeal,
        subtle=subtle,
        competitive_advantage=competitive_advantage,
    )
    if appeal and appeal != participant.modifiers.appeal:
        _ask_before_showing_appeal(table, conflict, participant, appeal)
    changed = conflict.with_participant(replace(participant, modifiers=modifiers))
    return _save(table, changed, Step.MODIFIED, participant)


def _ask_before_showing_appeal(table: Table, conflict: Conflict, resisting: Participant, appeal: int) -> None:
    """An appeal's size is the rating of a Core Value, and an opponent's working shows every other term of its sum."""
    view = private_view(table, conflict)
    shown = view.participant(resisting.id)
    if shown.stored_npc and any(other.side != shown.side and not other.stored_npc for other in view.participants):
        ask(table.caller, AskFirst(_APPEAL_SHOWS, shown.who, appeal))


@query
def to_count(table: Table, conflict_id: str, effect_id: str) -> tuple[ConflictView, counting.Countable]:
    conflict = _refereed(table, conflict_id)
    return private_view(table, conflict), counting.offer_of(table, conflict, effect_id)


@action
def count(table: Table, conflict_id: str, effect_id: str, *, counted: bool, double: bool = False) -> Refereed:
    """Count an Effect for whoever has it, or stop counting it. An Advantage may count `double`."""
    conflict = _refereed(table, conflict_id)
    offer = counting.offer_of(table, conflict, effect_id)
    return _save_count(table, conflict, offer, offer.for_holder(double=double) if counted else {})


@action
def count_on_world(table: Table, conflict_id: str, effect_id: str, sizes: Mapping[str, int]) -> Refereed:
    """`sizes` has −1, +1 or +2 for each participant for whom the Effect counts."""
    conflict = _refereed(table, conflict_id)
    return _save_count(table, conflict, counting.offer_of(table, conflict, effect_id), sizes)


def _save_count(table: Table, conflict: Conflict, offer: counting.Countable, sizes: Mapping[str, int]) -> Refereed:
    changed = counting.with_count(table, conflict, offer, sizes)
    return _save(table, changed, Step.COUNTED, secretly=offer.secret)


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
    participant = pressed_for(table, conflict, participant_id)
    modifiers = replace(
        participant.modifiers, headcount=_headcount(headcount), infrastructure=infrastructure, gear=_gear(gear)
    )
    if helper and participant.escalated_in is not None:
        raise NotNow("Someone who has escalated can't step back to helping.")
    changed = conflict.with_participant(replace(participant, modifiers=modifiers, helper=helper))
    return _save(table, _with_two_sides(changed), Step.MODIFIED, participant)


def _with_two_sides(conflict: Conflict) -> Conflict:
    if len({participant.side for participant in conflict.participants if not participant.helper}) < 2:
        raise NotNow("That would leave only one side. Add an opponent first, or **Cancel** the conflict.")
    return conflict


@action
def add(table: Table, conflict_id: str, names: str, beside: str, headcount: str, *, helper: bool) -> Refereed:
    conflict = _refereed(table, conflict_id)
    entering = entrants.with_party(table, entrants.read(table, names), conflict.mentions)
    side, options = lineup.side_of(conflict, beside), SideOptions(group=_headcount(headcount))
    newcomers = lineup.participants(side, entering, options, table.sit(table.caller.person).id)
    changed = lineup.admit(table, conflict, [replace(participant, helper=helper) for participant in newcomers])
    known = [entrant.name for entrant in entering if not (entrant.character and entrant.character.hidden)]
    if conflict.secret and known:
        ask(table.caller, AskFirst(_ENDS_SECRECY, known[0]))
        changed = replace(changed, secret=False)
    return _save(table, changed, Step.ADDED, newcomers[0])


@action
def remove(table: Table, conflict_id: str, participant_id: str) -> Refereed:
    conflict = _refereed(table, conflict_id)
    participant = pressed_for(table, conflict, participant_id)
    escalation.refund(table, participant)
    rest = tuple(other for other in conflict.participants if other.id != participant.id)
    return _save(table, _with_two_sides(replace(conflict, participants=rest)), Step.LEFT, participant)


@action
def reopen(table: Table, conflict_id: str, participant_id: str) -> Refereed:
    conflict = _refereed(table, conflict_id)
    participant = pressed_for(table, conflict, participant_id)
    reopened = replace(participant, approach=replace(participant.approach, reopened=True), locked=False)
    return _save(table, conflict.with_participant(reopened), Step.REOPENED, participant)


@action
def reveal(table: Table, conflict_id: str, participant_id: str) -> Refereed:
    conflict = _refereed(table, conflict_id)
    character = recording.character_of(table, pressed_for(table, conflict, participant_id))
    if character is None:
        raise NotNow("Only a hidden NPC can be revealed.")
    receipt = unhide(table, character)
    return Refereed(Updated(view_of(table, conflict), receipt), _panel(table, conflict_id))


@action
def show_the_table(table: Table, conflict_id: str) -> Refereed:
    """A secret conflict becomes an ordinary one. Its hidden NPCs stay hidden."""
    return _save(table, replace(_refereed(table, conflict_id), secret=False), Step.REVEALED)


@action
def set_parallel(table: Table, conflict_id: str, parallel: bool) -> Refereed:
    return _save(table, replace(_refereed(table, conflict_id), parallel=parallel), Step.SCALE)


@action
def clash(table: Table, conflict_id: str, participant_ids: Sequence[str]) -> Refereed:
    """Those whose goals clash drop them, and pick new ones."""
    conflict = _refereed(table, conflict_id)
    clashing = (replace(one, goal=None, clashed=True) for one in conflict.participants if one.id in participant_ids)
    return _save(table, conflict.with_participant(*clashing), Step.CLASH)


# These, and the properties above, are the first release's names.
Screen, Dossier, screen, dossier = GmPanel, ParticipantDetails, gm_panel, participant_details
