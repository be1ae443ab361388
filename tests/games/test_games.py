import discord
import pytest

from tests.support.sheets import ADA, npc


@pytest.mark.one_database
async def test_a_new_game_says_what_to_do_next(server):
    assert "/game create" in await server.alice("twists")
    created = await server.gm("game create", name="Tides")
    assert "/character create" in created
    assert "Juno Marsh joins" in await server.alice.fill(created, "Paste a sheet")
    assert "already a game here" in await server.alice("game create", name="Rival")


async def test_threads_and_forum_posts_find_their_game(table):
    assert await table.alice.at(await table.thread(table.channel)).twists() == 8
    forum = table.guild.create_forum_channel("by-post")
    first, second = await table.thread(forum, "one"), await table.thread(forum, "two")
    assert (await table.alice.at(first)("game link", game="Tides")).refused
    await table.gm.at(first).does(
        "game link", game=(await table.gm.at(first).suggestions("game link", "game"))["Tides"]
    )
    assert (await table.alice.at(second)("theme", theme="Wonder", description="Dawn", level="minor")).twists == 5
    await table.gm.at(second).does("game unlink")
    assert "no game here" in await table.alice.at(first)("twists")
    assert await table.alice.twists() == 5


async def test_the_answer_arrives_where_the_bot_may_not_see_or_send_messages(table):
    closed = discord.PermissionOverwrite(view_channel=False, send_messages=False, send_messages_in_threads=False)
    channel = table.guild.create_text_channel("private", overwrites={table.env.bot.user: closed})
    thread = await table.thread(channel)
    gm, alice = table.gm.at(thread), table.alice.at(thread)
    await gm.does("game link", game="Tides")
    card = await alice("conflict", against="Guard 3 2 4", core_value="3", profession="2", capability="4")
    changed = await gm.submit(await gm.choose(await gm.click(card, "More"), "Modifiers", "Guard"), adjust="+1")
    assert "+ 1 adjustment" not in card, "the bot can't edit it from a private panel"
    assert ("+ 1 adjustment" in changed.followup(), changed.followup().private) == (True, False)


async def test_a_thread_can_hold_a_game_of_its_own(table):
    thread = await table.thread(table.channel)
    assert (await table.bob.at(thread)("game create", name="Side")).refused
    await table.bob.at(thread).does("game create", name="Side", only_this_thread=True)
    assert "Side" in await table.alice.at(thread)("status")
    assert "Tides" in await table.alice("status")


@pytest.mark.one_database
async def test_a_game_never_ends_up_without_a_gm(table):
    assert "needs a GM" in await table.gm("game remove-gm", user=table.gm)
    appointed = await table.gm("game add-gm", user=table.bob)
    stepped_down = await table.gm("game remove-gm", user=table.gm)
    assert (await table.gm("scene")).refused
    assert (await table.gm.click(stepped_down, "Undo")).refused
    assert (await table.bob.click(appointed, "Undo")).refused
    await table.bob.does("scene")


async def test_a_server_manager_appoints_a_gm_in_public_but_sees_no_secrets_until_then(table):
    await table.gm.imports(npc("Shade", more="Hidden: yes"), "npc")
    table.guild.remove_member(table.gm.member)
    table.guild.remove_member(table.bob.member)
    manager = table.person("max", manager=True)
    assert "(bob)\n●●●●●●●●●○ 9/10" in await manager("status")
    assert "Shade" not in await manager("npc list")
    assert not (await manager("game add-gm", user=manager)).private
    assert "Shade" in await manager("npc list")


async def test_deleting_asks_first_and_tells_the_channel(table):
    manager = table.person("max", manager=True)
    question = await manager("game delete")
    assert await table.alice.twists() == 8
    done = await manager.click(question, "Delete")
    assert ("Tides was deleted by max" in done, done.private) == (True, False)
    await table.gm.does("game create", name="Next")
    assert (await manager.click(question, "Delete")).refused
    assert "Next" in await table.alice("status")


@pytest.mark.one_database
async def test_starting_a_session_while_one_runs_asks_first(table):
    await table.alice.does("theme", theme="Wonder", description="Dawn", level="minor")
    question = await table.gm("session start", title="The Deep")
    assert question.private
    assert await table.alice.twists() == 5
    started = await table.gm.click(question, "End it and start the next")
    assert "Dawn" in started
    assert "Dawn" in await table.gm.click(started, "Clear Minors")
    assert "Session 2: The Deep" in started
    assert (await table.gm.click(question, "End it and start the next")).refused
    assert await table.alice.twists() == 8


async def test_another_games_value_is_refused(table):
    other = table.guild.create_text_channel("other")
    await table.gm.at(other).does("game create", name="Other")
    await table.alice.at(other).imports(ADA)
    theirs = (await table.gm.at(other).suggestions("gm twists", "character"))["Ada Voss"]
    assert (await table.gm("gm twists", character=theirs, amount=1)).refused
    assert (await table.gm("conflict", against=theirs, character="1 1 1")).refused


@pytest.mark.one_database
async def test_help_knows_where_you_are(server):
    assert "/game create" in await server.alice("help")
    await server.gm.does("game create", name="Tides")
    assert "no character" in await server.alice("help")
    assert "You are the GM" in await server.gm("help")
    await server.alice.imports(ADA)
    assert "You're ready" in await server.alice("help")
    await server.gm.does("session start")
    assert "/take-complication" in await server.alice("help")
    assert "/gm bad-luck" in await server.gm("help")
    assert "Capabilities:" in await server.alice("help", topic="sheets")


@pytest.mark.one_database
async def test_every_rule_can_be_looked_up_whole_with_the_games_credit(server):
    topics = await server.alice.suggestions("rules", "topic")
    assert "Left to the table" in topics
    for topic in topics:
        assert "Colin Fredericks" in await server.alice("rules", topic=topic)
    assert "willingly" in await server.alice("rules", topic="frying")
    assert "from 301: +6" in await server.alice("rules", topic="teamwork")
    assert (await server.alice("rules", topic="dice")).refused
