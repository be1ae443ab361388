"""Two at once, in one process and through two processes that share one SQLite file."""

import copy
import itertools

import pytest

from tests.faults import storms
from tests.faults.audit import at_rest, books, query
from tests.faults.rig import refused, rigged
from tests.loopback import walk
from tests.support.sheets import npc, sheet

SCORES = {"core-value": "Curiosity", "profession": "Researcher", "capability": "Cognitech"}
TROUBLE = {"character": "Ada", "level": "minor", "description": "Rain"}


@pytest.fixture(scope="module")
async def shared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("two")
    async with rigged(f"sqlite:///{folder}/twistkeeper.db", folder, shards=2) as rig:
        await rig.launch_together()
        yield rig
        assert " ERROR " not in rig.log, rig.log
        assert await query(rig.url, "PRAGMA integrity_check") == [[("ok",)]]


async def press(game, shown, user, label, values=None):
    return await game.discord.answered(
        await game.discord.click(shown.message, label=label, values=values, user=user, wait=False)
    )


async def theme(game):
    return await game.discord.answered(await game.theme())


async def offer(game):
    return await game.gm("gm bad-luck", TROUBLE)


async def complication_with_a_plot_open(game):
    await game.gm("plot start", {"name": "Dam", "price": 9})
    return await game.ask("take-complication", {"level": "trivial", "description": "Rain"})


async def session_ended_with_a_minor(game):
    await game.gm("gm effect", TROUBLE | {"kind": "complication"})
    return await game.gm("session end")


async def effects(game):
    await game.gm("gm effect", TROUBLE | {"kind": "complication"})
    return await game.gm("effects")


async def cutscene(game):
    return await game.gm("gm cutscene", {"character": "Ada", "hazard": "Vacuum"})


async def conflict(game):
    await game.gm("npc import", {"file": ("guard.txt", npc("Guard").encode())})
    return await game.ask("conflict", {"against": "Guard"} | SCORES)


async def behind_more(game):
    return await press(game, await conflict(game), game.discord.user, "More")


async def duel(game):
    discord, bob = game.discord, game.discord.add_user("bob")
    await game.ask("character import", {"file": ("bo.txt", sheet("Bo").encode())}, user=bob)
    card = await game.ask("conflict", {"against": "Bo"} | SCORES)
    form = await press(game, card, bob, "Approach")
    menus = [part for part in walk(form.modal["components"]) if "options" in part]
    await discord.answered(
        await discord.submit(form, {menu["custom_id"]: [menu["options"][0]["value"]] for menu in menus}, wait=False)
    )
    return card


async def duel_worth_escalating(game):
    return await game.ask("conflict", {"against": "Guard 3 2 4"} | SCORES)


async def duel_that_bo_has_agreed_to(game):
    card = await duel(game)
    await press(game, card, next(reversed(game.discord.users.values())), "Resolve")
    return card


async def acting_for_bo(game):
    return await acting_for_the_last(game, await duel(game))


async def acting_for_the_last(game, card):
    admin = game.discord.admin
    shown = await press(game, card, admin, "More")
    menu = next(part for part in walk(shown.message["components"]) if "Act for" in part.get("placeholder", ""))
    return await press(game, shown, admin, menu["placeholder"], [menu["options"][-1]["value"]])


async def screen(game):
    return await press(game, await conflict(game), game.discord.admin, "More")


async def acting_for_a_guard(game):
    await game.gm("npc import", {"file": ("guards.txt", (npc("Guard") + npc("Dog")).encode())})
    return await acting_for_the_last(game, await game.ask("conflict", {"against": "Guard, Dog"} | SCORES))


async def hidden_npc(game):
    await game.gm("npc import", {"file": ("spy.txt", npc("Spy", more="Hidden: yes").encode())})
    return await game.gm("npc show", {"npc": "Spy"})


async def running_session(game):
    return await game.gm("session start")


async def at_once(rig, shown, user, label, shards):
    discord, stale = rig.discord, copy.deepcopy(shown.message)
    control = next(
        part for part in walk(stale["components"]) if label in part.get("label", part.get("placeholder", ""))
    )
    values = [control["options"][0]["value"]] if "options" in control else None
    discord.through = itertools.cycle(shards)
    both = [
        await discord.click(stale, custom_id=control["custom_id"], values=values, user=user, wait=False) for _ in "12"
    ]
    discord.through = None
    await discord.answered(*both)
    return both


async def twice(rig, shown, user, label, shards):
    both = await at_once(rig, shown, user, label, shards)
    # A process that doesn't have the server can't edit there, so it answers with the pressed card and then refuses.
    await rig.discord.until(lambda: any(map(refused, both)))
    assert sorted(map(refused, both)) == [False, True], [result.text for result in both]
    return both


SHARDS = pytest.mark.parametrize("shards", [(0, 0), (0, 1)], ids=["one process", "two processes"])


@SHARDS
@pytest.mark.parametrize(
    ("label", "who", "show"),
    [
        ("Overrule", "admin", theme),
        ("Undo", "user", theme),
        ("Accept", "user", offer),
        ("Decline", "user", offer),
        ("Plot bonus", "admin", complication_with_a_plot_open),
        ("Clear Minors", "admin", session_ended_with_a_minor),
        ("Clear", "admin", effects),
        ("Accept fate", "user", cutscene),
        ("Escalate", "user", duel_worth_escalating),
        ("Cancel", "user", behind_more),
        ("Resolve", "user", duel),
        ("Resolve", "user", duel_that_bo_has_agreed_to),
        ("Reopen approach", "admin", acting_for_bo),
        ("Remove", "admin", acting_for_a_guard),
        ("Highly parallel", "admin", screen),
        ("Reveal", "admin", hidden_npc),
        ("End it and start the next", "admin", running_session),
    ],
)
async def test_two_clicks_at_once_act_once(shared, game, label, who, show, shards):
    both = await twice(shared, await show(game), getattr(shared.discord, who), label, shards)
    found = await books(shared.url)
    assert [found.has(result) for result in both] == [not refused(result) for result in both]


@SHARDS
async def test_two_nudges_at_once_ping_once(shared, game, shards):
    card = await behind_more(game)
    discord = shared.discord
    assert await discord.until(lambda: game.phone(discord.admin))
    cards, pings = len(game.public()), game.phone(discord.admin)
    await twice(shared, card, discord.user, "Nudge", shards)
    # Only the process with the server's shard sends notices, and a gift's comes after any that were owed.
    await discord.answered(await game.gift(1))
    assert await discord.until(lambda: "gives 1 Twist" in game.phone()[-1])
    await at_rest(shared)
    assert (len(game.public()) - cards, game.phone(discord.admin)) == (2, pings * 2)


@SHARDS
async def test_two_deletes_at_once_delete_one_game(shared, game, shards):
    [before] = await query(shared.url, "SELECT game_id FROM game")
    await twice(shared, await game.gm("game delete"), shared.discord.admin, "Delete", shards)
    [after] = await query(shared.url, "SELECT game_id FROM game")
    assert len(after) == len(before) - 1
    assert refused(await game.ask("twists"))


@SHARDS
async def test_two_erasures_at_once_erase_once(shared, game, shards):
    leaver = shared.discord.add_user("leaver")
    await game.ask("character import", {"file": ("cy.txt", sheet("Cy").encode())}, user=leaver)
    question = await press(game, await game.ask("privacy", user=leaver), leaver, "Erase mine")
    await at_once(shared, question, leaver, "Erase", shards)
    ours = f"game_id = (SELECT game_id FROM channel WHERE id = {game.channel['id']})"
    assert await query(shared.url, f"SELECT count(*) FROM action WHERE kind = 'Erased' AND {ours}") == [[(1,)]]


@SHARDS
async def test_two_submissions_of_the_gms_ruling_resolve_once(shared, game, shards):
    discord = shared.discord
    card = await duel(game)
    forms = [await press(game, card, discord.admin, "Resolve") for _ in "12"]
    discord.through = itertools.cycle(shards)
    both = [await discord.submit(form, {}, wait=False) for form in forms]
    discord.through = None
    await discord.answered(*both)
    await discord.until(lambda: any(map(refused, both)))
    found = await books(shared.url)
    assert sorted((refused(result), found.has(result)) for result in both) == [(False, True), (True, False)]


@SHARDS
async def test_of_two_plot_immunities_for_five_twists_one_succeeds(shared, game, shards):
    discord = shared.discord
    await discord.answered(await game.gift(-3))
    discord.through = itertools.cycle(shards)
    both = [await game.immunity(), await game.immunity()]
    discord.through = None
    await discord.answered(*both)
    assert sorted(map(refused, both)) == [False, True]
    assert await game.twists() == 0


async def test_every_race_between_two_processes_has_one_winner(shared):
    assert await storms.races(shared, 64) == {1: 16}


async def test_each_step_of_the_errands_has_one_winner_between_two_processes(shared):
    assert await storms.raced_errands(shared, 1)
