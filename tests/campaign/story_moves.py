"""Cutscenes, Plots and notes."""

from engine.play import cutscenes, plots
from engine.play.history import notes
from engine.records.rows import Character, Effect, Peril, Plot
from engine.rules import Level
from tests.campaign.model import PRICES
from tests.campaign.moves import any_hazard, any_level, hero_and_user, move, some_heroes, taken_willingly, this_session
from tests.campaign.world import marker


@move(weight=2)
def open_cutscene(w):
    (user, allowed), (name, heroes), key, level = w.gm(), some_heroes(w), w.step, any_level(w)
    hazard = any_hazard(w, user)
    use_case = cutscenes.open_cutscene(name, hazard, Level(level))
    w.attempt(user, allowed, use_case, lambda m: m.cutscene(key, heroes, level, hazard, user))


@move("theme", "immunity", "fate", "what is in place")
def settle(w, how):
    perils = [pair for pair in w.model.perils.items() if w.model.cast[pair[0][1]].owner in w.users]
    (at, victim), _ = w.pick(perils, lambda pair: pair[1].open and this_session(w)(pair[1]))
    (user, controls), key = w.player(victim), w.step
    ids, saviour = (w.ids[Peril, at], w.ids[Character, victim]), victim if controls else w.model.active.get(user)
    used = None
    if how == "fate":
        use_case = cutscenes.accept_fate(*ids)
    elif how == "what is in place":
        level = PRICES[w.model.perils[at, victim].level]
        helps = [
            f"advantage:{w.ids[Effect, made]}"
            for made, one in w.model.effects.items()
            if isinstance(made, int) and made > at and one.on == victim and not (one.bad or one.overruled or one.secret)
            if PRICES[one.level] >= level and (one.open or one.level == "trivial")
        ]
        hazard = w.model.perils[at, victim].hazard
        helps += [f"immune:{hazard}"] * w.model.immune(victim, hazard)
        way = w.pick(helps)
        use_case, used = cutscenes.save(*ids, way, ""), w.key_of(way.removeprefix("advantage:"))
    else:
        theme = w.row(Character, saviour or victim).sheet.themes[0]
        use_case = cutscenes.save(*ids, f"{how}:{theme}", w.text(user))
    allowed = controls or (saviour and how in ("theme", "what is in place"))
    sure = not taken_willingly(w, w.model.perils[at, victim].hazard)
    w.attempt(user, allowed, use_case, lambda m: m.settle(key, (at, victim), how, saviour or victim, used), sure=sure)


@move("public", "hidden")
def start_plot(w, how):
    (user, allowed), key, price = w.gm(), w.step, w.pick([2, 5, 12, 30])
    name, hidden = any_plot_name(w, user), how == "hidden"
    use_case = plots.start(name, price, hidden)
    w.attempt(user, allowed, use_case, lambda m: m.start_plot(key, name, price, user, hidden=hidden))


def any_plot_name(w, user):
    return f"Plot {marker(user)} {w.pick('abc')}"


@move(weight=0.6)
def propose_plot(w):
    user, key = w.pick(w.users), w.step
    name, gm = any_plot_name(w, user), user in w.model.gms
    w.attempt(user, user in w.model.active, plots.start(name), lambda m: m.start_plot(key, name, 0, user, gm=gm))


@move()
def price_proposal(w):
    key = w.pick(key for key, plot in w.model.plots.items() if plot.state == "proposed")
    w.attempt(*w.gm(), plots.answer_proposal(w.named(Plot, key), "5"), lambda m: m.manage(key, "price", 5))


@move()
def reveal_plot(w):
    key = w.pick(list(w.model.plots)[-10:], lambda key: w.model.plots[key].hidden)
    w.attempt(*w.gm(), plots.manage(w.named(Plot, key), plots.Decision.REVEAL, None), lambda m: m.reveal_plot(key))


@move(weight=0.6)
def rename_plot(w):
    (user, allowed), key = w.gm(), any_plot(w)
    name = any_plot_name(w, user)
    use_case = plots.manage(w.named(Plot, key), plots.Decision.RENAME, None, name)
    w.attempt(user, allowed, use_case, lambda m: m.rename_plot(key, name, user))


@move(weight=2)
def conclude_plot(w):
    (user, allowed), key, plot = w.gm(), w.step, any_plot(w, "complete")
    level = w.pick([None, "minor", "critical"])
    on = w.pick([None, *w.model.heroes(), *w.model.npcs()]) if level else None
    use_case = plots.conclude(
        w.named(Plot, plot), w.text(user), level and Level(level), on=w.named(Character, on) or ""
    )
    w.attempt(user, allowed, use_case, lambda m: m.conclude_plot(key, plot, level, on))


@move("public", "private", weight=0.6)
def note(w, how):
    user = w.pick(w.users)
    allowed = user in w.model.gms or user in w.model.active
    w.attempt(user, allowed, notes.note(w.text(user), how == "private"), lambda m: 0)


def any_plot(w, state="open"):
    return w.pick(list(w.model.plots)[-10:], lambda key: w.model.plots[key].state == state)


@move(weight=3)
def pay_into_plot(w):
    (hero, user, allowed, name), key, amount = hero_and_user(w), any_plot(w), w.pick([1, 1, 2, 4])
    use_case = plots.add(w.named(Plot, key), amount, "Action", "Doubt", name)
    w.attempt(user, allowed, use_case, lambda m: m.feed(key, amount, hero))


@move()
def add_to_plot(w):
    key, amount = any_plot(w), w.pick([1, 3])
    # From a player, this is a payment.
    user = w.pick(sorted(w.model.gms))
    w.attempt(user, True, plots.add(w.named(Plot, key), amount, None, None, None), lambda m: m.feed(key, amount))


@move(weight=2)
def plot_bonus(w):
    key = any_plot(w)
    taken, _ = w.pick(w.model.effects.items(), lambda pair: pair[1].bonus_due and this_session(w)(pair[1]))
    w.attempt(*w.gm(), plots.bonus(w.ids[Effect, taken], w.ids[Plot, key]), lambda m: m.bonus(taken, key))


@move("delay", "resume", "veto", "price", weight=0.6)
def manage_plot(w, decision):
    key, price = any_plot(w, "delayed" if decision == "resume" else "open"), None
    if decision == "price":
        price = w.pick([1, 4, 20])
    use_case = plots.manage(w.named(Plot, key), plots.Decision(decision), price)
    w.attempt(*w.gm(), use_case, lambda m: m.manage(key, decision, price))
