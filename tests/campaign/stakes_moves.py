"""Moves that put a conflict's invariants to the test: names typed with scores, and counted Effects that then end."""

from engine.play import effects
from engine.play.conflicts import opening, refereeing
from engine.play.conflicts.approaches import Picks
from engine.play.conflicts.options import Options, SideOptions
from engine.records.conflicts import Conflict
from engine.records.rows import Character, Effect
from tests.campaign.conflict_moves import admit, any_conflict, fight
from tests.campaign.model import Thing
from tests.campaign.moves import move


@move()
def open_by_name(w):
    """Scores after a known name are that character's for this conflict. They make no stranger of the same name."""
    user, key = w.pick(sorted(w.model.gms) if w.model.running else []), w.step
    known = {one: w.row(Character, one).name for one in (*w.model.heroes(), *w.model.npcs())}
    nameable = [one for one, name in known.items() if not name.startswith("Erased")]
    hero = w.pick(one for one in nameable if not w.model.cast[one].npc)
    others = [one for one in nameable if one != hero]
    other = w.pick(w.pick([others, [one for one in others if w.model.cast[one].npc] or others]))

    def rule(m):
        m.in_session()
        m.conflicts[key] = Thing(open=True, opener=user, members=set(), escalated={})
        admit(m, key, hero)
        admit(m, key, other)

    options = Options(f"{known[other]} 4 3 4", Picks(), SideOptions(), SideOptions(), None, f"{known[hero]} 3 2 4")
    w.attempt(user, True, opening.conflict(options), rule)


@move()
def count_the_world(w):
    key, row = any_conflict(w, lambda row: row.ready)
    made = w.pick(made for made, one in w.model.effects.items() if one.open and one.on is None)
    sizes = {w.pick(one.id for one in row.participants if not one.helper): w.pick([-1, 1, 2])}
    use_case = refereeing.count_on_world(row.id, w.ids[Effect, made], sizes)
    if counted := w.attempt(*w.gm(), use_case, lambda m: fight(m, key), sure=False):
        assert counted.updated.receipt.action.secret == w.model.effects[made].secret


@move(weight=3)
def clear_what_is_counted(w):
    with_totals = (row for row in w.rows(Conflict) if row.state == "open" and row.ready)
    counted = {effect.effect_id for row in with_totals for one in row.participants for effect in one.counted}
    key = w.pick(key for key, one in w.model.effects.items() if one.open and w.ids[Effect, key] in counted)
    w.attempt(w.pick(sorted(w.model.gms)), True, effects.clear([w.ids[Effect, key]]), lambda m: m.clear([key]))
