"""Spending Twists on Effects, and the GM's overrule."""

from dataclasses import replace

from engine.play import limits
from engine.play.receipt import Receipt
from engine.play.runner import action
from engine.play.shared import naming, open_effects, purses, softening
from engine.play.shared.open_effects import buy_effect
from engine.play.shared.table import Table
from engine.records.base import Words
from engine.records.events import Overruled, ThemeUsed
from engine.records.rows import Character, Effect, EffectState, FreeEffect, Origin, OverruleTwist
from engine.rules import Kind, Level
from engine.rules.refusals import NotNow
from engine.rules.twists import Target, check_target, overrule_pay


def _relation(actor: Character, target: Character | None) -> Target:
    if target is None:
        return Target.WORLD
    if target.npc:
        return Target.NPC
    return Target.ONESELF if target.seat_id == actor.seat_id else Target.ANOTHER_PLAYER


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
    actor = naming.acting(table, character)
    table.require_session()
    through = actor.words(str(naming.theme(actor, theme)))
    words = table.words(description, "description", limits.DESCRIPTION)
    on = naming.anyone(table.public, target) if target else actor if kind is Kind.ADVANTAGE else None
    relation = _relation(actor, on)
    check_target(kind, relation, table.game.theme_complications)
    if kind is Kind.COMPLICATION and relation is Target.NPC:
        table.ledger.rely_on(table.game)
    willing = softening.willing(table, actor)
    # More trouble for oneself softens nothing, whatever its words.
    worsens = kind is Kind.COMPLICATION and relation is Target.ONESELF
    countered = softening.countered(table, actor, counters, words, () if worsens else willing)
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
    return replace(table.record(event, actor), willing=willing)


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
    back = effect.paid == 0 and effect.scene == table.require_scenes().number_of(payer)
    return table.record(Overruled(actor.who, effect.description, effect.paid, not earlier, back, change))
