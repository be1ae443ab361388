"""Commands as people send them. Each is timed to its full answer, and fails unless it did what it should."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.cogs.shared.display import pips
from engine.play.caller import Person
from scripts.benchmark.campaign import GM, HEROES, LUCK, NPCS, PLAYERS, TROUBLE
from tests.loopback import FakeDiscord, Json, Result, message_text, walk

_MOVED = re.compile(r"(\d+)/10\*\* \(was (\d+)")
_FIVE_TURNS = (0, 1, 2, 3, 1)


class Failed(Exception):
    """The bot didn't do as asked, so its time means nothing."""


@dataclass(frozen=True)
class Answer:
    result: Result
    seconds: float

    @property
    def message(self) -> Json:
        """After a deferral, what is public comes as a follow-up."""
        message = self.result.followups[-1] if self.result.followups else self.result.message
        assert message
        return message

    @property
    def first_card(self) -> Json:
        """Unless the answer was deferred, a follow-up is only an aside to it."""
        return self.result.message if self.result.message and not self.result.deferred else self.message


Command = Callable[[], Awaitable[Answer]]


def account(person: Person) -> Json:
    return {"id": str(person.user_id), "username": person.name, "discriminator": "0", "avatar": None}


def on_the_board(seat: int, twists: int) -> str:
    return f"**{HEROES[seat]}** ({PLAYERS[seat].name})\n{pips(twists)}"


def _shown(result: Result) -> str:
    return result.modal["title"] if result.modal else result.text


async def answered(sending: Awaitable[Result], expected: str = "") -> Answer:
    result = await sending
    if not await result.wait_for_ack():
        raise Failed("Discord's deadline was missed")
    await result.wait_for_answer(300)
    # After a deferral, or beside an edited menu, what is public comes as a follow-up.
    with suppress(TimeoutError):
        async with asyncio.timeout(10):
            while expected not in _shown(result):
                result.changed.clear()
                await result.changed.wait()
    if expected not in _shown(result):
        raise Failed(f"Expected {expected!r}, and got {_shown(result)!r}")
    return Answer(result, time.monotonic() - result.sent_at)


class Game:
    """One channel's table. Spends and gains alternate, so that no purse runs out or over."""

    def __init__(self, discord: FakeDiscord, channel_id: int) -> None:
        self.discord, self.channel = discord, discord.channels[str(channel_id)]
        # The live board, which is the latest that `status` posted.
        self.board: Json = {}

    async def slash(self, person: Person, name: str, expected: str, **options: Any) -> Answer:
        given = {key.replace("_", "-"): value for key, value in options.items()}
        return await answered(
            self.discord.slash(name, given, user=account(person), channel=self.channel, wait=False), expected
        )

    async def _move(self, twists: int, person: Person, name: str, **options: Any) -> Answer:
        answer = await self.slash(person, name, "/10", **options)
        moved = _MOVED.search(answer.result.text)
        if not moved or int(moved[1]) - int(moved[2]) != twists:
            raise Failed(f"Expected a change of {twists} Twists, and got {answer.result.text!r}")
        return answer

    async def complication(self, seat: int = 0) -> Answer:
        return await self._move(3, PLAYERS[seat], "take-complication", level="moderate", description=TROUBLE)

    async def minor_theme(self, seat: int = 0) -> Answer:
        return await self._move(-3, PLAYERS[seat], "theme", theme="Intrigue", description=LUCK, level="minor")

    async def gift(self, seat: int = 0) -> Answer:
        return await self._move(1, GM, "gm twists", character=HEROES[seat], amount=1)

    async def trivial_theme(self, seat: int = 0) -> Answer:
        return await self._move(-1, PLAYERS[seat], "theme", theme="Wonder", description=LUCK)

    async def gain_and_spend(self) -> Answer:
        """Gain Twists and spend one, timing only the spend. Its Effect is Trivial, so nothing stays open."""
        await self.gift()
        return await self.trivial_theme()

    async def status(self) -> Answer:
        answer = await self.slash(PLAYERS[0], "status", HEROES[-1])
        self.board = answer.message
        return answer

    async def twists(self) -> Answer:
        return await self.slash(PLAYERS[0], "twists", "/10")

    async def effects(self) -> Answer:
        return await self.slash(GM, "effects", "Open Effects")

    async def shown_on_board(self, receipt: Answer) -> float:
        """Wait until the board has the first player's balance from this receipt, and return the time."""
        moved, message = _MOVED.search(receipt.result.text), self.board
        assert moved
        shown = on_the_board(0, int(moved[1]))
        if not await self.discord.until(lambda: shown in message_text(message), 30):
            raise Failed(f"The board never showed {moved[1]} Twists: {message_text(message)!r}")
        return time.monotonic()

    async def recap(self) -> Answer:
        return await self.slash(PLAYERS[0], "session recap", "Session 5", number=5)

    async def autocomplete(self, typed: str) -> Answer:
        sending = self.discord.autocomplete(
            "gm effect", "character", typed, user=account(GM), channel=self.channel, wait=False
        )
        answer = await answered(sending)
        offered = [choice["name"] for choice in answer.result.choices or ()]
        if not any(name.startswith(NPCS) for name in offered) or not all(typed in name.lower() for name in offered):
            raise Failed(f"Typing {typed!r} offered {offered}")
        return answer

    async def conflict_click(self) -> Answer:
        """Escalate, which spends Reserve and redraws the card. Cancelling then gives the Reserve back."""
        picks = {"core_value": "Curiosity", "profession": "Researcher", "capability": "Cognitech"}
        opened = await self.slash(PLAYERS[0], "conflict", "Guard", against="Guard 3 2 4", **picks)
        answer = await self.click(PLAYERS[0], opened, "escalated", label="Escalate")
        panel = await self.click(GM, opened, "GM panel", label="More")
        await self.click(GM, panel, "Conflict cancelled", label="Cancel")
        return answer

    async def erase(self) -> Answer:
        asked = await self.click(PLAYERS[-1], await self.slash(PLAYERS[-1], "privacy", ""), "", label="Erase mine")
        return await self.click(PLAYERS[-1], asked, "is erased from", label="Erase")

    async def delete(self) -> Answer:
        return await self.click(GM, await self.slash(GM, "game delete", "Tides"), "was deleted", label="Delete")

    async def clear_effects(self) -> None:
        """Clear the Effects that the benchmark has made, as a GM would now and then."""
        while True:
            listing = await self.effects()
            menu = next(part for part in walk(listing.message["components"]) if "Clear" in part.get("placeholder", ""))
            ours = (TROUBLE[:20], LUCK[:20])
            made = [option["value"] for option in menu["options"] if option["description"].startswith(ours)]
            if not made:
                return
            await self.click(GM, listing, "cleared", custom_id=menu["custom_id"], values=made)

    async def click(self, person: Person, on: Answer | Json, expected: str, **which: Any) -> Answer:
        message = on.first_card if isinstance(on, Answer) else on
        return await answered(self.discord.click(message, user=account(person), wait=False, **which), expected)

    async def submit(self, form: Answer, expected: str, values: Json) -> Answer:
        return await answered(self.discord.submit(form.result, values, wait=False), expected)

    def ten_commands(self) -> list[Command]:
        """Each player gains and spends, and one does so twice. From 5 Twists, any may come first."""
        pairs = [(self.complication, self.minor_theme), (self.gift, self.trivial_theme)]
        return [partial(pairs[seat % 2][step], seat) for step in (0, 1) for seat in _FIVE_TURNS]


class FloorGame(Game):
    async def spend(self, seat: int = 0) -> Answer:
        return await self.slash(PLAYERS[seat], "spend", "spent 1", who=HEROES[seat], amount=1)

    def ten_commands(self) -> list[Command]:
        return [partial(self.spend, seat) for seat in _FIVE_TURNS * 2]

    async def clear_effects(self) -> None:
        """The floor has no Effects to clear."""
