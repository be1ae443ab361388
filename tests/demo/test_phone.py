"""The `phone` fixture, by which other tests measure cards, agrees with the demo's real page."""

from datetime import UTC, datetime

import discord
import pytest
from PIL import Image

from bot.demo.stage import open_stage
from bot.ui import Card
from tests.conflicts.fights import ADAS
from tests.demo.browser import open_tab
from tests.support.seen import Seen

LONG = "The night clerk owes me a favour from the long winter of the dock strike"


async def test_the_phone_draws_a_card_as_large_as_the_demo_does_and_the_demo_highlights_a_ping(chromium, phone):
    async with open_stage(datetime(2030, 5, 1, tzinfo=UTC)) as stage:
        await stage.create_game()
        await stage.start_session()
        priya = stage.players[0]
        seen = Seen(await priya.slash(stage.channel, "theme", theme="Intrigue", description=f"{LONG} {priya.mention}"))
        drawn = await (await phone.show(seen)).locator(".component-container").bounding_box()
        await stage.gm.send(stage.channel, f"{priya.mention}, it is your move")
        async with stage.page() as page, open_tab(chromium, page.url) as tab:
            real = await tab.card("night clerk").locator(".component-container").bounding_box()
            assert (drawn["width"], drawn["height"]) == (real["width"], real["height"])
            session_began, her_move = await tab.page.locator(".pings-viewer").all_inner_texts()
            assert "has begun" in session_began
            assert "@Priya, it is your move" in her_move


@pytest.mark.one_database
async def test_wrapped_rows_are_counted_and_forms_and_charts_are_drawn(table, phone, tmp_path):
    short = await table.alice("theme", theme="Wonder", description="Short")
    long = await table.bob("theme", theme="Action", description=LONG)
    lines = await phone.lines(long)
    assert LONG not in lines
    assert LONG in " ".join(lines)
    assert "Undo" not in lines
    assert await phone.rows(long) > await phone.rows(short)

    form = await table.alice.click(await table.alice("twists"), "Theme")
    assert "What happens" in await phone.lines(form)
    assert await (await phone.show(form)).get_by_label("Trivial").is_checked()
    await phone.picture(form, tmp_path / "form.png")
    assert Image.open(tmp_path / "form.png").height > 844

    recap = await phone.show(await table.gm("session end"))
    assert await recap.locator("img[alt^='Chart']").evaluate("chart => chart.naturalWidth") == 780


@pytest.mark.one_database
async def test_the_demo_draws_what_it_cannot_look_up_and_backslashes_in_links_as_discord_does(table, phone):
    channel = table.env.bot.get_partial_messageable(table.channel.id)
    await channel.send("<@1> <@&2>\n<#3> <:fire:4>\n[a\\_b](https://a.example)")
    assert await phone.lines(table.notices()[-1]) == ["@unknown-user @unknown-role", "#unknown :fire:", "a\\_b"]
    await channel.send(**table.env.bot.render(Card(["[a\\_b \\*](https://a.example)\n\nc"])))
    assert await phone.lines(table.posted()[-1]) == ["a_b ∗", "", "c"]


@pytest.mark.one_database
async def test_a_form_with_a_long_choice_and_many_effects_keeps_to_the_phones_width_and_to_menus(table, phone):
    name = "Wilhelmina Maximiliana von Hohenzollern-Waldburg"
    for words in ("Fog", "Hail"):
        await table.gm.does("gm effect", character="the world", level="minor", kind="complication", description=words)
    duel = await table.alice.does("conflict", against=f"{name} 5 5 5", **ADAS)
    form = await table.gm.click(duel, "Resolve")
    assert (await (await phone.show(form)).bounding_box())["width"] <= 390
    assert form.fields["counted"]["type"] == discord.ComponentType.select.value
