"""Splitting, moving and reuniting the party."""

from engine.play import effects, scenes
from engine.records.rows import Character, Effect
from tests.campaign.model import need
from tests.campaign.moves import move
from tests.campaign.world import THREADS


def _whoever(w, what):
    """The name to type, and the players that it means."""
    active = w.model.active
    if what == "reunite":
        return "party", set(active)
    owners = {w.pick(active) for _ in range(w.pick([1, 1, 2]))}
    return ", ".join(w.named(Character, active[owner]) for owner in sorted(owners)), owners


@move("next", "split", "reunite", "join", weight=0.5)
def scene(w, what):
    (user, allowed), model, thread = w.gm(), w.model, w.pick([None, *THREADS])
    here, main = model.scene_in(thread), model.scene
    who, owners = (None, model.owners_in(here)) if what == "next" else _whoever(w, what)
    number = w.pick(range(1, model.scenes + 1)) if what == "join" else model.scenes + 1
    # Worked out now, since the party may be another when this is replayed.
    together = all(owner in owners or model.scene_of(owner) == number for owner in model.active)

    def rule(m):
        m.in_session()
        need(what == "next" or owners, "nobody has a character")
        if what == "join":
            need(any(m.scene_of(owner) != number for owner in owners), "there already")
            if number != m.scene:
                m.homes.setdefault(number, thread)
        else:
            m.scenes += 1
            m.homes |= {} if together else {number: thread}
        m.move(owners, number, together=together, main=what == "next" and here == main)

    use_case = scenes.next_scene(None, who, str(number)) if what == "join" else scenes.next_scene(w.text(user), who)
    w.attempt(user, allowed, use_case, rule, channel=thread)
    w.tally["split"] += model.split


@move()
def clear_minors(w):
    model = w.model
    cards = [deed for deed in w.deeds if deed.name.startswith(("session", "scene")) and not deed.undone]
    card = w.pick(cards[-3:], lambda deed: deed.name != "scene join")
    later = [deed.name for deed in cards[cards.index(card) + 1 :]]
    number, running = card.action.scene, model.running_scenes()
    current = not any(name.startswith("session") for name in later) and (not model.running or number in running)

    def here(row, one):
        if one.on and not model.cast[one.on].npc:
            return model.scene_of(model.cast[one.on].owner) == number
        left_behind = row.scene not in running and model.homes.get(
            row.scene, model.homes.get(number)
        ) == model.homes.get(number)
        return row.session != model.session or row.scene == number or left_behind

    minors = {key: one for key, one in model.effects.items() if one.open and one.level == "minor"}
    rows = {key: w.row(Effect, key) for key in minors}
    older = [
        key
        for key, row in rows.items()
        if row.turn < card.action.number and (not model.split or here(row, minors[key]))
    ]
    w.attempt(*w.gm(), effects.clear_minors(card.action.id), lambda m: (need(current, "an old card"), m.clear(older)))
