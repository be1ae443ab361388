"""What a resolved conflict leaves on the sheets, and describing it afterwards."""

from collections.abc import Mapping
from dataclasses import replace

from engine.play import effects, limits
from engine.play.conflicts import card
from engine.play.conflicts.card import Updated
from engine.play.conflicts.view import ConflictView, Strike, sides, view_of
from engine.play.runner import action, question
from engine.play.table import Table
from engine.records.base import Who
from engine.records.conflicts import Conflict, ConflictState, Intent
from engine.records.events import ConflictResolved, Consequence, Described
from engine.records.rows import Effect, Origin
from engine.rules import Kind, Outcome
from engine.rules.refusals import NotAllowed, NotNow


def _consequences(strikes: list[Strike]) -> tuple[Consequence, ...]:
    return tuple(
        Consequence(one.by.who, one.on.who, one.intent, one.level, one.by.profession, one.description)
        for one in strikes
        if one.level
    )


def _verdict(view: ConflictView) -> tuple[str, Who | None]:
    """Results are per pairing, so only a conflict that is one comparison has a winner."""
    there, back = view.pairings[0]
    if len(view.pairings) > 1 or (there.attack, there.defence) != (back.defence, back.attack):
        return "", None
    winner = there.by if there.attack > there.defence else there.on
    return there.outcome.label, None if there.outcome is Outcome.STALEMATE else winner.who


def settle(table: Table, conflict: Conflict) -> Updated:
    view, placed = view_of(table, conflict), []
    for strike in view.strikes:
        by, on = strike.by, strike.on
        holder, other = (by, on) if strike.intent is Intent.ADVANTAGE else (on, by)
        character = card.character_of(table, conflict.participant(holder.id))
        if character and strike.level:
            effect = effects.new_effect(
                table, character, Kind(strike.intent.value), strike.level, Origin.CONFLICT, strike.description
            )
            placed.append(replace(effect, through=by.profession, source=other.who, conflict_id=conflict.id))
            striker = conflict.participant(by.id)
            conflict = conflict.with_participant(
                striker.declaring(replace(striker.declared(on.id), effect_id=effect.id))
            )
    effects.place(table, *placed)
    event = ConflictResolved(sides(view), *_verdict(view), _consequences(view.strikes), conflict.narration)
    return card.commit(table, replace(conflict, state=ConflictState.RESOLVED), event)


def _describable(table: Table, conflict_id: str) -> list[Strike]:
    """The blows that the caller dealt, or for a GM all: first the blank, those on players, and the heavy."""
    conflict, me = table.need(Conflict, conflict_id), table.me
    if conflict.state is not ConflictState.RESOLVED:
        raise card.OutOfDate(
            "That conflict is open again, so nothing changed. Use **Declare**.", view_of(table, conflict)
        )
    strikes = [
        one
        for one in view_of(table, conflict).strikes
        if one.level and (table.is_gm or (me and one.by.seat_id == me.id))
    ]
    if not strikes:
        raise NotAllowed("An Effect is for whoever caused it, or the GM, to describe, and you caused none here.")
    return sorted(strikes, key=lambda one: (one.description is not None, one.on.seat_id is None, -one.price))


to_describe = question(_describable)


@action
def describe(table: Table, conflict_id: str, texts: Mapping[str, str]) -> Updated:
    """`texts` go by `Strike.id`."""
    strikes, conflict, described = _describable(table, conflict_id), table.need(Conflict, conflict_id), []
    for strike in strikes:
        words = table.any_words(texts.get(strike.id), "description", limits.GOAL)
        if words is None or words.text == str(strike.description or ""):
            continue
        striker = conflict.participant(strike.by.id)
        said = striker.declared(strike.on.id)
        conflict = conflict.with_participant(striker.declaring(replace(said, description=words)))
        if said.effect_id and (effect := table.ledger.get(Effect, said.effect_id)):
            table.ledger.put(replace(effect, description=words))
        described.append(replace(strike, description=words))
    if not described:
        raise NotNow("No description was new, so nothing changed.")
    return card.commit(table, conflict, Described(_consequences(described)))
