"""What must hold after every step."""

from collections import Counter

from bot import cogs
from bot.cogs.board import cards as board_cards
from bot.cogs.conflicts import cards as conflict_cards
from bot.cogs.history import cards as history_cards
from bot.cogs.sessions import cards as session_cards
from bot.cogs.shared import receipts
from engine.play import board, history
from engine.play.receipt import Receipt
from engine.play.sessions import recap
from engine.records.conflicts import Conflict
from engine.records.rows import (
    Character,
    Effect,
    FreeEffect,
    Game,
    Immunity,
    Offer,
    OverruleTwist,
    Peril,
    Plot,
    Presence,
    Purse,
    Reserve,
    Seat,
    Session,
)

cogs.load()
INVARIANTS = []


def invariant(check):
    """Register a feature's own check, to be made after every step."""
    INVARIANTS.append(check)
    return check


def can_be_told(world, result):
    told = Receipt(world.game.actions[-1], {seat.id: seat.name for seat in world.rows(Seat)})
    assert receipts.card(told).text
    assert history_cards.entry(told)
    view = getattr(getattr(result, "updated", result), "view", None)
    if hasattr(view, "participants"):
        assert conflict_cards.card(view).text


async def can_be_shown(runner, caller):
    """Status, every page of the log, and every session's recap."""
    assert board_cards.card(await board.here()(runner, caller)).text
    page = await history.page(None, None)(runner, caller)
    sessions = set()
    while True:
        assert history_cards.log(page).text
        for told in page.entries:
            assert history_cards.entry(told)
            if type(told.event).__name__ == "SessionStarted" and not told.undone:
                sessions.add(told.event.number)
        if not page.older:
            break
        page = await history.page(None, None, page.entries[-1].action.id)(runner, caller)
    for number in sessions:
        assert session_cards.recap(await recap.recap(number)(runner, caller)).text


def purses_equal_the_log(game):
    sums = Counter()
    for action in game.actions:
        for move in action.moves:
            assert move.before == sums[move.session, move.seat_id]
            assert 0 <= move.after <= 10
            sums[move.session, move.seat_id] = move.after
    assert +sums == +Counter({row.key: row.twists for row in game.rows if isinstance(row, Purse)})


def one_free_effect_a_scene(world):
    """Counted from the Effects themselves, not from the row that enforces it."""
    free = Counter(
        (one.session, one.scene, one.seat_id)
        for one in world.rows(Effect)
        if one.origin == "theme" and one.paid == 0 and one.state != "overruled"
    )
    assert max(free.values(), default=0) <= 1


def agrees_with_the_model(world):
    model, ids = world.model, world.ids
    seats = {seat.id: world.user_of(seat) for seat in world.rows(Seat)}
    running = [(one.number, one.scene) for one in world.rows(Session) if one.ended_at is None]
    assert running == ([(model.session, model.scene)] if model.running else [])

    def now(kind):
        return [row for row in world.rows(kind) if model.running and row.session == model.session]

    def keyed(kind, things, fact):
        return {ids[kind, key]: fact(one) for key, one in things.items()}

    assert {seats[one.id] for one in world.rows(Seat) if one.gm and one.user_id} == model.gms != set()
    assert {seats[one.seat_id]: one.twists for one in now(Purse)} == model.twists
    assert {seats[one.seat_id]: one.bound for one in now(Purse)} == model.bound
    assert {(one.scene, seats[one.seat_id]) for one in now(FreeEffect)} == model.free_used
    assert {seats[one.seat_id]: one.scene for one in now(Presence)} == model.apart
    assert {seats[one.seat_id] for one in now(OverruleTwist)} == model.consoled
    assert {one.character_id: one.spent for one in now(Reserve)} == keyed(Character, model.spent, int)
    assert [(one.character_id, one.hazard.text) for one in now(Immunity)] == [
        (ids[Character, one.hero], one.hazard) for one in model.immunities
    ]
    assert {seats[one.id]: one.active_id for one in world.rows(Seat) if one.active_id} == {
        user: ids[Character, key] for user, key in model.active.items()
    }
    present = {key: one for key, one in model.cast.items() if not one.gone}
    assert {one.id: (one.sheet.tech, one.hidden) for one in world.rows(Character) if not one.retired} == keyed(
        Character, present, lambda one: (one.tech, one.hidden)
    )
    assert {one.id: (one.level, one.state == "open", one.willing) for one in world.rows(Effect)} == keyed(
        Effect, model.effects, lambda one: (one.level, one.open, bool(one.willing))
    )
    assert {one.id: (one.twists, one.price, one.state) for one in world.rows(Plot)} == keyed(
        Plot, model.plots, lambda one: (one.twists, one.price, one.state)
    )
    assert {one.id: one.open for one in world.rows(Offer)} == keyed(Offer, model.offers, lambda one: one.open)
    assert {one.key: one.fate == "in_peril" for one in world.rows(Peril)} == {
        (ids[Peril, key], ids[Character, hero]): one.open for (key, hero), one in model.perils.items()
    }
    assert {one.id: (one.state == "open", set(one.mentions)) for one in world.rows(Conflict)} == keyed(
        Conflict, model.all_conflicts, lambda one: (one.open, {ids[Character, key] for key in one.members})
    )
    assert (world.rows(Game)[0].theme_complications == "npcs") == model.npcs_may_be_hit


def everything(world):
    purses_equal_the_log(world.game)
    one_free_effect_a_scene(world)
    agrees_with_the_model(world)
    for check in INVARIANTS:
        check(world)
