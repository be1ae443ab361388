"""The bot's real background work, live cards and the outbox, which is killed and restarted at random points."""

import asyncio
from unittest.mock import patch

from bot.cogs.notices import messages as notice_wording
from bot.cogs.shared import receipts
from bot.cogs.shared.live import draw
from bot.runtime.admission import InFlight
from bot.runtime.live import LiveCards
from bot.runtime.outbox import Outbox, Wording
from engine.play.board import live_cards
from tests.campaign.discord_stand_in import Discord
from tests.campaign.messages import Cards
from tests.campaign.notices import Notices

# How often, in 100 steps. After the first of these, the next step is played before anything is drawn or sent.
KILLS = {"kill, and play on": 12, "kill before sending": 8, "kill after sending": 25, None: 55}


def _render(card, editing=False):
    return {"card": card}


class Background:
    """For one game. An import leaves that game behind in its server, which the next of these doesn't serve."""

    def __init__(self, world):
        self.world, self.guild = world, world.guild
        self.discord = Discord(lambda: world.now)
        self.cards, self.notices = Cards(world, self.discord), Notices(world, self.discord)
        self._checked = None
        self._start()

    def _start(self):
        runner, in_flight, serves = self.world.runner, InFlight(), lambda guild: guild == self.guild
        self.live = LiveCards(self.discord, runner, serves, draw, _render, in_flight)
        self.live.pause = self.live.limit.window = 0
        wording = Wording(receipts.late, notice_wording.message, _render)
        self.outbox = Outbox(runner, self.live.poster, self.live, in_flight, serves, wording)
        self._must_search = True

    def _restart(self):
        """Whatever the bot had only in memory is lost."""
        for task in (*self.live.close(), *self.outbox.close()):
            task.cancel()
        self.world.to_tell.clear()
        self._start()
        self.world.tally["restart"] += 1

    async def _rest(self):
        """Returns whether the bot got there alive."""
        for game_id, guild in (await live_cards.behind(self.world.runner)).items():
            if guild == self.guild:
                self.live.wake(game_id)
        while self.world.to_tell:
            self.outbox.wake(*self.world.to_tell.pop())
        if self._must_search or self.world.doing == "a_day_passes":
            self._must_search = False
            await self.outbox.search()
        while tasks := [task for _, task in (*self.live.workers.values(), *self.outbox.workers.values())]:
            await asyncio.wait(tasks)
            if any(task.cancelled() for task in tasks):
                return False
        await self.live.flush()
        return True

    def after_step(self):
        world, discord = self.world, self.discord
        kill = world.random.choices(list(KILLS), list(KILLS.values()))[0]
        world.run(self.cards.post(self.live, self.cards.new()))
        self.notices.after_step()
        if kill in ("kill, and play on", "kill before sending"):
            world.story.append(kill)
            world.tally[kill] += bool(world.to_tell)
            self._restart()
        if kill == "kill, and play on":
            return
        discord.kills_sender, discord.forgets_nonce = kill == "kill after sending", world.random.random() < 0.5
        with patch("discord.utils.utcnow", lambda: world.now):
            while not world.run(self._rest()):
                world.story.append(kill)
                world.tally[kill] += 1
                self._restart()
        # A refused step changes nothing, and drawing every card afresh takes a third of a campaign's time.
        if world.game is not self._checked:
            self.cards.check()
            self._checked = world.game
        self.notices.check()
