"""Spending Twists on Effects, and the GM's overrule."""

from dataclasses import replace

from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.runner import action
from engine.play.shared import hazards, naming, open_effects, purses, sheet_lines, softening
from engine.play.shared.open_effects import buy_effect
from engine.play.shared.table import Table
from engine.records.base import Who, Words
from engine.records.events import Overruled, ThemeUsed
from engine.records.rows import Character, Effect, EffectState, Fate, FreeEffect, Origin, OverruleTwist, Peril
from engine.rules import Kind, Level
from engine.rules.refusals import NotNow
from engine.rules.twists import Target, check_target, overrule_pay

_ON_THE_WORLD = "Leave `target` empty to put the Complication on the world, and say whom it troubles in your words."


def _relation(actor: Character, target: Character | None) -> Target:
    if target is None:
        return Target.WORLD
    if target.npc:
        return Target.NPC
    return Target.ONESELF if target.seat_id == actor.seat_id else Target.ANOTHER_PLAYER


def _helped(table: Table, softened: Effect | None) -> Character | None:
    """The character who has the Complication that is softened, if they are still in play."""
    holder = table.ledger.get(Character, softened.character_id) if softened and softened.character_id else None
    return holder if holder and not holder.retired else None


@action
def use_theme(
    table: Table,
    theme: str,
    description: str,
    level: Level = Level.TRIVIAL,
    kind: Kind = Kind.ADVANTAGE,
    target: str | None = None,
    counters: str | None = None,
    character: str | None = None,
) -> Receipt[ThemeUsed]:
    """With no `target`, a Complication is on the world. An Advantage is for whoever it helps, or else the actor."""
    actor = naming.acting(table, character)
    table.require_session()
    through = actor.words(str(sheet_lines.theme(actor, theme)))
    words = table.words(description, "description", limits.DESCRIPTION)
    advice = _ON_THE_WORLD if kind is Kind.COMPLICATION else ""
    on = naming.anyone(table.public, target, me=actor, advice=advice) if target else None
    relation = _relation(actor, on)
    check_target(kind, relation, table.game.theme_complications)
    if kind is Kind.COMPLICATION and relation is Target.NPC:
        table.ledger.rely_on(table.game)
    # More trouble for oneself softens nothing, whatever its words.
    worsens = kind is Kind.COMPLICATION and relation is Target.ONESELF
    willing = () if worsens else softening.willing(table, actor)
    countered = softening.countered(table, actor, counters, words, willing)
    if kind is Kind.ADVANTAGE and on is None:
        on = _helped(table, countered) or actor
    effect = replace(
        open_effects.new_effect(table, on, kind, level, Origin.THEME, words),
        through=through,
        counters_id=countered.id if countered else None,
        willing=worsens,
    )
    change = buy_effect(table, actor, effect)
    softened = (countered.description or Words("a Complication from a conflict")) if countered else None
    event = ThemeUsed(
        who=actor.who,
        effect_id=effect.id,
        theme=through,
        level=level,
        kind=kind,
        description=words,
        target=on.who if on else None,
        counters=softened,
        twists=change,
        counters_id=effect.counters_id,
    )
    return replace(table.record(event, actor), willing=tuple(hazards.resembling(words, willing)))


def _reopen_peril(table: Table, effect: Effect) -> Who | None:
    """An overruled Effect saves nobody, so whoever it got out of a cutscene is in peril again."""
    for peril in table.ledger.find(Peril, session=effect.session, effect_id=effect.id):
        table.ledger.update(replace(peril, fate=Fate.IN_PERIL, how=None, effect_id=None))
        return table.need(Character, peril.character_id).who
    return None


@action
def overrule(table: Table, effect_id: str) -> Receipt[Overruled]:
    table.require_gm("overrule an Effect")
    effect = table.need(Effect, effect_id)
    session = table.require_same_session(effect.session, "Effect")
    if effect.state is EffectState.OVERRULED:
        raise NotNow("That Effect has been overruled already.")
    if effect.level.lasts or effect.origin is not Origin.THEME or not effect.source or not effect.description:
        raise NotNow("Only a Trivial Effect made through a Theme can be overruled.")
    # The character may have changed hands since. What comes back goes to whoever paid.
    actor, ledger = table.need(Character, effect.source.id), table.ledger
    payer = effect.seat_id or actor.seat_id
    ledger.update(replace(effect, state=EffectState.OVERRULED))
    if effect.paid == 0 and (free := ledger.get(FreeEffect, session.number, effect.scene, payer)):
        ledger.remove(free)
    earlier = ledger.get(OverruleTwist, session.number, payer)
    ledger.rely_on(earlier or ledger.add(OverruleTwist(session.number, payer)))
    pay = overrule_pay(effect.paid, first_this_session=not earlier)
    change = purses.refund(table, payer, pay, effect.paid_bound)
    event = Overruled(
        who=actor.who,
        description=effect.description,
        refund=effect.paid,
        first=not earlier,
        free_effect_back=effect.paid == 0 and effect.scene == table.require_scenes().number_of(payer),
        twists=change,
        effect_id=effect.id,
        in_peril=_reopen_peril(table, effect),
    )
    return table.record(event)
