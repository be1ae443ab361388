"""Away from any game: in a DM, and in a server that the bot isn't in."""

import pytest

from tests.faults.audit import query
from tests.faults.rig import Game, refused

QUICK = {"against": "Guard 3 2 4", "core-value": "4", "profession": "2", "capability": "5"}


def every_command(discord, nodes=None, path=()):
    """Each one's name, and something for each option that it requires."""
    samples = {3: "Ada", 4: 1, 6: discord.user, 11: ("ada.txt", b"Name: Ada")}
    for node in nodes or [command for command in discord.commands[None] if command.get("type", 1) == 1]:
        options = node.get("options", [])
        if any(option["type"] <= 2 for option in options):
            yield from every_command(discord, options, (*path, node["name"]))
            continue
        required = [option for option in options if option.get("required")]
        values = [
            option["choices"][0]["value"] if option.get("choices") else samples[option["type"]] for option in required
        ]
        yield " ".join((*path, node["name"])), dict(zip((option["name"] for option in required), values, strict=True))


@pytest.fixture(params=["a DM", "a server without the bot"])
def away(request, shared):
    """Discord offers only a few commands there, but an old client could send any, so all are let through."""
    discord = shared.discord
    for command in discord.commands[None]:
        command["contexts"] = [0, 1]
    discord.as_guest = request.param != "a DM"
    guests = discord.as_guest
    yield Game(discord, discord.add_channel("far", discord.add_guild("Far")) if guests else discord.dm(discord.user))
    discord.as_guest = False


async def test_every_command_gets_an_answer_or_a_private_refusal_and_stores_nothing(shared, away):
    results = {name: await away.ask(name, options) for name, options in every_command(shared.discord)}

    assert len(results) > 40
    assert {name for name, result in results.items() if not refused(result)} <= {"help", "rules", "privacy"}
    assert not refused(results["help"])
    assert all(result.ephemeral for result in results.values() if refused(result))
    assert await query(shared.url, "SELECT * FROM game") == [[]]
    assert (shared.discord.problems, " ERROR " in shared.log) == ([], False)


async def test_a_conflict_of_plain_numbers_needs_no_game(away):
    result = await away.ask("conflict", QUICK)
    assert ("decisive victory" in result.text.lower(), result.ephemeral) == (True, False)
