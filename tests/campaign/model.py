"""The game's bookkeeping, written from the rules alone: it imports nothing of the engine.

A method raises `Illegal` where the rules refuse. Things are keyed by the step that made them.
"""

from dataclasses import dataclass, field
from types import SimpleNamespace as Thing

PRICES = {"trivial": 1, "minor": 3, "moderate": 5, "major": 7, "critical": 9}


class Illegal(Exception):
    pass


def has_bonus(key):
    """Whether this character's sheet has Bonus Twists, for the one Theme that they all have."""
    return key % 2 == 0


def need(condition, why):
    if not condition:
        raise Illegal(why)


@dataclass
class Model:
    gms: set
    npcs_may_be_hit: bool = False
    by_post: bool = False
    pings: bool = True
    session: int = 0
    scene: int = 0
    scenes: int = 0
    apart: dict = field(default_factory=dict)
    homes: dict = field(default_factory=dict)
    left_behind: dict = field(default_factory=dict)
    running: bool = False
    cast: dict = field(default_factory=dict)
    active: dict = field(default_factory=dict)
    twists: dict = field(default_factory=dict)
    bound: dict = field(default_factory=dict)
    paid_bound: dict = field(default_factory=dict)
    free_used: set = field(default_factory=set)
    consoled: set = field(default_factory=set)
    spent: dict = field(default_factory=dict)
    immunities: list = field(default_factory=list)
    effects: dict = field(default_factory=dict)
    offers: dict = field(default_factory=dict)
    perils: dict = field(default_factory=dict)
    plots: dict = field(default_factory=dict)
    projects: dict = field(default_factory=dict)
    paid: dict = field(default_factory=dict)
    conflicts: dict = field(default_factory=dict)
    # The conflicts that are secret, or wait for an NPC's first scores.
    set_aside: dict = field(default_factory=dict)

    @property
    def all_conflicts(self):
        return self.conflicts | self.set_aside

    def heroes(self, owner=None):
        return [key for key, one in self.cast.items() if not (one.npc or one.gone) and owner in (None, one.owner)]

    def npcs(self, *, scored=True):
        return [key for key, one in self.cast.items() if one.npc and not one.gone and one.scored == scored]

    def here(self, key):
        need(key in self.cast and not self.cast[key].gone, "no such character")
        return self.cast[key]

    def in_session(self, number=None):
        need(self.running and number in (None, self.session), "not in this session")

    def appoint(self, user):
        need(user not in self.gms, "a GM already")
        self.gms.add(user)

    def dismiss(self, user):
        need(user in self.gms and len(self.gms) > 1, "not a GM, or the only one")
        self.gms.remove(user)

    def start(self, ending):
        need(self.running == ending, "a session is running, or none is")
        self.close()
        self.session, self.scene, self.scenes, self.running = self.session + 1, 1, 1, True
        for key in self.active.values():
            self.deal(key)

    def end(self):
        self.in_session()
        self.close()

    def close(self):
        self.running, self.immunities = False, []
        for ledger in (self.twists, self.free_used, self.consoled, self.spent, self.paid, self.apart, self.homes):
            ledger.clear()
        self.bound, self.paid_bound, self.left_behind = {}, {}, {}

    @property
    def split(self):
        return len(self.running_scenes()) > 1

    @property
    def main(self):
        return self.scene if self.split else self.running_scenes()[0]

    def last_placed(self, owner):
        return self.apart.get(owner, self.scene)

    def scene_of(self, owner):
        return self.last_placed(owner) if owner in self.active or self.split else self.main

    def owners_in(self, scene):
        return {owner for owner in self.active if self.scene_of(owner) == scene}

    def running_scenes(self):
        return sorted(set(map(self.last_placed, self.active))) or [self.scene]

    def scenes_in(self, thread):
        """No thread is the game's channel."""
        return [one for one in self.running_scenes() if self.homes.get(one, "nowhere") == thread] or [self.main]

    def scene_in(self, thread):
        return self.scenes_in(thread)[-1] if self.split else self.main

    def party(self, away):
        return [self.active[owner] for owner in self.owners_in(self.scene_in(None)) or self.active if owner not in away]

    def put(self, owner, scene):
        self.apart.pop(owner, None)
        if scene != self.scene:
            self.apart[owner] = scene

    def deal(self, key):
        if self.running:
            one = self.cast[key]
            dealt = min(10, one.import_ + 2 * has_bonus(key))
            self.twists.setdefault(one.owner, dealt)
            self.bound.setdefault(one.owner, dealt - min(10, one.import_))

    def enter(self, key, owner, tech, import_, npc=False, hidden=False, *, scored=True):
        self.cast[key] = Thing(
            owner=owner, tech=tech, import_=import_, npc=npc, hidden=hidden, gone=False, scored=scored
        )
        if not npc:
            self.active[owner] = key
            self.deal(key)

    def edit(self, key, **changes):
        vars(self.here(key)).update(changes)

    def switch(self, key):
        need(self.active.get(self.here(key).owner) != key, "active already")
        self.active[self.cast[key].owner] = key

    def leave(self, key, successor=None):
        one = self.here(key)
        need(not any(fight.open and key in fight.members for fight in self.all_conflicts.values()), "in a conflict")
        one.gone = True
        if one.npc:
            self.effects = {at: effect for at, effect in self.effects.items() if effect.on != key}
            self.spent.pop(key, None)
        elif self.active.get(one.owner) == key:
            del self.active[one.owner]
            if left := self.heroes(one.owner):
                self.active[one.owner] = successor or left[0]

    def gain(self, owner, amount, bound=0):
        self.in_session()
        room = 10 - self.twists[owner] - (amount - bound)
        self.twists[owner] = max(0, min(10, self.twists[owner] + amount))
        self.bound[owner] = min(self.twists[owner], self.bound[owner] + max(0, min(bound, room)))

    def pay(self, key, cost, themed=True):
        self.in_session()
        owner = self.cast[key].owner
        need(self.twists[owner] - (0 if themed else self.bound[owner]) >= cost, "too few Twists")
        bound = min(cost, self.bound[owner]) if themed else 0
        self.twists[owner] -= cost
        self.bound[owner] -= bound
        return bound

    def reserve(self, key):
        return max(0, max(1, self.cast[key].tech) - self.spent.get(key, 0))

    def give_reserve(self, key, amount):
        self.in_session()
        most, left = max(1, self.cast[key].tech), self.reserve(key)
        # More can be spent than a sheet holds once it is edited down, and taking must not give that back.
        self.spent[key] = max(0, most - left - amount) if amount > 0 else self.spent.get(key, 0) + min(left, -amount)

    def spend_reserve(self, key):
        need(self.reserve(key) > 0, "no Reserve")
        self.give_reserve(key, -1)

    def place(self, key, on, level, bad, **more):
        facts = {"willing": None, "buyer": None, "bonus_due": False, "overruled": False, "secret": False} | more
        when = {"session": self.session if self.running else -1}
        self.effects[key] = Thing(on=on, level=level, bad=bad, open=level != "trivial", **when, **facts)

    def clear(self, keys):
        need(keys and all(self.effects[key].open for key in keys), "nothing to clear")
        for key in keys:
            self.effects[key].open = False

    def counter(self, hero, key):
        if key is not None:
            effect = self.effects[key]
            need(effect.open and effect.bad, "not an open Complication")
            need(not effect.secret and (effect.on is None or not self.cast[effect.on].hidden), "a secret")
            need(effect.willing != self.cast[hero].owner, "the Frying Pan Rule")

    def buy(self, key, hero, on, level, bad, willing=None):
        owner = self.cast[hero].owner
        free = level == "trivial" and (self.scene_of(owner), owner) not in self.free_used
        bound = self.pay(hero, 0 if free else PRICES[level])
        if free:
            self.free_used.add((self.scene_of(owner), owner))
        self.place(
            key, on, level, bad, buyer=owner, scene=self.scene_of(owner), free=free, bound=bound, willing=willing
        )

    def theme(self, key, hero, on, level, bad, counters):
        owner, target = self.here(hero).owner, on and self.here(on)
        own = bool(target) and not target.npc and target.owner == owner
        need(not (target and target.hidden), "a secret")
        need(not (bad and target) or own or (target.npc and self.npcs_may_be_hit), "a direct hit")
        self.counter(hero, counters)
        if not (bad or on):
            helped = counters is not None and self.effects[counters].on
            on = helped if helped and not self.cast[helped].gone else hero
        self.buy(key, hero, on, level, bad, willing=owner if bad and own else None)

    def overrule(self, key):
        effect = self.effects[key]
        self.in_session(effect.session)
        need(effect.level == "trivial" and effect.buyer and not effect.overruled, "not to be overruled")
        effect.overruled = True
        if effect.free:
            self.free_used.remove((effect.scene, effect.buyer))
        self.gain(effect.buyer, (not effect.free) + (effect.buyer not in self.consoled), effect.bound)
        self.consoled.add(effect.buyer)
        for peril in self.perils.values():
            if peril.saved_by == key:
                peril.open, peril.saved_by = True, None

    def immune(self, hero, hazard):
        return any(one.hero == hero and one.hazard == hazard for one in self.immunities)

    def immunity(self, hero, hazard, author, counters=None, themed=False):
        self.counter(hero, counters)
        need(not self.immune(hero, hazard), "immune already")
        self.pay(hero, 5, themed)
        self.immunities.append(Thing(hero=hero, hazard=hazard, author=author))

    def suffer(self, key, hero, level, payout):
        self.gain(self.cast[hero].owner, payout)
        self.place(key, hero, level, True, willing=self.cast[hero].owner, bonus_due=True)

    def take(self, key, hero, level, strong_value):
        self.suffer(key, hero, level, max(0, PRICES[level] - self.here(hero).tech) + strong_value)

    def offer(self, key, hero, level, strong_value, hazard, author):
        self.in_session()
        need(not self.immune(hero, hazard), "immune")
        payout = max(1, PRICES[level] - self.here(hero).tech) + strong_value
        self.offers[key] = Thing(
            hero=hero, level=level, payout=payout, session=self.session, open=True, hazard=hazard, author=author
        )

    def answer(self, key, offer_key, accept):
        offer = self.offers[offer_key]
        self.in_session(offer.session)
        need(offer.open, "answered")
        self.here(offer.hero)
        offer.open = False
        if accept:
            need(not self.immune(offer.hero, offer.hazard), "no trouble")
            self.suffer(key, offer.hero, offer.level, offer.payout)

    def cutscene(self, key, heroes, level, hazard, author):
        self.in_session()
        victims = [hero for hero in heroes if not self.immune(hero, hazard)]
        need(victims, "nobody is in peril")
        for hero in victims:
            self.perils[key, hero] = Thing(
                level=level, hazard=hazard, author=author, session=self.session, open=True, saved_by=None
            )

    def settle(self, key, peril_key, how, saviour, used=None):
        peril, victim = self.perils[peril_key], peril_key[1]
        self.in_session(peril.session)
        need(peril.open, "settled")
        self.here(victim)
        peril.open = False
        if how == "theme":
            self.buy(key, saviour, victim, peril.level, False)
            self.effects[key].open, peril.saved_by = False, key
        elif used is not None:
            need(all(other.saved_by != used for other in self.perils.values()), "used up")
            self.effects[used].open, peril.saved_by = False, used
        elif how == "immunity":
            self.immunity(victim, peril.hazard, peril.author, themed=True)
        elif how == "fate":
            need(not self.immune(victim, peril.hazard), "immune")
            self.place(key, victim, "critical", True)

    def name_is_free(self, name, *, gm=True, but=None):
        known = [plot for plot in self.plots.values() if (gm or not plot.hidden) and plot is not but]
        need(all(plot.name != name or plot.state in ("complete", "vetoed") for plot in known), "name taken")

    def start_plot(self, key, name, price, author, *, hidden=False, gm=True):
        self.name_is_free(name, gm=gm)
        state = "open" if price else "proposed"
        self.plots[key] = Thing(
            name=name, price=price, twists=0, state=state, author=author, hidden=hidden, concluded=False
        )

    def reveal_plot(self, key):
        plot = self.plots[key]
        need(plot.hidden and plot.state != "vetoed", "not hidden, or gone")
        self.name_is_free(plot.name, but=plot)
        plot.hidden = False

    def feed(self, key, offered, hero=None):
        plot = self.plots[key]
        need(plot.state == "open", "not open")
        amount = min(offered, plot.price - plot.twists)
        if hero:
            need(not plot.hidden, "hidden")
            owner, paid = self.cast[hero].owner, self.paid.setdefault(key, {})
            paid[owner] = paid.get(owner, 0) + amount
            need(sum(total > 1 for total in paid.values()) < 2, "another player leads")
            self.paid_bound[key, owner] = self.paid_bound.get((key, owner), 0) + self.pay(hero, amount)
        plot.twists += amount
        plot.state = "complete" if plot.twists == plot.price else "open"

    def bonus(self, effect_key, plot_key):
        effect = self.effects[effect_key]
        self.in_session(effect.session)
        need(effect.bonus_due, "no bonus is due")
        need(not self.plots[plot_key].hidden, "hidden")
        effect.bonus_due = False
        self.gain(effect.willing, 1)
        self.feed(plot_key, 1)

    def manage(self, key, decision, price):
        plot = self.plots[key]
        was = (plot.price, plot.state)
        need(not plot.concluded, "it is over")
        need(plot.state != "vetoed" and (price is None or price >= plot.twists), "vetoed, or too cheap")
        need(plot.price or price or decision == "veto", "it has no price yet")
        if plot.state == "complete" and decision != "veto":
            self.name_is_free(plot.name)
        plot.price = price or plot.price
        if decision == "veto":
            plot.state = "vetoed"
            for owner, amount in self.paid.get(key, {}).items():
                self.gain(owner, amount, self.paid_bound[key, owner])
        elif decision == "delay" or (decision == "price" and plot.state == "delayed"):
            plot.state = "delayed"
        else:
            plot.state = "complete" if plot.twists == plot.price else "open"
        need((plot.price, plot.state) != was, "no change")

    def conclude_plot(self, key, plot_key, level, on):
        plot = self.plots[plot_key]
        need(plot.state == "complete" and not plot.concluded, "not complete, or concluded already")
        plot.concluded = True
        if level:
            need(on is None or not self.here(on).hidden or plot.hidden, "the table would learn of them")
            self.place(key, on, level, False, secret=plot.hidden)

    def rename_plot(self, key, name, author):
        plot = self.plots[key]
        need(plot.state != "vetoed" and plot.name != name, "gone, or no change")
        self.name_is_free(name, but=plot)
        plot.name, plot.author = name, author

    def erase(self, user, heirs):
        self.gms = (self.gms - {user}) | heirs
        self.active.pop(user, None)
        for key in self.heroes(user):
            self.cast[key].gone = True
        for one in (*self.immunities, *self.perils.values(), *self.offers.values()):
            if one.author == user:
                one.hazard = "(erased)"
        for plot in self.plots.values():
            if plot.author == user:
                plot.name = "(erased)"
