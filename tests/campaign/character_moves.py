"""Ready-made characters, handing one on, and introducing an NPC."""

from engine.play import characters, npcs
from engine.play.characters import ready_made
from engine.play.runner import query
from engine.records.rows import Character
from tests.campaign.model import need
from tests.campaign.moves import move, sheet
from tests.campaign.world import letters, marker, person


def _waiting(w):
    return [key for key, hero in w.model.cast.items() if getattr(hero, "offered", False) and hero.owner in w.users]


def _offer(model, key, owner, tech, import_):
    model.enter(key, owner, tech, import_, npc=True)  # so that it is neither active nor dealt
    vars(model.cast[key]).update(npc=False, gone=True, offered=True)


def _take_over(model, key, owner, *, active):
    vars(model.cast[key]).update(owner=owner, gone=False, offered=False)
    if active or owner not in model.active:
        model.active[owner] = key
        model.deal(key)


@move(weight=0.5)
def offer(w):
    (user, allowed), key = w.gm(), w.step
    text, tech, import_ = sheet(w, key, user)
    w.attempt(user, allowed, characters.enter(text, None, True), lambda m: _offer(m, key, user, tech, import_))


@move(weight=0.5)
def claim(w):
    key, user = w.pick(_waiting(w)), w.pick(w.users)

    def rule(model):
        need(model.cast[key].offered, "claimed or withdrawn")
        _take_over(model, key, user, active=True)

    w.attempt(user, True, ready_made.claim(w.ids[Character, key], f"{letters(key).title()} {marker(user)}"), rule)


@move(weight=0.2)
def withdraw(w):
    key = w.pick(_waiting(w))

    def rule(model):
        need(model.cast[key].offered, "claimed or withdrawn")
        model.cast[key].offered = False

    w.attempt(*w.gm(), ready_made.withdraw(w.ids[Character, key]), rule)


@move(weight=0.7)
def give(w):
    # An erasure can have blanked the names that the other moves go by.
    whole = {row.id for row in w.rows(Character) if not row.npc and row.sheet.core_values[1].name.startswith("Hope")}
    key = w.pick(key for key in w.model.cast if w.ids[Character, key] in whole)
    receiver = w.pick(w.users)
    successor = next((other for other in w.model.heroes(w.model.cast[key].owner) if other != key), None)

    def rule(model):
        if not model.cast[key].gone:
            need(model.cast[key].owner != receiver, "theirs already")
            model.leave(key, successor)
        _take_over(model, key, receiver, active=False)

    w.attempt(*w.player(key), characters.give(w.named(Character, key), person(receiver)), rule)


@move(weight=0.4)
def introduce_npc(w):
    key = w.pick(w.model.npcs())
    w.attempt(*w.gm(), npcs.introduce(w.named(Character, key)), lambda m: need(not m.here(key).hidden, "hidden"))
    met = {one.id for one in w.look(query(npcs.cast_met)())}
    assert met <= {row.id for row in w.rows(Character) if row.npc and not row.hidden}
