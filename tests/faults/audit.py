"""What must hold after any fault. The books are read with plain SQL, not by the code under test."""

import asyncio
import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from engine.store.connections import connected
from engine.store.urls import parse
from tests.faults.rig import PATIENCE, balance, is_board, refused
from tests.loopback import message_text

MARK = re.compile(r"mark\d+x")
LEAVES_A_ROW = ("theme", "take-complication", "plot-immunity", "scene")


async def query(url, *statements):
    async with connected(parse(url)) as run:
        return await run(lambda connection: [connection.exec_driver_sql(statement).all() for statement in statements])


async def eventually(url, statement, meanwhile=None):
    """Wait until `statement` finds a row. `meanwhile` is awaited each time that it finds none."""
    async with asyncio.timeout(PATIENCE):
        while await query(url, statement) == [[]]:
            if meanwhile:
                await meanwhile()
            await asyncio.sleep(0.05)


async def at_rest(rig):
    """Wait until every game's cards are drawn up to its last write, and its notices have been sent."""
    behind = "SELECT 1 FROM game WHERE turn > drawn_turn UNION SELECT 1 FROM action WHERE untold_since IS NOT NULL"
    await eventually(rig.url, f"SELECT 1 WHERE NOT EXISTS ({behind})")


async def ticked_off(rig, result):
    """Wait until the bot holds that the table has heard of this change, and so will say no more."""
    asked = result.payload["id"]
    await eventually(rig.url, f"SELECT 1 FROM action WHERE interaction_id = {asked} AND unsent_in IS NULL")


@dataclass
class Books:
    """`moves` are by interaction, and `rows` counts the Effects, immunities and scenes that bear each mark."""

    moves: dict
    logged: Counter
    rows: Counter

    def has(self, result):
        return int(result.payload["id"]) in self.moves


async def books(url):
    """Fails unless each purse is the sum of an unbroken chain of moves."""
    actions, purses, *texts = await query(
        url,
        "SELECT game_id, interaction_id, moves, event FROM action ORDER BY game_id, number",
        "SELECT game_id, session, seat_id, twists FROM purse",
        "SELECT description FROM effect",
        "SELECT hazard FROM immunity",
        "SELECT title FROM scene",
    )
    sums = defaultdict(int)
    for action in actions:
        for move in json.loads(action.moves):
            purse = (action.game_id, move["session"], move["seat_id"])
            assert move["before"] == sums[purse], f"a move starts from a balance that the purse never had: {action}"
            sums[purse] += move["after"] - move["before"]
    held = {tuple(purse[:3]): purse.twists for purse in purses}
    assert {key: twists for key, twists in sums.items() if twists} == {key: n for key, n in held.items() if n}
    return Books(
        {action.interaction_id: json.loads(action.moves) for action in actions},
        Counter(mark for action in actions for mark in set(MARK.findall(action.event))),
        Counter(mark for rows in texts for (text,) in rows for mark in MARK.findall(text or "")),
    )


async def boards_catch_up(rig):
    """In games of one character, every board comes to show the purse as it is."""
    [purses] = await query(rig.url, "SELECT channel.id, twists FROM channel JOIN purse USING (game_id)")
    boards = {int(message["channel_id"]): message for message in rig.discord.messages.values() if is_board(message)}

    def behind():
        return [place for place, twists in purses if f"**{twists}/10**" not in message_text(boards[place])]

    assert purses
    assert await rig.discord.until(lambda: not behind()), f"boards that never caught up: {behind()}"


async def gifts_are_told(rig, *games):
    """Each gift that was saved reaches its player's phone once. A restart is quick, so Discord drops any repeat."""
    await at_rest(rig)
    found = await books(rig.url)
    for game in games:
        gifts = [sent for sent in game.sent.values() if sent.payload["data"]["name"] == "gm" and found.has(sent)]
        told = [text for text in game.phone() if re.search("the GM (gives|takes)", text)]
        assert len(told) == len(gifts), game.phone()


def notices_sent_again(discord):
    """Fails if a game's notice is sent twice by one process, or if one kill makes a game send two of them again.

    It reads the requests, since Discord hides a repeat that comes soon enough. Returns how many notices had each fate.
    """
    starts, last_sent, left_unnoted = 0, {}, Counter()
    for request in discord.requests:
        starts += request["path"] == "/users/@me"
        if request["method"] == "POST" and request["path"].startswith("/channels/") and request["body"].get("content"):
            notice = request["path"], request["body"]["nonce"]
            if notice in last_sent:
                assert last_sent[notice] < starts, f"a notice was repeated with no kill between: {request}"
                left_unnoted[request["path"], last_sent[notice]] += 1
            last_sent[notice] = starts
    assert max(left_unnoted.values(), default=0) <= 1, f"one kill repeated several notices: {left_unnoted}"
    return Counter({"sent": len(last_sent), "sent again after a kill": left_unnoted.total()})


async def audit(rig, *games):
    """Call it once nothing is in flight. It waits for late receipts, and returns how the commands fared."""
    found, tally = await books(rig.url), Counter()
    for game in games:
        saved = {mark for mark, result in game.sent.items() if found.has(result)}

        def heard(game=game):
            return set(MARK.findall("\n".join(game.public())))

        await rig.discord.until(lambda saved=saved: heard() >= saved)
        assert heard() - saved == set(), "announced, but not saved"
        assert saved - heard() == set(), "saved, but never announced"
        for mark, result in game.sent.items():
            # Marks are much alike, so a spend can meet the Frying Pan Rule's question, which quotes it.
            asked = "Nothing has changed yet" in result.text
            times, confirmed = int(mark in saved), mark in result.text and not (refused(result) or asked)
            assert found.logged[mark] == times, f"{mark} is in the log {found.logged[mark]} times"
            if result.payload["data"]["name"] in LEAVES_A_ROW:
                assert found.rows[mark] == times, f"{mark} was applied twice or by half"
            assert not (times and (refused(result) or asked)), f"{mark} was refused, and saved"
            assert times or not confirmed, f"{mark} was confirmed, and lost"
            if confirmed and (moves := found.moves[int(result.payload["id"])]):
                assert balance(result) == moves[-1]["after"]
            declined = refused(result) or asked
            fate = "confirmed" if confirmed else "announced late" if times else "refused" if declined else None
            tally[fate or "not applied"] += 1
    assert [problem for problem in rig.discord.problems if " 50035 " in problem] == []
    return tally
