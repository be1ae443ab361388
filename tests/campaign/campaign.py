"""A state machine that plays whole campaigns on a real database, against the model."""

import asyncio
from collections import Counter
from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from tests.campaign import (  # noqa: F401 (importing registers the moves)
    character_moves,
    checks,
    chronicle,
    conflict_moves,
    goals,
    moves,
    note_moves,
    npc_conflict_moves,
    prepared_moves,
    scene_moves,
    stakes_moves,
    story_moves,
    time_moves,
    upheavals,
    waiting_moves,
)
from tests.campaign.background import Background
from tests.campaign.world import NothingToPick, World
from tests.support.databases import empty, open_quickly

SEEDS = st.integers(0, 2**32)
# How often, in 100 steps.
UPHEAVALS = {
    upheavals.undo_any_receipt: 15,
    upheavals.undo_command: 2,
    upheavals.move_house: 0.6,
    upheavals.erase: 0.6,
    waiting_moves.nudge: 1.5,
    waiting_moves.a_day_passes: 2,
    chronicle.write_the_chronicle: 1,
}


def perform(world, name, act):
    """Whether there was anything to try it on."""
    world.step += 1
    world.doing, world.last_actor = name, None
    try:
        act(world)
        checks.everything(world)
        if world.background:
            if world.background.guild != world.guild:
                world.background = Background(world)
            world.background.after_step()
    except NothingToPick:
        world.step -= 1
        return False
    except Exception as error:
        error.add_note("\n".join([*(line[:300] for line in world.story), f"Failed at: {world.doing}"]))
        raise
    return True


def set_up(world, random):
    world.random = random
    for user in (2, 3, 3, 4):
        perform(world, "create_character", lambda w, user=user: moves.create_character(w, user))


def play(world, wanted=()):
    """One move. Those `wanted` are favoured, then undone and done again. Play between sessions is kept short."""
    random, done = world.random, len(world.deeds)
    favoured = goals.moves_towards(wanted)
    weights = {name: weight + 12 * (name in favoured) for name, (_, weight) in moves.MOVES.items()}
    weights["session start"] = 0.2 if world.model.running else sum(weights.values())
    weights["create_character"] += 20 * (len(world.model.active) < 3)
    for name in random.choices(list(weights), list(weights.values()), k=50):
        if perform(world, name, moves.MOVES[name][0]):
            break
    if len(world.deeds) > done and (name in wanted or random.random() < 0.05):
        deed = world.deeds[-1]
        user = deed.user if deed.user in world.model.gms or random.random() < 0.5 else min(world.model.gms)
        perform(world, "undo", lambda w: upheavals.take_back(w, user, deed))
        perform(world, name, moves.MOVES[name][0])


class Campaign(RuleBasedStateMachine):
    """Hypothesis draws a seed for each step, from which the move picks arguments that fit the game so far."""

    def __init__(self, url, tally, *, live=True):
        super().__init__()
        self.loop, self.tally = asyncio.Runner(), tally
        self.database = self.loop.run(open_quickly(url))
        self.loop.run(self.database.write(empty))
        self.world = World(self.database, self.loop.get_loop().run_until_complete)
        self.world.background = Background(self.world) if live else None

    @initialize(seed=SEEDS)
    def gather(self, seed):
        self.seed = seed
        set_up(self.world, Random(seed))

    @rule(seed=SEEDS)
    def take_a_turn(self, seed):
        world = self.world
        world.random = Random(f"{self.seed} {seed} {world.step}")
        upheaval = world.random.choices([None, *UPHEAVALS], [100 - sum(UPHEAVALS.values()), *UPHEAVALS.values()])[0]
        if upheaval:
            perform(world, upheaval.__name__, upheaval)
        else:
            play(world, goals.still_wanted(self.tally + world.tally))

    def teardown(self):
        world = self.world
        try:
            assert world.read().actions == world.game.actions, "the log is only ever added to"
        finally:
            self.tally.update(world.tally + Counter(steps=world.step))
            self.loop.run(self.database.close())
            self.loop.close()


def fill_the_gaps(url, tally):
    """Play on, from fixed seeds, until all that is wanted has happened. The bot runs only while it is needed."""
    for seed in range(15):
        if not (wanted := goals.still_wanted(tally)):
            return
        campaign = Campaign(url, tally, live=bool(wanted & goals.IN_THE_BACKGROUND.keys()))
        try:
            campaign.gather(seed)
            world = campaign.world
            while (wanted := goals.still_wanted(tally + world.tally)) and world.step < 150:
                if not wanted & goals.IN_THE_BACKGROUND.keys():
                    world.background = None
                play(world, wanted)
                for upheaval in goals.upheavals_towards(wanted):
                    if world.random.random() < 0.1:
                        perform(world, upheaval.__name__, upheaval)
        finally:
            campaign.teardown()
