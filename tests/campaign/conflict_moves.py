"""The steps of a conflict. The model follows who is in it and what Reserve it costs; Twists must never move."""

from dataclasses import replace

from engine import rules
from engine.play import effects
from engine.play.conflicts import consequences, opening, readiness, refereeing, resolving, rounds, steps, story, teams
from engine.play.conflicts.approaches import Picks
from engine.play.conflicts.options import Options, SideOptions
from engine.records.conflicts import Conflict, Intent
from engine.records.rows import Character, Effect, Seat
from engine.rules import Level
from tests.campaign.checks import invariant
from tests.campaign.model import Thing, need
from tests.campaign.moves import hero_and_user, move
from tests.campaign.world import marker


def fight(model, key):
    need(model.conflicts[key].open, "over")
    return model.conflicts[key]


def admit(model, key, member):
    if member:
        model.here(member)
        need(member not in fight(model, key).members, "in it already")
        fight(model, key).members.add(member)


def pay_to_escalate(model, key, side, member):
    model.in_session()
    need(side not in fight(model, key).escalated, "once a side")
    if member:
        model.spend_reserve(member)
    fight(model, key).escalated[side] = (member, model.session)


def refund(model, key, side):
    member, session = fight(model, key).escalated.pop(side)
    if member and model.running and session == model.session:
        model.give_reserve(member, 1)


def any_conflict(w, likely=lambda row: True):
    key = w.pick(w.model.conflicts, lambda key: w.model.conflicts[key].open and likely(w.row(Conflict, key)))
    return key, w.row(Conflict, key)


def any_participant(w, likely=lambda one: True):
    key, row = any_conflict(w, lambda row: any(map(likely, row.participants)))
    one = w.pick(row.participants, likely)
    return key, row, one, w.key_of(one.character_id)


def any_opponent(w, user, members):
    member = w.pick([None, w.pick(members or [None])])
    return member, w.named(Character, member) or f"Guard {marker(user)} {w.pick([1, 3, 5])} 2 {w.pick([1, 4])}"


def any_picks(w, member):
    if member and w.model.cast[member].owner in w.users:
        return Picks(w.pick(["Hope", "Hope", "Doubt"]), "Pilot", "Metatech")
    return Picks("3", "2", w.pick("15"))


def stakes(w, row):
    return w.call(w.users[0], steps.show(row.id)).stakes


@move("anyone", "a player")
def open_against(w, whom):
    (hero, user, allowed, _), key, escalates = hero_and_user(w), w.step, w.random.random() < 0.2
    # Anywhere else, `/conflict` only does the sum.
    w.pick([user] if w.model.running and (user in w.model.gms or user in w.model.active) else [])
    member, against = any_opponent(w, user, w.model.npcs())
    if whom == "a player":
        member = w.pick(w.model.heroes(), lambda other: other != hero)
        against = w.named(Character, member)
    picks = any_picks(w, hero)

    def rule(m):
        m.conflicts[key] = Thing(open=True, opener=user, members=set(), escalated={})
        admit(m, key, hero)
        admit(m, key, member)
        if escalates:
            need(picks.core_value == "Hope", "too weak a Core Value")
            pay_to_escalate(m, key, 0, hero)

    options = Options(
        against, picks, SideOptions(escalates=escalates), SideOptions(), w.text(user), w.named(Character, hero)
    )
    unseen = member and w.model.cast[member].hidden and user not in w.model.gms
    w.attempt(user, allowed and not unseen, opening.conflict(options), rule)


@move()
def join(w):
    key, row = any_conflict(w)
    user, hero = w.pick(w.model.active.items(), lambda pair: pair[1] not in w.model.conflicts[key].members)
    beside, helper = w.pick(["", *(one.id for one in row.participants)]), w.random.random() < 0.2
    use_case = steps.join(row.id, beside, any_picks(w, hero), w.text(user), helper=helper)
    w.attempt(user, len(row.participants) < 12, use_case, lambda m: admit(m, key, hero))


@move()
def add_opponent(w):
    (key, row), (user, allowed) = any_conflict(w), w.gm()
    member, name = any_opponent(w, user, w.model.npcs())
    use_case = refereeing.add(row.id, name, w.pick(row.participants).id, w.pick(["", "40"]), helper=False)
    w.attempt(user, allowed and len(row.participants) < 12, use_case, lambda m: (fight(m, key), admit(m, key, member)))


@move()
def remove_participant(w):
    key, row = any_conflict(w, lambda row: len(row.participants) > 2)
    one = w.pick(row.participants)
    sides, member = (
        {other.side for other in row.participants if other != one and not other.helper},
        w.key_of(one.character_id),
    )

    def rule(m):
        need(len(sides) > 1, "one side left")
        fight(m, key).members.discard(member)
        if one.escalated_in:
            refund(m, key, one.side)

    w.attempt(*w.gm(), refereeing.remove(row.id, one.id), rule)


@move(weight=3)
def approach(w):
    key, row, one, member = any_participant(w, lambda one: not one.ready)
    user, allowed = w.player(member)
    npc_in_sight = any(other.locked and w.key_of(other.character_id) in w.model.npcs() for other in row.participants)
    allowed = allowed and (user in w.model.gms or not (one.locked and npc_in_sight))
    use_case = steps.approach(row.id, one.id, any_picks(w, member), w.text(user))
    w.attempt(
        user, allowed, use_case, lambda m: fight(m, key), sure=not (one.escalated_in or (one.team and one.helper))
    )


@move(weight=2)
def escalate(w):
    key, row, one, member = any_participant(w, lambda one: one.ready and not one.escalated_in)
    user, allowed = w.player(member)
    allowed = allowed and one.ready and not one.helper and one.approach.core_value.score >= 3
    w.attempt(user, allowed, steps.escalate(row.id, one.id), lambda m: pay_to_escalate(m, key, one.side, member))


@move("goal", "declaration")
def state(w, what):
    key, row, one, member = any_participant(w)
    user, allowed = w.player(member)
    use_case = steps.aim(row.id, one.id, w.text(user))
    if what == "declaration":
        use_case = steps.declare(row.id, one.id, [], w.pick(Intent), w.text(user))
        allowed = allowed and row.ready and not one.helper
    w.attempt(user, allowed, use_case, lambda m: fight(m, key))


@move("modify", "equip", "reopen", "parallel", "clash", weight=0.5)
def referee(w, what):
    key, row, one, _ = any_participant(w)
    use_case = {
        "modify": refereeing.modify(
            row.id, one.id, adjust=w.pick([-2, 2]), penalty=1, appeal=3, subtle=True, competitive_advantage=True
        ),
        "equip": refereeing.equip(
            row.id, one.id, headcount="3", infrastructure=w.pick([0, 2]), gear="5 2", helper=False
        ),
        "reopen": refereeing.reopen(row.id, one.id),
        "parallel": refereeing.set_parallel(row.id, not row.parallel),
        "clash": refereeing.clash(row.id, [one.id]),
    }[what]
    w.attempt(*w.gm(), use_case, lambda m: fight(m, key), sure=False)


@move("as one", "as one", "split", "only help", weight=0.7)
def team(w, how):
    key, row, member, hero = any_participant(w, lambda participant: participant.team == (how == "split"))
    use_case = {"as one": teams.fight_as_one, "split": teams.split, "only help": teams.only_help}[how]
    w.attempt(*w.player(hero), use_case(row.id, member.id), lambda m: fight(m, key), sure=False)


@move()
def count_effect(w):
    key, row = any_conflict(w)
    members = w.model.conflicts[key].members
    made, _ = w.pick(w.model.effects.items(), lambda pair: pair[1].open and pair[1].on in members)
    use_case = refereeing.count(
        row.id, w.ids[Effect, made], counted=w.random.random() < 0.8, double=w.pick([True, False])
    )
    w.attempt(*w.gm(), use_case, lambda m: fight(m, key), sure=False)


@move()
def step_effect(w):
    key, effect = w.pick(w.model.effects.items(), lambda pair: pair[1].open)
    to = w.pick(level for level in Level if level != effect.level)

    def rule(m):
        need(m.effects[key].open, "not open")
        setattr(m.effects[key], *(("level", to.value) if to.lasts else ("open", False)))

    w.attempt(*w.gm(), effects.step(w.ids[Effect, key], to), rule)


@move(weight=0.5)
def clear_conflict(w):
    row = w.pick(w.rows(Conflict), lambda row: row.state == "resolved")
    left = [w.key_of(effect.id) for effect in w.rows(Effect) if effect.conflict_id == row.id and effect.state == "open"]
    w.attempt(*w.gm(), effects.clear_conflict(row.id), lambda m: m.clear(left))


@move(weight=0.5)
def resolve_again(w):
    key, row = any_conflict(w, lambda row: row.ready)
    user, allowed = w.gm()
    use_case = resolving.resolve_again(row.id, stakes(w, row))
    w.attempt(
        user,
        allowed and row.ready,
        use_case,
        lambda m: setattr(fight(m, key), "open", False),
    )


@move()
def resolve(w):
    (key, row), (user, allowed) = any_conflict(w), w.gm()
    view = w.call(user, steps.show(row.id))
    lines = "\n".join(f"{one.who}: 3 2 4" for one in view.unready)
    use_case = resolving.resolve(
        row.id, view.stakes, resolving.Ruling(Picks(), lines, {row.participants[-1].id: w.text(user)}, "", w.text(user))
    )
    locked = any(one.escalated_in and not one.ready for one in row.participants)
    w.attempt(
        user,
        allowed,
        use_case,
        lambda m: setattr(fight(m, key), "open", False),
        sure=not locked,
    )


@move(weight=2)
def agree(w):
    def players_only(row):
        return all(w.key_of(one.character_id) in w.model.heroes() for one in row.participants)

    key, row = any_conflict(w, lambda row: row.ready and players_only(row))
    seen = stakes(w, row)
    owners = [
        w.model.cast[member].owner if (member := w.key_of(one.character_id)) else None for one in row.participants
    ]
    waiting = [
        owner for owner, one in zip(owners, row.participants, strict=True) if one.agreed != seen and not one.helper
    ]
    user = w.pick(w.users, lambda user: user in waiting)
    last = set(waiting) <= {user}
    w.attempt(user, True, resolving.agree(row.id, seen), lambda m: setattr(fight(m, key), "open", not last), sure=False)


@move()
def cancel(w):
    key, row = any_conflict(w)
    opener = w.model.conflicts[key].opener
    user = w.pick(w.users, lambda user: user == opener or user in w.model.gms)

    def rule(m):
        for side in list(fight(m, key).escalated):
            refund(m, key, side)
        fight(m, key).open = False

    w.attempt(
        user,
        user in w.model.gms or (user == opener and user in w.model.active),
        resolving.cancel(row.id),
        rule,
        sure=user in w.model.gms,
    )


@move()
def describe(w):
    key = w.pick(w.model.conflicts, lambda key: w.row(Conflict, key).state == "resolved")
    row, user = w.row(Conflict, key), w.pick(w.users)
    strikes = w.call(user, steps.show(row.id)).strikes
    theirs = [seat.id for seat in w.rows(Seat) if w.user_of(seat) == user]
    allowed = any(one.level and (user in w.model.gms or one.by.seat_id in theirs) for one in strikes)
    use_case = consequences.describe(row.id, {one.id: w.text(user) for one in strikes})
    w.attempt(user, allowed and row.state == "resolved", use_case, lambda m: 0)


@move()
def be_ready(w):
    key, row, one, member = any_participant(w, lambda one: one.ready and not one.helper)
    use_case = readiness.ready(row.id, one.id, stakes(w, row))
    w.attempt(*w.player(member), use_case, lambda m: fight(m, key), sure=False)


@move(weight=0.5)
def leave(w):
    key, row, one, member = any_participant(w, lambda one: one.helper)
    user, allowed = w.player(member)
    w.attempt(
        user, allowed and one.helper, teams.leave(row.id, one.id), lambda m: fight(m, key).members.discard(member)
    )


@move(weight=0.5)
def retitle(w):
    (key, row), user = any_conflict(w), w.pick(w.model.gms)
    w.attempt(user, True, story.retitle(row.id, w.text(user)), lambda m: fight(m, key))


@move(weight=0.5)
def retell(w):
    row, (user, allowed) = w.pick(w.rows(Conflict), lambda row: row.state == "resolved"), w.gm()
    use_case = story.retell(row.id, w.text(user), w.pick([None, [], row.sides[:1]]), w.text(user))
    w.attempt(user, allowed and row.state == "resolved", use_case, lambda m: 0)


@move(weight=0.5)
def next_round(w):
    last = w.pick(w.model.conflicts, lambda key: w.row(Conflict, key).state == "resolved")
    key, row, user = w.step, w.row(Conflict, last), w.pick(w.model.gms)

    def rule(m):
        m.in_session()
        members = {member for member in m.conflicts[last].members if member in m.cast and not m.cast[member].gone}
        m.conflicts[key] = Thing(open=True, opener=user, members=members, escalated={})

    w.attempt(user, row.state == "resolved", rounds.next_round(row.id), rule, sure=False)


def shown(w, row):
    return w.call(min(w.model.gms), steps.show(row.id))


@invariant
def open_totals_count_just_the_open_effects(w):
    """A Trivial Advantage that was bought during the conflict counts too, though it is over at once."""
    for row in w.rows(Conflict):
        if row.state == "open" and row.ready and any(one.counted for one in row.participants):
            standing = {
                effect.id
                for effect in w.rows(Effect)
                if effect.state == "open"
                or (effect.state == "over" and effect.level == "trivial" and effect.turn > row.turn)
            }
            fresh = [
                replace(one, counted=tuple(effect for effect in one.counted if effect.effect_id in standing)).contender
                for one in row.participants
            ]
            blows = [blow for pairing in rules.pairings(fresh, parallel=row.parallel) for blow in pairing.blows]
            assert [strike.attack for strike in shown(w, row).strikes] == [blow.attack for blow in blows]


@invariant
def what_a_card_says_a_character_suffers_is_on_their_sheet(w):
    """Checked as the conflict is resolved, since the Effects can be stepped and cleared later."""
    if type(w.game.actions[-1].event).__name__ == "ConflictResolved":
        row = next(row for row in w.rows(Conflict) if row.id == w.game.actions[-1].event.conflict_id)
        known = {character.name: character.id for character in w.rows(Character) if not character.retired}
        told = []
        for strike in shown(w, row).strikes:
            holder = strike.holder_and_other[0]
            character_id = known.get(str(holder.who)) or row.participant(holder.id).character_id
            if strike.level and character_id:
                told.append((character_id, strike.intent.value, strike.level))
        placed = [(one.character_id, one.kind.value, one.level) for one in w.rows(Effect) if one.conflict_id == row.id]
        assert sorted(placed) == sorted(told)
