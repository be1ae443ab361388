"""The Effects that the GM may count in a conflict, and which of those that were counted still do."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from engine.play.shared import open_effects
from engine.play.shared.table import Table
from engine.records.conflicts import Conflict, ConflictState, Counted
from engine.records.events import EffectNote
from engine.records.rows import Effect, EffectState, Origin
from engine.rules import Kind
from engine.rules.refusals import BadInput, NotNow

AGAINST, FOR, DOUBLE = -1, 1, 2
# How many of the latest Advantages from Themes are looked through, for those bought during the conflict.
_RECENT = 100
_NO_LONGER_OPEN = "An Effect that you chose is no longer open, so nothing changed."


@dataclass(frozen=True)
class Countable:
    """An Effect that the GM is offered."""

    effect_id: str
    # Whose total it would change. This is empty for an Effect on the world, which can count for anyone.
    participant_id: str
    note: EffectNote
    counted: bool
    # True for an Advantage that was bought since the conflict opened.
    new: bool
    from_last_round: bool = False
    secret: bool = False
    # What it adds now, by participant.
    sizes: Mapping[str, int] = field(default_factory=dict)

    def for_holder(self, *, double: bool = False) -> dict[str, int]:
        """The `sizes` with which it counts for whoever has it."""
        size = AGAINST if self.note.kind is Kind.COMPLICATION else DOUBLE if double else FOR
        return {self.participant_id: size}


def _bought_during(conflict: Conflict, effect: Effect) -> bool:
    return effect.origin is Origin.THEME and effect.kind is Kind.ADVANTAGE and effect.turn > conflict.turn


def _can_count(conflict: Conflict, effect: Effect) -> bool:
    """A Trivial Advantage is over at once, but one that was bought during the conflict was meant for it."""
    for_this_moment = _bought_during(conflict, effect) and effect.state is EffectState.OVER and not effect.level.lasts
    return effect.state is EffectState.OPEN or for_this_moment


def _still_counted(table: Table, conflict: Conflict) -> dict[str, Effect]:
    """Secret ones too, since a total is the same whoever looks at it."""
    ids = sorted({counted.effect_id for participant in conflict.participants for counted in participant.counted})
    effects = table.ledger.with_secrets.find(Effect, id=ids) if ids else []
    return {effect.id: effect for effect in effects if _can_count(conflict, effect)}


def up_to_date(table: Table, conflict: Conflict) -> Conflict:
    """An open conflict with only the counted Effects that are still open, as they now are. An ended one is kept."""
    if conflict.state is not ConflictState.OPEN:
        return conflict
    effects, public = _still_counted(table, conflict), table.ledger.public
    for participant in conflict.participants:
        if participant.counted:
            counted = tuple(
                replace(old, name=effect.description, secret=not public.may_know(effect))
                for old in participant.counted
                if (effect := effects.get(old.effect_id))
            )
            conflict = conflict.with_participant(replace(participant, counted=counted))
    return conflict


def fixed(table: Table, conflict: Conflict) -> Conflict:
    """The conflict as it is to be resolved. While that stands, nobody can undo an Advantage and keep its bonus."""
    table.ledger.rely_on(*_still_counted(table, conflict).values())
    return up_to_date(table, conflict)


def _candidates(table: Table, conflict: Conflict) -> list[Effect]:
    """The Effects on the participants and on the world that can count."""
    found = _still_counted(table, conflict)
    for on in (list(conflict.mentions), None):
        bought = table.ledger.find(Effect, newest=_RECENT, character_id=on, origin=Origin.THEME, kind=Kind.ADVANTAGE)
        standing = table.ledger.find(Effect, state=EffectState.OPEN, character_id=on)
        found |= {effect.id: effect for effect in (*bought, *standing) if _can_count(conflict, effect)}
    return list(found.values())


def _holder_id(conflict: Conflict, effect: Effect) -> str | None:
    """A helper has no total. An Advantage bought for one counts for the first on their side who has."""
    holder = next((one for one in conflict.participants if one.character_id == effect.character_id), None)
    if holder and not holder.helper:
        return holder.id
    if holder and _bought_during(conflict, effect):
        return next((mate.id for mate in conflict.side(holder.side) if not mate.helper), None)
    return None


def countable(table: Table, conflict: Conflict) -> list[Countable]:
    """Those that are counted come first, then the new, then those on participants, and of equals the heavy."""
    sizes: dict[str, dict[str, int]] = {}
    for participant in conflict.participants:
        for counted in participant.counted:
            sizes.setdefault(counted.effect_id, {})[participant.id] = counted.size
    found = []
    for view in open_effects.views(table, _candidates(table, conflict)):
        effect, counted_as = view.effect, sizes.get(view.effect.id, {})
        holder_id = (next(iter(counted_as), None) or _holder_id(conflict, effect)) if effect.character_id else ""
        if holder_id is not None:
            offer = Countable(
                effect_id=effect.id,
                participant_id=holder_id,
                note=view.note,
                counted=bool(counted_as),
                new=_bought_during(conflict, effect),
                from_last_round=bool(effect.conflict_id and effect.conflict_id == conflict.follows_id),
                secret=not table.ledger.public.may_know(effect),
                sizes=counted_as,
            )
            found.append(offer)

    def order(offer: Countable) -> tuple[bool, bool, bool, int]:
        fresh = offer.new or offer.from_last_round
        return not offer.counted, not fresh, not offer.participant_id, -offer.note.level.price

    return sorted(found, key=order)


def offer_of(table: Table, conflict: Conflict, effect_id: str) -> Countable:
    found = next((offer for offer in countable(table, conflict) if offer.effect_id == effect_id), None)
    if found is None:
        raise NotNow(_NO_LONGER_OPEN)
    return found


def with_count(table: Table, conflict: Conflict, offer: Countable, sizes: Mapping[str, int]) -> Conflict:
    """The conflict with this Effect adding `sizes`, by participant, and counting for nobody else."""
    if offer.participant_id:
        allowed = sizes in ({}, offer.for_holder(), offer.for_holder(double=True))
    else:
        present = {participant.id for participant in conflict.participants}
        allowed = sizes.keys() <= present and set(sizes.values()) <= {AGAINST, FOR, DOUBLE}
    if not allowed:
        raise NotNow("That Effect can't count for that participant now, so nothing changed. Choose again.")
    if sizes:
        table.ledger.relied_on.add(offer.effect_id)
    for participant in conflict.participants:
        counted = [other for other in participant.counted if other.effect_id != offer.effect_id]
        if size := sizes.get(participant.id):
            kind = Kind.COMPLICATION if size == AGAINST else Kind.ADVANTAGE
            counted.append(Counted(offer.effect_id, kind, offer.note.description, size == DOUBLE, offer.secret))
        counted.sort(key=lambda effect: (str(effect.name), effect.effect_id))
        conflict = conflict.with_participant(replace(participant, counted=tuple(counted)))
    return conflict


def choice(effect_id: str, participant_id: str, size: int) -> str:
    """One way to count an Effect, as a menu's value. An Effect's id alone means the usual way, for its holder."""
    return f"{effect_id}/{participant_id}/{size}"


def with_only(table: Table, conflict: Conflict, choices: Collection[str]) -> Conflict:
    """The conflict with these `choice`s counted, and nothing else. Of +1 and +2 for one Effect, +2 holds."""
    offers = {offer.effect_id: offer for offer in countable(table, conflict)} if choices else {}
    sizes: dict[str, dict[str, int]] = {}
    for chosen in choices:
        effect_id, *way = chosen.split("/")
        if effect_id not in offers:
            raise NotNow(_NO_LONGER_OPEN)
        for participant_id, size in ({way[0]: int(way[1])} if way else offers[effect_id].for_holder()).items():
            earlier = sizes.setdefault(effect_id, {}).get(participant_id, size)
            if (earlier > 0) != (size > 0):
                raise BadInput("“{}” can't count both for and against someone.", offers[effect_id].note.description)
            sizes[effect_id][participant_id] = max(earlier, size)
    conflict = conflict.with_participant(*(replace(participant, counted=()) for participant in conflict.participants))
    for effect_id, counted_as in sizes.items():
        conflict = with_count(table, conflict, offers[effect_id], counted_as)
    return conflict
