"""What a resolved conflict leaves on the sheets, and describing it afterwards."""

from collections.abc import Mapping
from dataclasses import replace

from engine.play import limits
from engine.play.conflicts import counting, recording, story
from engine.play.conflicts.recording import Updated
from engine.play.conflicts.view import Strike, private_view, view_of
from engine.play.runner import action, query
from engine.play.shared import open_effects
from engine.play.shared.table import Table
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import Described
from engine.records.rows import Effect, Origin
from engine.rules import Kind
from engine.rules.refusals import NotAllowed, NotNow


def settle(table: Table, conflict: Conflict) -> Updated:
    counting.rely_on_counted(table, conflict)
    view, placed = view_of(table, conflict), []
    for strike in view.strikes:
        by, on = strike.by, strike.on
        holder, other = strike.holder_and_other
        character = recording.character_of(table, conflict.participant(holder.id))
        if character and strike.level and not character.sheet.extras:
            effect = open_effects.new_effect(
                table, character, Kind(strike.intent.value), strike.level, Origin.CONFLICT, strike.description
            )
            placed.append(replace(effect, through=by.profession, source=other.who, conflict_id=conflict.id))
            striker = conflict.participant(by.id)
            conflict = conflict.with_participant(
                striker.declaring(replace(striker.declared(on.id), effect_id=effect.id))
            )
    table.ledger.add_all(placed)
    resolved = replace(conflict, state=ConflictState.RESOLVED)
    return recording.record(table, resolved, story.of(resolved, view))


def _describable(table: Table, conflict_id: str) -> list[Strike]:
    """The blows that the caller dealt, or for a GM all: first the blank, those on players, and the heavy."""
    conflict, me = table.need(Conflict, conflict_id), table.me
    if conflict.state is not ConflictState.RESOLVED:
        raise recording.OutOfDate(
            "That conflict is open again, so nothing changed. Use **Declare**.", view_of(table, conflict)
        )
    strikes = [
        strike
        for strike in private_view(table, conflict).strikes
        if strike.level and (table.is_gm or (me and strike.by.seat_id == me.id))
    ]
    if not strikes:
        raise NotAllowed("An Effect is for whoever caused it, or the GM, to describe, and you caused none here.")
    return sorted(
        strikes, key=lambda strike: (strike.description is not None, strike.on.seat_id is None, -strike.price)
    )


to_describe = query(_describable)


@action
def describe(table: Table, conflict_id: str, texts: Mapping[str, str]) -> Updated:
    """`texts` go by `Strike.id`."""
    strikes, conflict, described = _describable(table, conflict_id), table.need(Conflict, conflict_id), []
    public = {strike.id: strike for strike in view_of(table, conflict).strikes}
    for strike in strikes:
        words = table.any_words(texts.get(strike.id), "description", limits.GOAL)
        if words is None or words.text == str(strike.description or ""):
            continue
        striker = conflict.participant(strike.by.id)
        said = striker.declared(strike.on.id)
        conflict = conflict.with_participant(striker.declaring(replace(said, description=words)))
        if said.effect_id and (effect := table.ledger.with_secrets.get(Effect, said.effect_id)):
            table.ledger.update(replace(effect, description=words))
        described.append(replace(public[strike.id], description=words))
    if not described:
        raise NotNow("No description was new, so nothing changed.")
    return recording.record(table, conflict, Described(story.consequences(described)))
