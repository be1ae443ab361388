"""`twistkeeper check`"""

import re

import pytest

from tests.hosting.table import TWISTKEEPER, start_session
from tests.loopback import EVERYONE, PIN_MESSAGES, TOKEN


@pytest.fixture
def check(discord, tmp_path):
    """The exit code, the subjects at each level, and all that was printed."""

    async def run(**env):
        requests, logins = len(discord.requests), len(discord.identifies)
        process = await discord.launch([TWISTKEEPER, "check"], cwd=tmp_path, env=env, wait=False)
        code = await process.exited(60)
        assert {request["method"] for request in discord.requests[requests:]} <= {"GET"}
        assert (len(discord.identifies), TOKEN in process.log, "Traceback" in process.log) == (logins, False, False)
        found = {level: re.findall(rf"(?m)^{level} +(\w+):", process.log) for level in ("ok", "note", "FIX")}
        return code, found, process.log

    return run


async def test_before_the_first_start_it_says_what_is_to_come_and_makes_no_file(check, tmp_path):
    code, found, printed = await check()
    assert (code, found) == (0, {"ok": ["Database", "Token", "Servers"], "note": ["Install", "Commands"], "FIX": []})
    assert ("scope bot" in printed, "oauth2/authorize" in printed) == (True, True)
    assert "Attach Files, Read Message History, Pin Messages." in printed
    assert list(tmp_path.iterdir()) == []


async def test_a_running_bot_is_in_order_until_discord_loses_a_command(discord, launch, check):
    link = {"scopes": ["applications.commands", "bot"], "permissions": str(EVERYONE | PIN_MESSAGES)}
    discord.application["integration_types_config"]["0"] = {"oauth2_install_params": link}
    await launch()
    await start_session(discord)
    assert await discord.until(lambda: discord.phone(discord.user, discord.channel), 60)
    code, found, _ = await check()
    assert (code, found["ok"]) == (0, ["Database", "Token", "Install", "Servers", "Commands"])
    discord.commands[None] = [command for command in discord.commands[None] if command["name"] != "twists"]
    code, found, printed = await check()
    assert (code, found["FIX"], "in /twists: start the bot again" in printed) == (1, ["Commands"], True)


async def test_a_permission_that_the_add_app_button_leaves_out_is_named(discord, check):
    read_message_history = 1 << 16
    link = {"scopes": ["bot"], "permissions": str((EVERYONE | PIN_MESSAGES) & ~read_message_history)}
    discord.application["integration_types_config"]["0"] = {"oauth2_install_params": link}
    _, found, printed = await check()
    assert ("Install" in found["note"], "with Read Message History." in printed) == (True, True)


async def test_each_wrong_setting_of_the_application_gets_its_remedy(discord, check):
    discord.application |= {"interactions_endpoint_url": "https://example.org/", "bot_require_code_grant": True}
    del discord.application["integration_types_config"]["0"]
    code, found, printed = await check(DISCORD_GUILD_ID="7")
    assert (code, found["FIX"]) == (1, ["Application", "Application", "Install", "Commands"])
    for remedy in ("Interactions Endpoint URL", "Code Grant", "switch on Guild Install", "DISCORD_GUILD_ID"):
        assert remedy in printed


@pytest.mark.parametrize("token", ["", "not.the.token"])
async def test_a_bad_token_and_a_bad_database_are_both_reported(check, tmp_path, token):
    (tmp_path / "notes.db").write_text("Not a database. " * 20)
    code, found, printed = await check(DISCORD_TOKEN=token, DATABASE_URL="sqlite:///notes.db")
    assert (code, found["FIX"], "Reset Token" in printed) == (1, ["Database", "Token"], True)
