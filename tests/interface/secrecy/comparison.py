"""Plays the evening with secrets and without, and has the GM and the players try everything in both games."""

import re
from collections import Counter
from dataclasses import dataclass

import pytest

from bot.runtime.routing import BUTTONS
from engine.records.conflicts import Conflict, ConflictState
from tests.interface.secrecy import requests, story, use_cases
from tests.interface.secrecy.sandbox import sandbox
from tests.interface.secrecy.story import HIDDEN_NPC, HIDDEN_PLOT, SECRET_WORDS
from tests.interface.secrecy.use_cases import Call
from tests.interface.secrecy.walker import Walker
from tests.support.databases import empty
from tests.support.table import Table


@dataclass
class Tried:
    """One game, and what came of trying things in it.

    `answers` are the players', and `told` is what the GM's requests put before the table.
    """

    game: story.Game
    answers: dict
    suggested: dict
    told: dict


# Without a repr, since asyncio formats what a fixture returns, and this is megabytes.
@dataclass(repr=False)
class Comparison:
    """`gms_answers` are from the game with secrets. `forged` are the requests that no reply offered."""

    secret: Tried
    plain: Tried
    gms_answers: list
    forged: list


async def compare(url, database, saved_game):
    with pytest.MonkeyPatch.context() as patch:

        async def played(*, secrets):
            ids = story.Ids()
            patch.setattr("engine.records.base.secrets", ids)
            await database.write(empty)
            async with Table(url, database, saved_game) as table:
                return await story.play(table, ids, secrets=secrets)

        game = await played(secrets=True)
        async with sandbox(url) as trial:
            gm = Walker(game, trial, game.gm)
            borrowed, forged = [], []
            # The GM's part tests the bot's own code, and would learn nothing from a second database.
            if database.path:
                await gm.try_everything([HIDDEN_NPC])
                borrowed, forged = _borrowed(gm), _forged(gm)
            public = {way: answer for way, answer in gm.answers.items() if _tells_the_table_no_secret(game, answer)}
            with use_cases.noting_calls() as called:
                secret = await _as_players(game, trial, borrowed + forged)
            calls = [Call(*found) for found in use_cases.public_use_cases().items() if found[0] not in called]
            secret.answers |= await _call(game, trial, calls)
            secret.told = {way: answer.public_cards for way, answer in public.items()}

        game = await played(secrets=False)
        # Walkers ration their presses by these, and have to take the same ways in both games.
        game.ids.secret_ids = secret.game.ids.secret_ids
        async with sandbox(url) as trial:
            plain = await _as_players(game, trial, borrowed + forged)
            plain.answers |= await _call(game, trial, calls)
            other_gm = Walker(game, trial, game.gm)
            plain.told = {way: (await other_gm.retrace(answer)).public_cards for way, answer in public.items()}
    return Comparison(secret, plain, gms_answers=list(gm.answers.values()), forged=forged)


async def _as_players(game, trial, more_requests):
    player, reader = Walker(game, trial, game.player), Walker(game, trial, game.reader)
    await player.try_everything([HIDDEN_NPC, HIDDEN_PLOT, SECRET_WORDS])
    for request in more_requests:
        await player.try_out(request, depth=0)
    commands = {command.qualified_name: command for command in game.slash_commands}
    read, conflict = [await reader.simplest(commands[name]) for name in ("read", "conflict")]
    for name in (HIDDEN_NPC, "Zephmask", f"2 {HIDDEN_NPC}s 1 1 1"):
        await reader.try_out(read.with_options(target=name))
        await reader.try_out(conflict.with_options(against=name, preview=True))
    readers = {("as Ada", *way): answer for way, answer in reader.answers.items()}
    return Tried(game=game, answers=player.answers | readers, suggested=player.suggested, told={})


async def _call(game, trial, calls):
    player = Walker(game, trial, game.player)
    for call in calls:
        await player.try_out(call)
    return player.answers


def _borrowed(gm):
    """The GM's presses and forms, for a player to send as well: one of each, and two that name a secret's id."""
    times, found = Counter(), []
    for answer in gm.answers.values():
        if isinstance(request := answer.request, requests.Press):
            of_a_secret = gm.game.names_a_secret(request.custom_id)
            times[request.name, of_a_secret] += 1
            if times[request.name, of_a_secret] <= 1 + of_a_secret:
                found.append(request)
    return found


def _forged(gm):
    """Each button and form that the GM never came to, sent with nothing in it and with each open conflict."""
    reached = {answer.request.name for answer in gm.answers.values()}
    conflicts = [row for row in gm.game.stored.rows if isinstance(row, Conflict) and row.state is ConflictState.OPEN]
    subjects = [("", ""), *((conflict.id, conflict.participants[0].id) for conflict in conflicts)]
    presses = (press for action in BUTTONS for subject in subjects for press in requests.forged(action, *subject))
    return [press for press in presses if press.name not in reached]


def _tells_the_table_no_secret(game, answer):
    """Whether the GM posted something without meaning to touch a secret on the way."""
    steps = (*answer.after, answer)
    return answer.public_cards and not any(game.names_a_secret(step.request) or reveals(step) for step in steps)


def reveals(answer):
    """Whether the GM chose to give something away: by a button or an option that says so, or by going ahead."""
    asked = re.search("hidden|secret", str(answer.questions))
    return bool(asked or re.search("reveal|show_the_table", repr(answer.request), re.IGNORECASE))
