"""The pages that grow with a game: how each is opened, and something that it must show."""

from collections.abc import Awaitable, Callable
from typing import Any

from engine.play.caller import Person
from scripts.benchmark.campaign import CLUE, GM, HEROES, NPCS, PLAYERS
from scripts.benchmark.players import Answer, Game

Asked = Callable[[Game], Awaitable[Answer]]
_PLAYER = PLAYERS[0]
_GIVEN_NAME = NPCS[0].split()[0]


def _command(person: Person, name: str, expected: str, **options: Any) -> Asked:
    return lambda game: game.slash(person, name, expected, **options)


def _on_the_board(person: Person, label: str, expected: str) -> Asked:
    return lambda game: game.click(person, game.board, expected, label=label)


def _under_more(person: Person, label: str, expected: str) -> Asked:
    """Only the second press is timed."""

    async def ask(game: Game) -> Answer:
        more = await game.click(person, game.board, "More", label="More")
        return await game.click(person, more, expected, label=label)

    return ask


TWISTS: dict[str, Asked] = {"/twists": Game.twists, "the GM's /twists": _command(GM, "twists", "Waiting for you")}
RARE_LOG = {"/log of a rarely seen NPC": _command(GM, "log", "Log", character=NPCS[15])}
MAIN_PAGES: dict[str, Asked] = {
    "/status": Game.status,
    **TWISTS,
    "/effects": Game.effects,
    "/log": _command(_PLAYER, "log", "Log"),
    "the GM's /npc list": _command(GM, "npc list", NPCS[0]),
    "/npc list": _command(_PLAYER, "npc list", "Met so far"),
    "/plot list": _command(_PLAYER, "plot list", "Wake the sleeping ship"),
    "/session recap": _command(_PLAYER, "session recap", "The present"),
}
OTHER_PAGES: dict[str, Asked] = {
    "Me": _on_the_board(_PLAYER, "Me", HEROES[0]),
    "the GM's Me": _on_the_board(GM, "Me", "Waiting for you"),
    "More": _on_the_board(_PLAYER, "More", "your last action"),
    "the GM's More": _on_the_board(GM, "More", "the last action here"),
    "/npc list search:": _command(_PLAYER, "npc list", NPCS[0], search=_GIVEN_NAME),
    "the GM's /npc list search:": _command(GM, "npc list", NPCS[0], search=_GIVEN_NAME),
    "/npc show": _command(GM, "npc show", NPCS[0], npc=NPCS[0]),
    "/character show": _command(_PLAYER, "character show", HEROES[0]),
    "/character pick": _command(_PLAYER, "character pick", "Ready-made characters"),
    "a player's /effects": _command(_PLAYER, "effects", "Open Effects"),
    "/effects character:": _command(_PLAYER, "effects", HEROES[0], character=HEROES[0]),
    "/log search:": _command(_PLAYER, "log", "harbourmaster", search="harbourmaster"),
    "/project": _command(_PLAYER, "project", "Star chart"),
    "/conflict preview:": _command(_PLAYER, "conflict", NPCS[0], against=NPCS[0], preview=True),
    "/read": _command(_PLAYER, "read", NPCS[0], target=NPCS[0]),
    "/help": _command(_PLAYER, "help", "posts the board"),
    "/privacy": _command(_PLAYER, "privacy", "Tides"),
    "Notes": _under_more(_PLAYER, "Notes", CLUE[:20]),
    "Prepared": _under_more(GM, "Prepared", "Ambush"),
    "Who is away": _under_more(GM, "Who is away", "is here"),
    "the form of Give an Effect": _under_more(GM, "Give an Effect", "Effect"),
    "the form of Gift": _under_more(GM, "Gift", "A gift"),
    # It stores a plan, which wakes the live cards. So it comes last.
    "/session downtime": _command(GM, "session downtime", "Downtime"),
}
