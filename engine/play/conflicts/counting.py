"""The open Effects that the GM may count in a conflict."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from engine.play.shared import open_effects
from engine.play.shared.table import Table
from engine.records.conflicts import Conflict, Counted
from engine.records.events import EffectNote
from engine.records.rows import Effect, EffectState, Origin
from engine.rules import Kind
from engine.rules.refusals import NotNow

MOST_OFFERED = 25
_RECENT = 25


@dataclass(frozen=True)
class Countable:
    """`new`: an Advantage bought since the conflict opened. A helper's counts for their side's first fighter."""

    effect_id: str
    participant_id: str
    note: EffectNote
    counted: bool
    new: bool


def countable(table: Table, conflict: Conflict) -> list[Countable]:
    """Those counted first, then the new, then the heavy."""
    holders = {participant.character_id: participant for participant in conflict.participants}
    counted = {effect.effect_id: stored for stored in conflict.participants for effect in stored.counted}
    ledger, present = table.ledger, list(conflict.mentions)
    bought = ledger.find(Effect, newest=_RECENT, character_id=present, origin=Origin.THEME, kind=Kind.ADVANTAGE)
    # A Trivial one is over at once, but it was bought for this very moment.
    new = {
        effect.id: effect
        for effect in bought
        if effect.turn > conflict.turn
        and effect.state is not EffectState.OVERRULED
        and (effect.state is EffectState.OPEN or not effect.level.lasts)
    }
    standing = ledger.find(Effect, state=EffectState.OPEN, character_id=present)
    effects = new | {
        effect.id: effect for effect in (*standing, *(ledger.find(Effect, id=list(counted)) if counted else ()))
    }
    found = []
    for view in open_effects.views(table, list(effects.values())):
        key = view.effect.id
        holder = counted.get(key) or holders[view.effect.character_id]
        if holder.helper and key in new and key not in counted:
            holder = next((mate for mate in conflict.side(holder.side) if not mate.helper), holder)
        if key in counted or not holder.helper:
            found.append(Countable(key, holder.id, view.note, key in counted, key in new))
    return sorted(found, key=lambda offer: (not offer.counted, not offer.new, -offer.note.level.price))[:MOST_OFFERED]


def ticked(table: Table, conflict: Conflict) -> set[str]:
    """Those counted, but for any that has been undone since."""
    if not any(participant.counted for participant in conflict.participants):
        return set()
    return {offer.effect_id for offer in countable(table, conflict) if offer.counted}


def counting(table: Table, conflict: Conflict, effect_ids: Collection[str]) -> Conflict:
    """With just these counted."""
    chosen = [offer for offer in countable(table, conflict) if offer.effect_id in effect_ids] if effect_ids else []
    if len(chosen) < len(set(effect_ids)):
        raise NotNow("An Effect that you ticked is no longer open, so nothing changed.")
    for participant in conflict.participants:
        theirs = sorted(
            (offer for offer in chosen if offer.participant_id == participant.id),
            key=lambda offer: str(offer.note.description),
        )
        counted = tuple(Counted(offer.effect_id, offer.note.kind, offer.note.description) for offer in theirs)
        conflict = conflict.with_participant(replace(participant, counted=counted))
    return conflict


def rely_on_counted(table: Table, conflict: Conflict) -> None:
    """Or a player could take back the Twists for an Advantage, and keep its +1."""
    wanted = [effect.effect_id for participant in conflict.participants for effect in participant.counted]
    found = (
        [effect for effect in table.ledger.find(Effect, id=wanted) if effect.state is not EffectState.OVERRULED]
        if wanted
        else []
    )
    if len(found) < len(wanted):
        raise NotNow("An Effect that is counted here has been undone or overruled. The GM can **Resolve** without it.")
    table.ledger.rely_on(*found)
