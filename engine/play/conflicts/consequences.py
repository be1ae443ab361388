"""What a resolved conflict leaves on the sheets, and describing it afterwards."""

from collections.abc import Mapping
from dataclasses import replace

from engine.play import limits
from engine.play.conflicts import counting, recording, stakes
from engine.play.conflicts.recording import Updated
from engine.play.conflicts.view import Strike, consequences, private_view, story_of, view_all, view_of
from engine.play.runner import action, query
from engine.play.shared import open_effects
from engine.play.shared.table import Table
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import Described
from engine.records.rows import Effect, Origin
from engine.rules import Kind
from engine.rules.refusals import NotAllowed, NotNow


def settle(table: Table, conflict: Conflict) -> Updated:
    """Resolve the conflict as it stands: fix its result, and put its Effects on the sheets."""
    conflict = counting.fixed(table, conflict)
    # An Effect may become public later, so it names a hidden NPC only as the table would.
    view, placed = view_all(table, [conflict])[0], []
    for strike in view.strikes:
        holder, other = strike.holder_and_other
        character = recording.character_of(table, conflict.participant(holder.id))
        if character and strike.level and not character.sheet.extras:
            effect = open_effects.new_effect(
                table, character, Kind(strike.intent.value), strike.level, Origin.CONFLICT, strike.description
            )
            effect = replace(
                effect, through=strike.by.profession, source=other.who, conflict_id=conflict.id, secret=conflict.secret
            )
            placed.append(effect)
            striker = conflict.participant(strike.by.id)
            declaration = replace(striker.declared(strike.on.id), effect_id=effect.id)
            conflict = conflict.with_participant(striker.declaring(declaration))
    table.ledger.add_all(placed)
    reached = stakes.plainly_reached(view) if conflict.reached is None else conflict.reached
    resolved = replace(conflict, state=ConflictState.RESOLVED, reached=reached, matches_numbers=True)
    told = private_view(table, resolved) if conflict.secret else view
    return recording.record(table, resolved, story_of(resolved, told))


def _describable(table: Table, conflict_id: str) -> list[Strike]:
    """The blows that the caller dealt, or for a GM all of them. Those on players come first, and then the heavy."""
    conflict, me = recording.load_resolved(table, conflict_id), table.me
    strikes = [
        strike
        for strike in private_view(table, conflict).strikes
        if strike.level and (table.is_gm or (me and strike.by.seat_id == me.id))
    ]
    if not strikes:
        raise NotAllowed("An Effect is for whoever caused it, or the GM, to describe, and you caused none here.")
    return sorted(strikes, key=lambda strike: (strike.on.seat_id is None, -strike.price))


to_describe = query(_describable)


@action
def describe(table: Table, conflict_id: str, texts: Mapping[str, str]) -> Updated:
    """`texts` go by `Strike.id`. An empty one removes the words."""
    strikes, conflict, described = _describable(table, conflict_id), table.need(Conflict, conflict_id), []
    public = {strike.id: strike for strike in view_of(table, conflict).strikes}
    for strike in strikes:
        if strike.id not in texts:
            continue
        words = recording.reworded(table, strike.description, texts[strike.id], "description", limits.GOAL)
        if words == strike.description:
            continue
        striker = conflict.participant(strike.by.id)
        said = striker.declared(strike.on.id)
        conflict = conflict.with_participant(striker.declaring(replace(said, description=words)))
        if said.effect_id and (effect := table.ledger.with_secrets.get(Effect, said.effect_id)):
            table.ledger.update(replace(effect, description=words))
        described.append(replace(public[strike.id], description=words))
    if not described:
        raise NotNow("No description was new, so nothing changed.")
    return recording.record(table, conflict, Described(consequences(described)))
