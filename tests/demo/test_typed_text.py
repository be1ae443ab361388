"""Text as people type it, through real commands: spoilers, codes, right-to-left names and scripts of many bytes."""

import re

import pytest

from bot.ui import rendering, text
from tests.loopback import walk
from tests.support.sheets import sheet

pytestmark = pytest.mark.one_database


def uncovered(components):
    """All the text of a message or form that can be read without opening a spoiler."""
    parts = list(walk(components))
    options = [option for part in parts for option in part.get("options", ())]
    labels = [part.get(key) or "" for part in parts + options for key in ("label", "description", "placeholder")]
    outside_bars = [piece for part in parts for piece in part.get("content", "").split("||")[::2]]
    return "\n".join([*labels, *outside_bars, *(str(part.get("items", "")) for part in parts)])


@pytest.mark.parametrize("name", ["ليلى", "נועה"])
async def test_a_right_to_left_name_leaves_the_numbers_beside_it_in_order(table, phone, name):
    player = await table.player("carol", sheet(name))
    receipt = await player("theme", theme="Action", description=f"{name} 2", level="minor")
    lines = await phone.lines(receipt)
    assert any(line.startswith(f"✨ {name[::-1]} gains") for line in lines), lines
    board = await phone.lines(await player("status"))
    assert re.search(f"{name[::-1]}.*\\n?●{{6}}○{{4}} 6/10", "\n".join(board)), board
    recap = " ".join(await phone.lines(await table.gm("session end")))
    assert "9 → 6/10" in recap.partition(name[::-1])[2]


async def test_a_spoiler_is_covered_wherever_it_shows(table, phone):
    typed = "He is ||" + "the butler " * 7 + "||"
    await table.gm.does("scene", title=typed)
    receipt = await table.alice.does("take-complication", level="minor", description=f"{typed} and ||a butler||")
    assert "He is ██" in "\n".join(await phone.lines(receipt))
    conflict = await table.alice.does("conflict", against="Guard 3 2 4", goal=typed)
    me = await table.alice("twists")
    forms = [await table.alice.click(me, "Theme"), await table.gm.click(conflict, "Resolve")]
    cards = [
        *(receipt, conflict, me),
        *[await table.gm(command) for command in ("effects", "status", "log")],
        await table.gm.click(conflict, "More"),
        recap := await table.gm("session end"),
    ]
    shown = [uncovered(card.message.components) for card in cards]
    shown += [uncovered(form.result.modal["components"]) for form in forms]
    assert [one for one in shown if "butl" in one] == []
    assert sum("He is" in one for one in shown) >= 8
    assert [part["spoiler"] for part in walk(recap.message.components) if "file" in part] == [True]


async def test_emoji_mentions_channels_and_times_show_as_typed_and_ping_nobody(table, phone):
    role = table.guild.create_role("Crew")
    typed = (
        f"<:fire:123456789012345678> {table.bob.member.mention} <@&{role.id}> <#{table.channel.id}> <t:1772825400:D>"
    )
    receipt = await table.alice("take-complication", level="minor", description=f"{typed} @everyone")
    assert typed in receipt.raw
    assert ":fire: @bob @Crew #table March 6, 2026 @everyone" in " ".join(await phone.lines(receipt))
    stored = table.env.backend.get_message(table.channel.id, receipt.message.id)
    assert (list(stored.ping_user_ids), list(stored.ping_role_ids), stored.mention_everyone) == ([], [], False)
    menus = uncovered((await table.gm("effects")).controls)
    assert ":fire: @someone @role #channel 2026-03-06 19:30 UTC" in menus


async def test_the_link_back_from_a_note_has_no_backslashes(table, phone):
    speaker = await table.player("_dark*lord_", sheet("Cy"))
    message = await speaker.member.send(table.channel, "Remember the key")
    form = table.alice._seen(await table.alice.member.context_menu(table.channel, "Make a note", message))
    assert "from ˍdark∗lordˍ's message" in await phone.lines(await table.alice.submit(form))


@pytest.mark.parametrize("sentence", ["古い部隊が港を守っている。", "Его старый отряд охраняет док. "])
async def test_the_gms_full_list_of_effects_is_paged_by_bytes(table, sentence):
    words = [f"{number:02} {sentence * 40}"[: 500 if number % 12 > 9 else 200].strip() for number in range(12)]
    for description in words:
        await table.gm.does("gm effect", character="Ada", level="minor", kind="complication", description=description)
    page, read, offered = await table.gm("effects"), "", []
    while True:
        assert rendering.size_in_bytes(page.message.components) <= text.MOST_BYTES
        read += page.text
        offered += [option["value"] for option in page.controls[0]["options"]]
        if "Next" not in page.labels:
            break
        await table.gm.click(page, "Next")
    assert [read.count(one) for one in words] == [1] * 12
    assert len(set(offered)) == 12


async def test_two_effects_with_the_same_words_are_told_apart(table):
    for _ in range(2):
        await table.gm.does("gm effect", character="Ada", level="minor", kind="complication", description="Bruised")
    first, second = (option["label"] for option in (await table.gm("effects")).controls[0]["options"])
    assert (first[-4:], second[-4:]) == (" (1)", " (2)")
