"""Splitting, moving and reuniting the party."""

from copy import deepcopy

from engine.play import board, effects, scenes
from engine.records.rows import Character, Effect, LeftBehind, Scene, Seat
from tests.campaign import places
from tests.campaign.checks import invariant
from tests.campaign.model import need
from tests.campaign.moves import move
from tests.campaign.world import THREADS


@invariant
def every_player_is_in_the_scene_that_the_board_shows(w):
    model = w.model
    if not model.running:
        return
    shown, users = w.look(board.here()), {seat.id: w.user_of(seat) for seat in w.rows(Seat)}
    seated = [hand.character.seat_id for hand in shown.hands]
    on_the_board = sorted((users[seat_id], shown.apart.get(seat_id, shown.scene).number) for seat_id in seated)
    assert on_the_board == sorted((owner, model.scene_of(owner)) for owner in model.active)
    assert bool(shown.apart) == (len({number for _, number in on_the_board}) > 1)
    homes = {row.number: row.channel_id for row in w.rows(Scene) if row.session == model.session and row.channel_id}
    assert homes == {number: thread or w.channel for number, thread in model.homes.items()}
    left = {w.key_of(row.character_id): row.scene for row in w.rows(LeftBehind) if row.session == model.session}
    assert left == model.left_behind


def _whoever(w, what):
    """The name to type, and the character that it means for each player. That may not be the one being played."""
    model = w.model
    if what == "reunite":
        return "party", dict(model.active)
    owners = sorted({w.pick(model.active) for _ in range(w.pick([1, 1, 2]))})
    heroes = {owner: w.pick(model.heroes(owner), lambda key: key in model.active.values()) for owner in owners}
    return ", ".join(w.named(Character, key) for key in heroes.values()), heroes


def _can_advance(model, thread):
    """Whether a bare `/scene` here plainly means one group."""
    here, running = model.scene_in(thread), model.running_scenes()
    all_housed = all(number in model.homes or number == model.main for number in running)
    return here in running and (all_housed or model.homes.get(here, "nowhere") == thread)


@move("next", "split", "reunite", "join", weight=0.5)
def scene(w, what):
    (user, allowed), model, thread = w.gm(), w.model, w.pick([None, *THREADS])
    previous = model.scene_in(thread) if what == "next" else None
    who, heroes = (None, {}) if previous is not None else _whoever(w, what)
    owners = set(heroes) if who else model.owners_in(previous)
    number = w.pick(range(1, model.scenes + 1)) if what == "join" else model.scenes + 1
    switched = {owner: key for owner, key in heroes.items() if model.active[owner] != key}
    possible = bool(owners) if who else _can_advance(model, thread)
    after = deepcopy(model)
    if what == "join":
        owners = {owner for owner in owners if model.scene_of(owner) != number}
        possible = bool(owners)
        if number != model.main:
            after.homes.setdefault(number, thread)
    elif owners != set(model.active) and (who or previous in model.homes):
        after.homes[number] = thread if who else model.homes[previous]
    for key in switched.values():
        after.left_behind.pop(key, None)
    places.move(after, owners, number, previous)
    moved = places.noted(model, after)

    def rule(m):
        m.in_session()
        need(possible, "nobody to move")
        m.scenes += what != "join"
        for key in switched.values():
            m.switch(key)
        moved(m)

    use_case = scenes.next_scene(None, who, str(number)) if what == "join" else scenes.next_scene(w.text(user), who)
    w.attempt(user, allowed, use_case, rule, channel=thread)
    w.tally["split"] += w.model.split


@move(weight=0.3)
def rehome(w):
    model, thread = w.model, w.pick([None, *THREADS])
    number = w.pick(model.running_scenes(), lambda _: model.split)
    possible = model.split and model.homes.get(number, "nowhere") != thread

    def rule(m):
        m.in_session()
        need(possible, "together, or played here already")
        m.homes[number] = thread

    w.attempt(*w.gm(), scenes.next_scene(None, None, str(number)), rule, channel=thread)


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
