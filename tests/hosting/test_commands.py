"""Registering the commands, and what a server lacks."""

import asyncio

import pytest

from bot.runtime.sync import differences
from tests.hosting.table import start_session
from tests.loopback import EVERYONE, PIN_MESSAGES


def names(discord, guild_id=None):
    return {command["name"] for command in discord.commands.get(guild_id, [])}


async def test_commands_that_discord_has_lost_are_registered_again(discord, launch):
    await (await launch()).stop()
    everything = names(discord)
    discord.commands[None] = [command for command in discord.commands[None] if command["name"] != "twists"]
    bot = await launch()
    assert (names(discord), discord.sync_count, discord.problems) == (everything, 2, [])
    assert "Registered" in bot.log


async def test_a_test_run_leaves_the_global_commands_and_gets_its_own_back_after_a_kick(discord, launch):
    await (await launch()).stop()
    production, guild_id = list(discord.commands[None]), discord.guild["id"]
    bot = await launch(env={"DISCORD_GUILD_ID": guild_id})
    assert (discord.commands[None], names(discord, guild_id)) == (production, names(discord))
    assert "lists each command twice" in bot.log

    assert await discord.until(lambda: "Connected as" in bot.log, 30)
    discord.commands[guild_id] = []
    await discord.dispatch("GUILD_DELETE", {"id": guild_id}, guild_id)
    joined = {key: value for key, value in discord.guild_payload(discord.guild).items() if key != "unavailable"}
    await discord.dispatch("GUILD_CREATE", joined, guild_id)
    assert await discord.until(lambda: names(discord, guild_id) == names(discord), 30), bot.log


async def test_an_application_with_user_install_off_starts_and_plays(discord, launch):
    del discord.application["integration_types_config"]["1"]
    await (await launch()).stop()
    await launch()
    await start_session(discord)
    assert (discord.sync_count, discord.problems) == (1, [])


async def test_a_new_game_gives_the_invite_link_only_where_something_is_lacking(discord, launch):
    default_link, no_pins, complete = discord.add_guild("default link"), discord.guild, discord.add_guild("complete")
    discord.commands_only.add(default_link["id"])
    discord.give_role(discord.bot_user, discord.add_role("bot", EVERYONE | PIN_MESSAGES, complete))
    await launch()
    channels = [discord.add_channel("table", guild) for guild in (default_link, no_pins, complete)]
    absent, lacking, fine = await asyncio.gather(
        *(discord.slash("game create", {"name": "Tides"}, channel=channel) for channel in channels)
    )
    asked = sum(1 << bit for bit in (10, 11, 14, 15, 16, 38, 51))
    link = f"client_id={discord.bot_user['id']}&scope=bot+applications.commands&permissions={asked}"
    assert ("isn't a member" in absent.text, link in absent.text) == (True, True)
    assert ("needs **Pin Messages**" in lacking.text, link in lacking.text) == (True, True)
    assert ("Tides" in fine.text, "oauth2" in fine.text) == (True, False)


@pytest.mark.one_database
async def test_the_bot_knows_discords_id_for_each_command(server):
    listed = await server.env.bot.tree.fetch_commands()
    assert server.env.bot.command_ids == {command.name: command.id for command in listed} != {}


AMOUNT = {"name": "amount", "description": "How many", "type": 4, "required": False, "min_value": 0}
OURS = {"name": "give", "description": "Give", "type": 1, "options": [AMOUNT], "contexts": [0, 1]}


@pytest.mark.parametrize(
    ("change", "differing"),
    [
        ({"id": "7", "version": "8", "nsfw": False, "contexts": [1, 0], "default_member_permissions": None}, []),
        ({"options": [AMOUNT | {"required": None, "name_localizations": None}]}, []),
        ({"options": [AMOUNT | {"min_value": None}]}, ["give"]),
        ({"options": [AMOUNT | {"required": True}]}, ["give"]),
        ({"options": [AMOUNT | {"choices": [{"name": "None", "value": 0}]}]}, ["give"]),
        ({"options": []}, ["give"]),
        ({"description": "Take"}, ["give"]),
        ({"contexts": None}, ["give"]),
        ({"name": "old"}, ["give", "old"]),
    ],
)
def test_only_what_we_set_makes_a_command_differ(change, differing):
    assert differences([OURS], [OURS | change]) == differing
