"""Keep what a release makes of a rich game, for every later version to open: python -m tests.releases.pin COMMIT

The commit's own code runs, in this environment. It needs git and PostgreSQL's programs.
"""

import asyncio
import copy
import gzip
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.releases import campaign
from tests.releases.running import WORLD, action_of, controls, environment, started
from tests.support.postgres import Postgres, find_programs

HERE = Path(__file__).parent


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


async def record(running, result):
    """The interaction as Discord sent it, and what the release made of it."""
    sent = {key: result.payload[key] for key in ("type", "data", "channel_id")}
    sent |= {"user_id": result.user["id"], "message_id": result.payload.get("message", {}).get("id")}
    outcome = await running.outcome(result)
    await running.go_back()
    return sent | {"outcome": outcome}


async def press_everything(running):
    """Each control, by the first person whom it accepts, and each different form that it opens for anyone."""
    discord, presses, shapes = running.discord, [], set()
    for message in copy.deepcopy(list(discord.messages.values())):
        viewer = discord.viewers.get(message["id"])
        people = [discord.users[viewer]] if viewer else [user for user in discord.users.values() if "bot" not in user]
        for control in controls(message):
            offered = [option["value"] for option in control.get("options", ())]
            choice = {"values": offered[: control.get("min_values") or 1]} if offered else {}
            tries, forms = [], []
            for user in people:
                result = await discord.click(message, custom_id=control["custom_id"], user=user, quiet=0, **choice)
                tries.append(await record(running, result))
                if result.modal:
                    forms += await submit_if_new(running, result, shapes)
                elif not tries[-1]["outcome"]["refused"]:
                    break
            presses += [min(tries, key=lambda press: press["outcome"]["refused"]), *forms]
    return presses


async def submit_if_new(running, opened, shapes):
    form = opened.modal
    shape = (action_of(form), *(field["custom_id"] for field in controls(form)))
    if shape in shapes:
        return []
    submitted = await record(running, await running.discord.submit(opened, campaign.answers(form)))
    if submitted["outcome"]["refused"]:
        return []
    shapes.add(shape)
    return [submitted | {"form": form}]


def postgres_dump(release):
    """The same game, as the release's own `move` writes it."""
    with Postgres() as server:
        url = server.new_database()
        release("-m", "bot", "move", url)
        dump = output(find_programs() / "pg_dump", "--inserts", "--no-owner", "--no-privileges", url)
    # What is left out differs between versions of PostgreSQL.
    return re.sub(rb"(?m)^(--|\\|SET |SELECT pg_catalog.set_config).*\n", b"", dump)


def left_out(interface, exported, presses):
    """The release's buttons and records that the pinned game never used. An export has no channels."""
    listed = re.findall(r"(?m)^button (.*)|^record (\w+)", interface.decode())
    used = {action_of(press["data"]) for press in presses if not press["outcome"]["refused"]}
    used |= set(re.findall(r'"(\w+)"', exported.decode()))
    return sorted({button or record for button, record in listed} - used - {"Channel"})


async def pin(commit, folder):
    source, url = folder / "source", f"sqlite:///{folder}/game.db"
    source.mkdir()
    output("tar", "-x", "-C", source, input=output("git", "archive", commit, cwd=HERE.parents[1]))

    def release(*arguments):
        return output(sys.executable, *arguments, env=environment(source, url), cwd=folder)

    assert str(source).encode() in release("-c", "import bot, engine; print(bot.__file__)")
    async with started(source, url, folder) as running:
        exports = await campaign.play(running.discord)
        assert await running.bot.stop() == 0
        async with running.engine.begin() as connection:
            # What Fix reads back has to last as long as the pin does.
            await connection.exec_driver_sql("UPDATE draft SET expires_at = '2999-01-01 00:00:00.000000'")
        running.discord.messages = {
            key: message for key, message in running.discord.messages.items() if controls(message)
        }
        world = {name: getattr(running.discord, name) for name in WORLD} | {"commands": running.discord.commands[None]}
    release("-m", "bot", "backup", "kept.db")
    files = {"sqlite.db": (folder / "kept.db").read_bytes(), "postgres.sql": postgres_dump(release)}
    async with started(source, url, folder, copy.deepcopy(world)) as running:
        await running.keep()
        presses = await press_everything(running)
        running.assert_no_fault()
    files |= {"export.json": exports[0], "players-export.json": exports[1]}
    files["discord.json"] = json.dumps({"world": world, "presses": presses}).encode()
    (target := HERE / commit).mkdir(exist_ok=True)
    for name, data in files.items():
        (target / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))
    (target / "engine.json").write_bytes(release(HERE / "promised.py"))
    (target / "interface.txt").write_bytes(interface := release(HERE / "interface.py"))
    print(f"Pinned {len(world['messages'])} messages and {len(presses)} presses in {target}")
    if missing := left_out(interface, exports[0], presses):
        print(f"Not in the game, so add them to campaign.py and pin again: {', '.join(missing)}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        short = output("git", "rev-parse", "--short", f"{sys.argv[1]}^{{commit}}", cwd=HERE, text=True).strip()
        asyncio.run(pin(short, Path(scratch)))
