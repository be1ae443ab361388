"""What a person can try. Each move picks its own arguments, mostly sensible ones."""

from engine.play import characters, effects, games, npcs, sessions
from engine.play.characters import reading_people
from engine.play.twists import complications, gifts, immunities, themes
from engine.records.rows import Character, Effect, Offer
from engine.rules import Kind, Level, ThemeComplications
from tests.campaign.model import PRICES, has_bonus, need
from tests.campaign.world import letters, marker, person

MOVES = {}


def move(*variants, weight=1):
    """A move with variants is counted once for each."""

    def register(function):
        for variant in variants:
            MOVES[f"{function.__name__} {variant}"] = (lambda w, variant=variant: function(w, variant), weight)
        if not variants:
            MOVES[function.__name__] = (function, weight)
        return function

    return register


def sheet(w, key, author, *, npc=False, hidden=False):
    """Its text, Tech and Import."""
    best, amateur, mark = w.random.randint(1, 5), w.random.random() < 0.3, marker(author)
    text = (
        f"Name: {letters(key).title()} {mark}\nCapabilities: Metatech {best}, Nanotech {best}\n"
        f"Core Values: Self-Preservation 4, Hope {mark} 3, Doubt {mark} 2\nProfessions: Pilot {mark} 3\n"
        f"Society: {w.text(author)}\nNotes: {w.text(author)}\n"
    )
    text += "Hidden: yes\n" * hidden if npc else f"Themes: Action ({mark})\n" + "Expertise: Amateur\n" * amateur
    text += "Bonus Twists: Action\n" * (has_bonus(key) and not npc)
    return text, best - 1, 11 - best + amateur


def hero_and_user(w):
    hero = w.pick(w.model.heroes())
    user, allowed = w.player(hero)
    return hero, user, allowed, None if w.model.active.get(user) == hero else w.named(Character, hero)


def any_level(w):
    return w.pick(["trivial", "trivial", "minor", *PRICES])


def any_value(w):
    value = w.pick([None, "Hope", "Doubt", "Self-Preservation"])
    return value, value == "Hope"


def any_hazard(w, user):
    return w.pick(["fire", "fire", w.text(user)])


def taken_willingly(w, hazard):
    """The Frying Pan Rule also goes by words, which the model doesn't keep."""
    return any(row.willing and str(row.description) == hazard for row in w.rows(Effect))


def any_countered(w):
    return w.pick([None, None, w.pick([None, *(key for key, one in w.model.effects.items() if one.bad)][-4:])])


def this_session(w):
    return lambda one: w.model.running and one.session == w.model.session


@move()
def add_gm(w):
    (user, allowed), other, manager = w.gm(), w.pick(w.users), w.random.random() < 0.3
    w.attempt(user, allowed or manager, games.add_gm(person(other)), lambda m: m.appoint(other), manager=manager)


@move(weight=2)
def remove_gm(w):
    other = w.gm()[0]
    w.attempt(*w.gm(), games.remove_gm(person(other)), lambda m: m.dismiss(other))


@move()
def settings(w):
    choice = w.pick(ThemeComplications)
    w.attempt(*w.gm(), games.change_settings(choice), lambda m: setattr(m, "npcs_may_be_hit", choice == "npcs"))


@move("start", "restart", "end", weight=0.4)
def session(w, what):
    user, allowed = w.gm()
    use_case, rule = {
        "start": (sessions.start(w.text(user)), lambda m: m.start(False)),
        "restart": (sessions.restart(None, w.model.session), lambda m: m.start(True)),
        "end": (sessions.end(), lambda m: m.end()),
    }[what]
    w.attempt(user, allowed, use_case, rule)


@move()
def create_character(w, owner=None):
    key, user = w.step, owner or w.pick(w.users)
    owner = owner or w.pick([user, w.pick(w.users)])
    text, tech, import_ = sheet(w, key, owner)
    use_case = characters.enter(text, person(owner))
    w.attempt(user, user == owner or user in w.model.gms, use_case, lambda m: m.enter(key, owner, tech, import_))


@move()
def edit_character(w):
    hero, user, allowed, _ = hero_and_user(w)
    text, tech, import_ = sheet(w, hero, w.model.cast[hero].owner)
    use_case = characters.edit(w.named(Character, hero), text)
    w.attempt(user, allowed, use_case, lambda m: m.edit(hero, tech=tech, import_=import_))


@move()
def switch(w):
    hero = w.pick(w.model.heroes(), lambda key: key not in w.model.active.values())
    w.attempt(*w.player(hero), characters.switch(w.named(Character, hero)), lambda m: m.switch(hero))


@move()
def retire(w):
    hero, user, allowed, name = hero_and_user(w)
    successor = next((key for key in w.model.heroes(w.model.cast[hero].owner) if key != hero), None)
    w.attempt(user, allowed, characters.retire(name), lambda m: m.leave(hero, successor))


@move(weight=2)
def create_npc(w):
    (user, allowed), key, hidden = w.gm(), w.step, w.random.random() < 0.6
    text, tech, _ = sheet(w, key, user, npc=True, hidden=hidden)
    w.attempt(user, allowed, npcs.enter(text), lambda m: m.enter(key, user, tech, 0, True, hidden))


@move()
def edit_npc(w):
    key = w.pick(key for key in w.model.npcs() if w.model.cast[key].owner in w.users)
    user, hidden = w.model.cast[key].owner, w.model.cast[key].hidden or w.random.random() < 0.3
    text, tech, _ = sheet(w, key, user, npc=True, hidden=hidden)
    use_case = npcs.enter(text, w.named(Character, key))
    w.attempt(user, user in w.model.gms, use_case, lambda m: m.edit(key, tech=tech, hidden=hidden))


@move()
def delete_npc(w):
    key = w.pick(w.model.npcs())
    w.attempt(*w.gm(), npcs.delete(w.named(Character, key)), lambda m: m.leave(key))


@move()
def reveal_npc(w):
    key = w.pick(w.model.npcs(), lambda key: w.model.cast[key].hidden)
    rule = lambda m: (need(m.here(key).hidden, "not hidden"), m.edit(key, hidden=False))  # noqa: E731
    w.attempt(*w.gm(), npcs.reveal(w.named(Character, key)), rule)


@move(weight=0.3)
def read(w):
    (hero, user, allowed, name), other = hero_and_user(w), w.pick(w.model.heroes())
    w.attempt(
        user,
        allowed and w.model.cast[hero].tech >= 2,
        reading_people.read(w.named(Character, other), name),
        lambda m: 0,
    )


@move("trivial", "any", weight=4)
def theme(w, size):
    (hero, user, allowed, name), key, counters = hero_and_user(w), w.step, any_countered(w)
    level, kind = any_level(w) if size == "any" else size, w.pick(Kind)
    target = w.pick([None, w.pick(w.model.heroes() + w.model.npcs())])
    use_case = themes.use_theme(
        "Action", w.text(user), Level(level), kind, w.named(Character, target), w.named(Effect, counters), name
    )
    w.attempt(user, allowed, use_case, lambda m: m.theme(key, hero, target, level, kind == "complication", counters))


@move(weight=3)
def overrule(w):
    fresh = this_session(w)
    key, _ = w.pick(
        w.model.effects.items(), lambda pair: pair[1].buyer and pair[1].level == "trivial" and fresh(pair[1])
    )
    w.attempt(*w.gm(), themes.overrule(w.ids[Effect, key]), lambda m: m.overrule(key))


@move(weight=2)
def plot_immunity(w):
    (hero, user, allowed, name), counters = hero_and_user(w), any_countered(w)
    hazard = any_hazard(w, user)
    through = w.pick(["Action", "Pilot", "Metatech"])
    use_case = immunities.plot_immunity(hazard, through, w.named(Effect, counters), name)
    rule = lambda m: m.immunity(hero, hazard, user, counters, through == "Action")  # noqa: E731
    w.attempt(user, allowed, use_case, rule, sure=not taken_willingly(w, hazard))


@move(weight=4)
def take_complication(w):
    (hero, user, allowed, name), key, level, (value, strong) = hero_and_user(w), w.step, any_level(w), any_value(w)
    use_case = complications.take(Level(level), w.text(user), value, name)
    w.attempt(user, allowed, use_case, lambda m: m.take(key, hero, level, strong))


@move(weight=2)
def offer_bad_luck(w):
    (user, allowed), hero, key, level = w.gm(), w.pick(w.model.heroes()), w.step, any_level(w)
    hazard, (value, strong) = any_hazard(w, user), any_value(w)
    use_case = complications.offer_bad_luck(w.named(Character, hero), Level(level), hazard, value)
    w.attempt(user, allowed, use_case, lambda m: m.offer(key, hero, level, strong, hazard, user))


@move("accept", "decline")
def answer(w, how):
    (offer_key, offer), key = (
        w.pick(w.model.offers.items(), lambda pair: pair[1].open and this_session(w)(pair[1])),
        w.step,
    )
    use_case = complications.answer_offer(w.ids[Offer, offer_key], accept=how == "accept")
    w.attempt(*w.player(offer.hero), use_case, lambda m: m.answer(key, offer_key, how == "accept"))


def some_heroes(w):
    hero = w.pick(w.model.heroes())
    return w.pick([("party", w.model.party(w.away)), (w.named(Character, hero), [hero])])


@move("twists", "reserve", weight=2)
def give(w, what):
    (user, allowed), (name, heroes), amount = w.gm(), some_heroes(w), w.pick([-11, -2, -1, 0, 1, 2, 5, 11])

    def rule(m):
        need(amount and heroes, "nothing, or nobody")
        for hero in heroes:
            m.gain(m.here(hero).owner, amount) if what == "twists" else m.give_reserve(hero, amount)

    w.attempt(user, allowed, getattr(gifts, f"give_{what}")(name, amount, w.text(user)), rule)


@move()
def spend_reserve(w):
    hero, user, allowed, name = hero_and_user(w)
    w.attempt(user, allowed, gifts.spend_reserve(w.text(user), name), lambda m: m.spend_reserve(hero))


@move()
def add_effect(w):
    (user, allowed), key, level, kind = w.gm(), w.step, w.pick(["minor", *PRICES]), w.pick(Kind)
    on = w.pick(w.model.heroes() + w.model.npcs())
    use_case = effects.add(w.named(Character, on), Level(level), kind, w.text(user))
    w.attempt(user, allowed, use_case, lambda m: (m.here(on), m.place(key, on, level, kind == "complication")))


@move()
def clear_effect(w):
    key, effect = w.pick(w.model.effects.items(), lambda pair: pair[1].open)
    user, allowed = w.player(effect.on)
    allowed = user in w.model.gms or (allowed and not (effect.bad or effect.secret))
    w.attempt(user, allowed, effects.clear([w.ids[Effect, key]]), lambda m: m.clear([key]))


@move()
def fill_in(w):
    key, effect = w.pick(w.model.effects.items())
    user = w.pick(sorted(w.model.gms))
    w.attempt(
        user, effect.open or this_session(w)(effect), effects.fill_in(w.ids[Effect, key], w.text(user)), lambda m: 0
    )


@move(weight=0.4)
def clear_all(w):
    on = w.pick(w.model.heroes() + w.model.npcs())
    theirs = [key for key, one in w.model.effects.items() if one.open and one.on == on]
    w.attempt(*w.gm(), effects.clear_all(w.named(Character, on)), lambda m: m.clear(theirs))
