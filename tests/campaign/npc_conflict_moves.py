"""Conflicts that aren't like any other yet: a secret one among hidden NPCs, and the first of an NPC with no scores.

The model keeps them `set_aside` from the ordinary moves until the table is shown one, or the scores are given.
"""

from engine.play import npcs
from engine.play.conflicts import opening, refereeing, resolving, steps
from engine.play.conflicts.approaches import Picks
from engine.play.conflicts.options import Options, SideOptions
from engine.records.conflicts import Conflict
from engine.records.rows import Character, Effect
from tests.campaign.checks import invariant
from tests.campaign.model import Thing, need
from tests.campaign.moves import move
from tests.campaign.world import letters, marker


@invariant
def secret_conflicts_and_missing_scores_agree_with_the_model(w):
    secret = {w.ids[Conflict, key] for key, one in w.model.set_aside.items() if one.secret}
    assert {row.id for row in w.rows(Conflict) if row.secret} == secret
    unscored = {w.ids[Character, key] for key in w.model.npcs(scored=False)}
    assert {row.id for row in w.rows(Character) if not row.sheet.scored and not row.retired} == unscored


def _open(w, key, first, second, picks, *, secret):
    user = w.pick(sorted(w.model.gms))
    w.pick([user] if w.model.running else [])

    def rule(m):
        m.in_session()
        m.here(first), m.here(second)
        m.set_aside[key] = Thing(open=True, opener=user, members={first, second}, escalated={}, secret=secret)

    against, character = w.named(Character, second), w.named(Character, first)
    options = Options(against, picks, SideOptions(), SideOptions(), w.text(user), character, title=w.text(user))
    return w.attempt(user, True, opening.conflict(options), rule)


def _any_set_aside(w, *, secret):
    key = w.pick(key for key, one in w.model.set_aside.items() if one.open and one.secret == secret)
    return key, w.row(Conflict, key)


def _still_open(m, key):
    need(key in m.set_aside and m.set_aside[key].open, "over")
    return m.set_aside[key]


def _make_ordinary(m, key):
    _still_open(m, key)
    m.conflicts[key] = m.set_aside.pop(key)


@move()
def open_secret_conflict(w):
    hidden = [key for key in w.model.npcs() if w.model.cast[key].hidden]
    first = w.pick(hidden)
    second = w.pick(key for key in hidden if key != first)
    assert _open(w, w.step, first, second, Picks("3", "2", "5"), secret=True).updated.receipt.action.secret


@move()
def resolve_secret_conflict(w):
    (key, row), user = _any_set_aside(w, secret=True), w.pick(sorted(w.model.gms))
    view = w.call(user, steps.show(row.id))
    ruling = resolving.Ruling(Picks("3", "2", "2"), "", {}, "", w.text(user))
    use_case = resolving.resolve(row.id, view.stakes, ruling)
    done = w.attempt(user, True, use_case, lambda m: setattr(_still_open(m, key), "open", False))
    assert done.receipt.action.secret
    assert {effect.secret for effect in w.rows(Effect) if effect.conflict_id == row.id} == {True}


@move("shown", "joined by a player", weight=0.4)
def end_secrecy(w, how):
    key, row = _any_set_aside(w, secret=True)
    hero = None if how == "shown" else w.pick(w.model.heroes())

    def rule(m):
        _make_ordinary(m, key)
        if hero:
            m.here(hero)
            m.conflicts[key].members.add(hero)

    use_case = refereeing.show_the_table(row.id)
    if hero:
        use_case = refereeing.add(row.id, w.named(Character, hero), "", "", helper=False)
    w.attempt(*w.gm(), use_case, rule)


@move(weight=0.6)
def name_an_npc(w):
    (user, allowed), key = w.gm(), w.step
    text = f"Name: {letters(key).title()} {marker(user)}\nWants: {w.text(user)}"
    w.attempt(user, allowed, npcs.enter(text), lambda m: m.enter(key, user, 0, 0, npc=True, scored=False))


@move()
def open_first_fight(w):
    fighting = {member for one in w.model.set_aside.values() if one.open for member in one.members}
    npc = w.pick(key for key in w.model.npcs(scored=False) if key not in fighting)
    _open(w, w.step, w.pick(w.model.heroes()), npc, Picks("3", "2", "4"), secret=False)


@move(weight=2)
def give_first_scores(w):
    (key, row), (user, allowed) = _any_set_aside(w, secret=False), w.gm()
    npc, score = row.participants[1], w.pick([2, 4])
    member, named = w.key_of(npc.character_id), w.random.random() < 0.85
    picks = Picks("Order 3", "Clerk 2", f"Metatech {score}" if named else str(score))

    def rule(m):
        _make_ordinary(m, key)
        m.edit(member, tech=score - 1, scored=True)

    use_case = w.pick([steps.approach(row.id, npc.id, picks, ""), resolving.supply(row.id, {npc.id: picks})])
    if w.attempt(user, allowed and named, use_case, rule):
        sheet = w.row(Character, member).sheet
        kept = {(rating.name, rating.score) for rating in (*sheet.core_values, *sheet.professions, *sheet.capabilities)}
        assert kept >= {("Order", 3), ("Clerk", 2), ("Metatech", score)}
