"""Notices as Discord delivers them: what a phone shows, whom a mention adds to a thread, and what a kill does."""

import signal

from tests.faults.audit import at_rest
from tests.loopback import walk
from tests.support.sheets import sheet

BEGUN = "@alice, session 1 has begun."
RAIN = {"character": "Ada", "level": "trivial", "description": "Rain"}
OFFERED = "@alice, Ada Voss is offered Bad Luck: Rain."


async def join(game, name, character):
    user = game.discord.add_user(name)
    await game.ask("character import", {"file": ("sheet.txt", sheet(character).encode())}, user=user)
    return user


async def choose_approach(game, conflict, user=None):
    """The first of each rating."""
    form = await game.press(conflict.message, "Approach", user)
    menus = [field for field in walk(form.modal["components"]) if "options" in field]
    firsts = {menu["custom_id"]: [menu["options"][0]["value"]] for menu in menus}
    await game.discord.answered(await game.discord.submit(form, firsts, wait=False))


def is_over(notice):
    return "is over" in notice["content"] and not notice["mentions"]


async def test_a_phone_shows_what_is_asked_and_the_mention_stays_until_its_owner_has_acted(quick):
    discord, game = quick.discord, await quick.game()
    bob = await join(game, "bob", "Bo Reyes")
    conflict = await game.gm("conflict", {"against": "party", "character": "Mob 2 1 2"})
    asked = "@alice @bob, choose your approaches against Mob."
    assert await discord.until(lambda: game.phone(bob) == [asked])
    notice = game.notices()[-1]

    await choose_approach(game, conflict)
    assert await discord.until(lambda: "Bo Reyes needs an approach" in notice["content"])
    assert notice["mentions"] == [bob]
    await choose_approach(game, conflict, bob)
    assert await discord.until(lambda: is_over(notice) and game.phone(discord.admin))
    assert (game.phone(), game.phone(bob)) == ([BEGUN, asked], [asked])


async def test_a_gift_typed_in_a_private_thread_adds_nobody_to_it(quick):
    discord, game = quick.discord, await quick.game()
    thread = discord.add_private_thread("aside", game.channel, discord.admin, discord.bot_user)
    await discord.answered(await game.at(thread).gift(1))
    await at_rest(quick)
    assert not discord.is_in(thread, discord.user)
    assert game.phone() == [BEGUN, "@alice, the GM gives 1 Twist to Ada Voss."]


async def test_a_notice_arrives_and_ends_in_a_private_thread_that_the_bot_is_not_in(quick):
    discord, game = quick.discord, await quick.game()
    aside = game.at(discord.add_private_thread("aside", game.channel, discord.admin, discord.user))
    await discord.answered(await aside.theme())
    offer = await aside.gm("gm bad-luck", RAIN)
    assert await discord.until(lambda: aside.phone() == [OFFERED])
    await aside.press(offer.message, "Decline")
    assert await discord.until(lambda: is_over(aside.notices()[0]))


async def test_a_notice_arrives_and_ends_where_the_bot_was_added_with_commands_only(quick):
    discord, guild = quick.discord, quick.discord.add_guild("Commands only")
    discord.commands_only.add(guild["id"])
    game = await quick.game(guild)
    offer = await game.gm("gm bad-luck", RAIN)
    assert await discord.until(lambda: game.phone() == [BEGUN, OFFERED])
    await game.press(offer.message, "Decline")
    assert await discord.until(lambda: is_over(game.notices()[1]))
    assert [sent for sent in discord.requests if game.channel["id"] in sent["path"]] == []


async def test_a_notice_that_its_players_scene_refuses_goes_where_the_change_was_made(quick):
    discord, game = quick.discord, await quick.game()
    await join(game, "bob", "Bo Reyes")
    aside = game.at(discord.add_thread("aside", game.channel))
    await aside.gm("scene", {"who": "Ada"})
    await discord.answered(await game.gift(1))
    assert await discord.until(lambda: any("gives 1 Twist" in text for text in aside.phone()))
    del discord.channels[aside.channel["id"]]
    await discord.answered(await game.gift(-1))
    await at_rest(quick)
    assert game.phone()[1:] == ["@alice, the GM takes 1 Twist from Ada Voss."]


async def test_a_notice_that_ended_while_its_thread_was_archived_stops_asking_when_that_reopens(quick):
    discord, game = quick.discord, await quick.game()
    aside = game.at(discord.add_thread("aside", game.channel))
    await aside.gm("gm bad-luck", RAIN)
    assert await discord.until(lambda: aside.phone() == [OFFERED])
    await discord.archive(aside.channel)
    await game.press((await game.ask("twists")).message, "Decline")
    await at_rest(quick)
    assert not is_over(aside.notices()[0])
    await discord.say(aside.channel)
    assert await discord.until(lambda: is_over(aside.notices()[0]))


async def test_a_kill_between_commit_and_send_loses_no_notice_and_at_worst_repeats_one(quick):
    discord = quick.discord
    unsent, unnoted, unnoted_for_long = games = [await quick.game() for _ in range(3)]
    await at_rest(quick)
    for game in games:
        posts = f"/channels/{game.channel['id']}/messages"
        discord.fail("POST", posts, 503, times=100, applied=game is not unsent)
        await game.gm("gm bad-luck", RAIN)
        failed = {"path": posts, "status": 503}
        assert await discord.until(lambda: any(failed.items() <= sent.items() for sent in discord.requests))  # noqa: B023
    await quick.bots[-1].stop(signal.SIGKILL)
    assert [game.phone().count(OFFERED) for game in games] == [0, 1, 1]

    discord.recover()
    discord.nonces = {nonce: sent for nonce, sent in discord.nonces.items() if sent not in unnoted_for_long.notices()}
    await quick.launch(quick=True)
    await at_rest(quick)
    assert [game.phone().count(OFFERED) for game in (unsent, unnoted, unnoted_for_long)] == [1, 1, 2]
