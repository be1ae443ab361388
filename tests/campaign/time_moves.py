"""Secret Effects, Projects and Downtime."""

from types import SimpleNamespace as Thing

from engine.play import effects, projects
from engine.play.sessions import downtime
from engine.play.sessions.downtime_plan import Fate, version
from engine.records.rows import Character, Effect
from engine.records.rows.projects import Project
from engine.rules import Kind, Level
from engine.rules.projects import ProjectType, Terms
from tests.campaign.checks import invariant
from tests.campaign.model import PRICES, need
from tests.campaign.moves import hero_and_user, move

LEVELS = list(PRICES)


@invariant
def secrets_and_projects_agree_with_the_model(w):
    secret = {w.ids[Effect, key] for key, one in w.model.effects.items() if one.secret}
    assert {row.id for row in w.rows(Effect) if row.secret} == secret
    states = {w.ids[Project, key]: one.state for key, one in w.model.projects.items()}
    assert {row.id: row.state for row in w.rows(Project)} == states


@move()
def add_secret_effect(w):
    (user, allowed), key, level, kind = w.gm(), w.step, w.pick(LEVELS[1:]), w.pick(Kind)
    on = w.pick([None, *w.model.heroes(), *w.model.npcs()])

    def rule(m):
        if on is not None:
            m.here(on)
        m.place(key, on, level, kind == "complication", secret=True)

    use_case = effects.add(w.named(Character, on) or "the world", Level(level), kind, w.text(user), secret=True)
    if receipt := w.attempt(user, allowed, use_case, rule):
        assert receipt.action.secret


@move()
def reveal_effect(w):
    key, _ = w.pick(w.model.effects.items(), lambda pair: pair[1].open and pair[1].secret)

    def rule(m):
        effect = m.effects[key]
        need(effect.open and effect.secret, "no secret")
        need(effect.on is None or not m.cast[effect.on].hidden, "on a hidden NPC")
        effect.secret = False

    w.attempt(*w.gm(), effects.reveal(w.ids[Effect, key]), rule)


def can_do(m, project):
    """The Capability that these Projects need is one above the character's Tech."""
    need(m.here(project.hero).tech + 1 >= project.minimum, "the Capability is too low")


def in_state(m, key, *states):
    need(m.projects[key].state in states, "too early, or too late")
    return m.projects[key]


def any_project(w, state):
    return w.pick(list(w.model.projects)[-10:], lambda key: w.model.projects[key].state == state)


@move(weight=2)
def propose_project(w):
    (hero, user, allowed, name), key, minimum = hero_and_user(w), w.step, w.pick([1, 1, 3])

    def rule(m):
        m.projects[key] = Thing(hero=hero, minimum=minimum, state="proposed", rewarded=False)
        can_do(m, m.projects[key])

    terms = Terms(type=w.pick(ProjectType), minimum=minimum, rating=0)
    if proposed := w.attempt(user, allowed, projects.propose(w.text(user), terms, "Metatech", "Pilot", name), rule):
        w.ids[Project, key] = proposed.view.project.id


@move(weight=0.5)
def change_project(w):
    key, minimum = any_project(w, "proposed"), w.pick([1, 2])

    def rule(m):
        project = in_state(m, key, "proposed")
        need(project.minimum != minimum, "no change")
        project.minimum = minimum
        can_do(m, project)

    w.attempt(*w.player(w.model.projects[key].hero), projects.change(w.ids[Project, key], minimum=minimum), rule)


@move(weight=2)
def time_project(w):
    (user, allowed), key = w.gm(), any_project(w, "proposed")

    def rule(m):
        project = in_state(m, key, "proposed", "under_way")
        if project.state == "proposed":
            can_do(m, project)
        project.state = "under_way"

    w.attempt(user, allowed, projects.name_time(w.ids[Project, key], w.text(user)), rule)


@move("decline", "withdraw", "abandon", weight=0.2)
def drop_project(w, how):
    was = "under_way" if how == "abandon" else "proposed"
    now = {"decline": "declined", "withdraw": "withdrawn", "abandon": "abandoned"}[how]
    key = any_project(w, was)
    user, allowed = w.player(w.model.projects[key].hero) if how == "withdraw" else w.gm()
    use_case = getattr(projects, how)(w.ids[Project, key])
    w.attempt(user, allowed, use_case, lambda m: setattr(in_state(m, key, was), "state", now))


@move(weight=0.5)
def finish_project(w):
    (user, allowed), key, made, rewarded = w.gm(), any_project(w, "under_way"), w.step, w.pick([True, False])

    def rule(m):
        project = in_state(m, key, "under_way", *["finished"] * rewarded)
        need(not project.rewarded, "it has left its Advantage")
        project.state, project.rewarded = "finished", rewarded
        if rewarded:
            m.place(made, project.hero, "moderate", False)

    w.attempt(user, allowed, projects.finish(w.ids[Project, key], w.text(user) if rewarded else ""), rule)


@move(weight=0.6)
def let_time_pass(w):
    user, rest = w.pick(sorted(w.model.gms)), w.pick([Fate.KEEP, Fate.STEP])
    plan_id = w.call(user, downtime.begin(w.text(user))).plan.id
    fates = {key: rest for key, one in w.model.effects.items() if one.open}
    for key in w.random.sample(list(fates), min(2, len(fates))):
        fates[key], row = w.pick(Fate), w.row(Effect, key)
        w.call(user, downtime.choose(plan_id, fates[key], {row.id: version(row)}, 0))
    finishing = [key for key, one in w.model.projects.items() if one.state == "under_way"][:1]
    w.call(user, downtime.choose_projects(plan_id, {w.ids[Project, key]: True for key in finishing}, 0))

    def rule(m):
        for key in (key for key, fate in fates.items() if fate is not Fate.KEEP):
            effect = m.effects[key]
            if fates[key] is Fate.END or effect.level == "minor":
                m.clear([key])
            else:
                effect.level = LEVELS[LEVELS.index(effect.level) - 1]
        for key in finishing:
            in_state(m, key, "under_way").state = "finished"

    w.attempt(user, True, downtime.let_pass(plan_id, rest), rule)
