"""The real `twistkeeper demo` process, and its page in real Chromium."""

import asyncio
import os
import re
import signal
import socket
import sys
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import pytest
from playwright.async_api import expect

from bot.demo import guide, past
from bot.demo.acting import Actor
from bot.demo.stage import open_stage
from tests.demo.browser import open_tab
from tests.support.seen import Seen
from tests.support.sheets import sheet

GUIDE = "Welcome to the demo"


@asynccontextmanager
async def demo(folder, *arguments):
    # The demo must ignore the host's settings, however bad.
    environment = {**os.environ, "TMPDIR": str(folder), "DATABASE_URL": "nonsense", "SHARD_IDS": "nonsense"}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", "--no-browser", *arguments),
        cwd=folder,
        env=environment,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(300):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


async def address(process):
    greeting = (await process.stdout.readuntil(b"Nothing is kept.")).decode()
    assert "Gina is the GM" in greeting
    return re.search(r"http://127\.0\.0\.1:\d+/\S+", greeting)[0]


async def assert_stops_cleanly(process, folder):
    _, errors = await process.communicate()
    assert (process.returncode, errors.decode()) == (0, "")
    assert list(folder.iterdir()) == []


async def test_a_visitor_can_use_commands_buttons_forms_and_files_as_anyone(chromium, tmp_path, tmp_path_factory):
    expect.set_options(timeout=30_000)
    async with demo(tmp_path) as process, open_tab(chromium, await address(process)) as tab:
        board = tab.card("Session 3: Dead Air")
        await expect(tab.card(GUIDE)).to_be_in_viewport(ratio=1)
        await expect(tab.page.locator(".pings-viewer", has_text="offered Bad Luck")).to_be_in_viewport()
        await tab.card(GUIDE).get_by_role("link", name="the board").click()
        await expect(board.get_by_role("button", name="Me", exact=True)).to_be_in_viewport()

        await tab.begin("theme")
        await expect(tab.page.locator(".command-suggestion")).to_have_count(3)
        await tab.type("theme", "intr")
        await tab.pick("Old Favours")
        await tab.type("description", "The clerk owes me")
        await tab.send()
        await expect(tab.card().locator("blockquote")).to_have_text("The clerk owes me")
        await expect(tab.card().locator(".markdown-subtext").first).to_contain_text("Intrigue (Old Favours)")

        await tab.run("twists")
        await expect(tab.card().get_by_role("button", name="Theme")).to_be_in_viewport()
        await tab.press("Theme")
        await tab.submit(description="So does the pilot", level="Minor")
        await expect(tab.card("So does the pilot")).to_contain_text("5/10")
        await expect(board).to_contain_text("5/10")

        await tab.become("Sam")
        await expect(tab.card("Only you can see this")).to_have_count(0)
        await tab.press("Me")
        await tab.press("Pick a ready-made")
        await tab.press("See Suvi")
        await tab.submit()
        await expect(board).to_contain_text("Suvi Anselm")
        (file := tmp_path_factory.mktemp("upload") / "sheet.txt").write_text(sheet("Bo Reyes"))
        await tab.run("character import", file=file)
        await expect(tab.card("Bo Reyes")).to_be_visible()

        await tab.become("Gina")
        await tab.press("Cast", on=GUIDE)
        await expect(tab.card()).to_contain_text(re.compile("The Understudy.*hidden"))
        await tab.run("npc create")
        await tab.form.get_by_role("button", name="Cancel").click()
        await tab.run("game add-gm", user=">Tom")
        await expect(tab.card()).to_contain_text(re.compile("Tom .*GM"))

        await tab.go_to("the-relay")
        await expect(tab.card("Splitting the party")).to_be_in_viewport()
        await tab.run("scene", who="Juniper", title="Inside the relay")
        await tab.run("gm cutscene", character="party", hazard="The airlock blows")
        await expect(tab.card().get_by_text("is in peril")).to_have_text(re.compile(r"^\W*Juniper Oke is in peril$"))
        await tab.go_to("table")
        await expect(board).to_contain_text("Inside the relay")
        await board.get_by_role("link", name="to escape peril").click()
        await expect(tab.card("The airlock blows")).to_be_in_viewport()
        await tab.card("Splitting the party").locator(".command-mention").click()
        await expect(tab.page.locator("#channel-composer-input")).to_have_value("/scene")

        await tab.go_to("table")
        await tab.card(GUIDE).get_by_role("link", name="sessions 1 and 2").click()
        await expect(tab.card("Session 2: Salvage Rights")).to_contain_text("Captain Marrow succeeded")

        await tab.page.locator(".session-menu summary").click()
        await tab.page.get_by_role("button", name="End preview session").click()
        await assert_stops_cleanly(process, tmp_path)


@pytest.mark.parametrize(("stop", "after"), [(signal.SIGINT, b"Playing"), (signal.SIGTERM, b"Nothing is kept.")])
async def test_a_signal_stops_the_demo_and_removes_its_database(tmp_path, stop, after):
    async with demo(tmp_path) as process:
        await process.stdout.readuntil(after)
        assert len(list(tmp_path.glob("*/demo.db"))) == 1
        process.send_signal(stop)
        await assert_stops_cleanly(process, tmp_path)


async def test_a_taken_port_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        async with demo(tmp_path, "--port", str(port)) as process:
            _, errors = await process.communicate()
    assert process.returncode == 1
    assert errors.decode() == f"Port {port} is taken or not allowed. Leave --port out to get a free one.\n"
    assert list(tmp_path.iterdir()) == []


async def test_the_guides_buttons_show_the_campaigns_past_and_its_secrets_only_to_the_gm(no_fault):
    now = datetime(2030, 5, 1, tzinfo=UTC)
    async with open_stage(now - past.LENGTH) as stage:
        landmarks = await past.play(stage, now)
        await guide.post(stage, landmarks)
        welcome = stage.channel.history()[-1]

        async def press(member, label):
            return Seen(await member.click(welcome, label=label))

        priya = stage.players[0]
        assert "Her warrant is revoked" in await press(priya, "Me")
        projects = await press(priya, "Projects")
        assert ("Six weeks" in projects, "Waiting for the GM" in projects) == (True, True)
        assert "A month in dry dock" in Seen(None, landmarks.previously)
        _, chronicle = await (await press(priya, "Chronicle")).file()
        told = ("The audit", "Read the order", "Boarded at the buoy", "Hold the hatch", "lend the party a tug")
        assert [words for words in told if words not in chronicle.decode()] == []

        cast = await press(stage.gm, "Cast")
        assert ("The Salvagers" in cast, "Old Pell" in cast) == (True, True)
        secrets = {"Cast": "Understudy", "Effects": "A tracker", "Prepared": "Dock Nine", "Downtime": "A tracker"}
        for label, secret in secrets.items():
            assert secret in await press(stage.gm, label)
            assert secret not in (await press(priya, label)).text + chronicle.decode()

        with pytest.raises(RuntimeError, match="didn't take a step"):
            await Actor(priya, stage.channel).run("session end")


async def test_nudge_works_again_once_the_demos_clock_has_moved_on():
    now = datetime(2030, 5, 1, tzinfo=UTC)
    async with open_stage(now) as stage:
        await stage.create_game()
        await stage.start_session()
        opened = await stage.gm.slash(stage.channel, "conflict", against="party", character="Dock Wardens")
        more = await stage.gm.click(opened.response, label="More")
        await stage.gm.click(more.response, label="Nudge")
        assert (await stage.gm.click(more.response, label="Nudge")).response.ephemeral

        stage.set_clock(now + timedelta(days=3))
        await stage.gm.click(more.response, label="Nudge")
        assert set(re.findall(r"<@\d+>", stage.channel.history()[-1].content)) >= {
            player.mention for player in stage.players
        }
