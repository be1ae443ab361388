"""Turns that a table plays by its buttons, each timed to its answer, its notice and its board."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random

from scripts.benchmark.campaign import GM, HEROES, PLAYERS, TROUBLE
from scripts.benchmark.players import Answer, Command, Failed, Game, on_the_board
from tests.loopback import Json, message_text, walk

# What the campaign leaves each player, and each turn leaves them again.
_TWISTS = 5
_OFFERED = "to answer Bad Luck"
_PATIENCE = 30
# Seconds before a GM opens a form, so that the tables don't all open theirs at once.
_LONGEST_THOUGHT = 5


@dataclass
class Waits:
    """Seconds from each press that changed the game."""

    answer: list[float] = field(default_factory=list)
    notice: list[float] = field(default_factory=list)
    board: list[float] = field(default_factory=list)


def _chosen(form: Answer, seat: int) -> list[str]:
    assert form.result.modal
    menu = next(part for part in walk(form.result.modal["components"]) if part.get("custom_id") == "character")
    return [option["value"] for option in menu["options"] if option["label"].startswith(HEROES[seat])]


class Table:
    """`pause` is awaited before each press that changes the game."""

    def __init__(self, game: Game, chance: Random, waits: Waits, pause: Callable[[], Awaitable[object]]) -> None:
        self._game, self._chance, self._waits, self._pause = game, chance, waits, pause
        self._posts = f"/channels/{game.channel['id']}/messages"

    async def gift(self) -> None:
        """The GM gives a player Twists, and then presses Undo."""
        seat, amount = self._chance.randrange(len(PLAYERS)), self._chance.randint(1, 3)
        form = await self._form("Gift", "A gift")
        giving = partial(
            self._game.submit, form, "The GM gives", {"character": _chosen(form, seat), "amount": str(amount)}
        )
        receipt = await self._change(giving, seat, lambda board: on_the_board(seat, _TWISTS + amount) in board)
        undoing = partial(self._game.click, GM, receipt, "Undone", label="Undo")
        await self._change(undoing, seat, lambda board: on_the_board(seat, _TWISTS) in board)

    async def bad_luck(self) -> None:
        """The GM offers a player Bad Luck, and they press Decline, which pings nobody."""
        seat = self._chance.randrange(len(PLAYERS))
        form = await self._form("Bad Luck", "Offer Bad Luck")
        offering = partial(
            self._game.submit, form, "Bad Luck", {"character": _chosen(form, seat), "description": TROUBLE}
        )
        offer = await self._change(offering, seat, lambda board: _OFFERED in board)
        declining = partial(self._game.click, PLAYERS[seat], offer, "declines", label="Decline")
        await self._change(declining, None, lambda board: _OFFERED not in board)

    async def _form(self, label: str, title: str) -> Answer:
        await asyncio.sleep(self._chance.uniform(0, _LONGEST_THOUGHT))
        more = await self._game.click(GM, self._game.board, "More", label="More")
        return await self._game.click(GM, more, title, label=label)

    async def _change(self, press: Command, pinged: int | None, is_right: Callable[[str], bool]) -> Answer:
        await self._pause()
        since = len(self._game.discord.requests)
        answer = await press()
        self._waits.answer.append(answer.seconds)
        if pinged is not None:
            mention = f"<@{PLAYERS[pinged].user_id}>"
            posted = await self._arrival(since, self._posts, lambda notice: mention in notice)
            self._waits.notice.append(posted - answer.result.sent_at)
        edited = await self._arrival(since, f"{self._posts}/{self._game.board['id']}", is_right)
        self._waits.board.append(edited - answer.result.sent_at)
        return answer

    async def _arrival(self, since: int, path: str, is_right: Callable[[str], bool]) -> float:
        """When Discord took the first such request. The time is Discord's own note, so polling adds nothing to it."""
        for _ in range(10 * _PATIENCE):
            for request in self._game.discord.requests[since:]:
                taken = request["path"] == path and request["status"] == 200 and "handled_at" in request
                if taken and is_right(_text(request["body"])):
                    return float(request["handled_at"])
            await asyncio.sleep(0.1)
        raise Failed(f"Nothing right came to {path} in {_PATIENCE} s. The board is {message_text(self._game.board)!r}")


def _text(body: Json) -> str:
    return message_text({"content": body.get("content"), "embeds": [], "components": body.get("components", [])})
