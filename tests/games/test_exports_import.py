"""Whatever the bot exports, it imports; and what it can't send, it says so."""

from dataclasses import replace

import discord
import pytest

from engine.formats.sheets import limits as sheet_limits
from engine.play.caller import Person
from engine.play.conflicts import resolving
from engine.play.history import undo
from engine.records.conflicts import Conflict
from engine.records.rows import Character, Effect, Plot
from engine.rules.refusals import LimitReached
from tests.campaign.world import caller, letters
from tests.support.ceilings import lower
from tests.support.sheets import CAST, npc

pytestmark = pytest.mark.one_database


# Each of these adds one thing, and returns the way to remove it.
async def plot(gm, name):
    await gm.does("plot start", name=name, price=3)
    return lambda: gm.does("plot manage", plot=name, action="veto")


async def cast_member(gm, name):
    await gm.imports(npc(name), "npc")
    return lambda: gm.does("npc delete", npc=name)


async def conflict(gm, name):
    await gm.does("conflict", against="Ada", character=f"{name} 3 2 4")
    opened = next(row for row in (await gm.table.stored()).rows if isinstance(row, Conflict) and row.state == "open")
    return lambda: as_gm(gm.table, resolving.cancel(opened.id))


async def effect(gm, name):
    async def clear():
        await gm.choose(await gm("effects"), "Clear", "Advantage")

    await gm.does("gm effect", description=name, level="minor", kind="advantage", character="Ada")
    return clear


def as_gm(table, use_case):
    return use_case(
        table.env.bot.runner, replace(caller(1, table.channel.id), person=Person(table.gm.member.id, "gina"))
    )


@pytest.mark.parametrize(
    ("limit", "add", "counted"),
    [
        ("OPEN_PLOTS", plot, lambda row: isinstance(row, Plot) and row.state == "open"),
        ("NPCS", cast_member, lambda row: isinstance(row, Character) and row.npc),
        ("OPEN_CONFLICTS", conflict, lambda row: isinstance(row, Conflict) and row.state == "open"),
        ("OPEN_EFFECTS", effect, lambda row: isinstance(row, Effect) and row.state == "open"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_undo_passes_no_ceiling_and_the_export_imports(table, monkeypatch, limit, add, counted):
    lower(monkeypatch, limit, 1)
    gm = table.gm
    await (await add(gm, "Alpha"))()
    removal = (await table.stored()).actions[-1]
    remove = await add(gm, "Omega")
    before = await table.stored()
    with pytest.raises(LimitReached, match="limit of 1 "):
        await as_gm(table, undo.undo(removal.id))
    assert await table.stored() == before
    await remove()
    await as_gm(table, undo.undo(removal.id))
    copy = table.guild.create_text_channel("copy")
    await gm.at(copy).does("game import", file=await (await gm("game export")).file())
    assert sum(map(counted, (await table.stored(copy)).rows)) == 1


async def test_undoing_an_unlink_passes_no_ceiling(table, monkeypatch):
    lower(monkeypatch, "CHANNELS", 2)
    first, second = (table.gm.at(table.guild.create_text_channel(name)) for name in ("first", "second"))
    await first.does("game link", game="Tides")
    await first.does("game unlink")
    unlinking = (await table.stored()).actions[-1]
    await second.does("game link", game="Tides")
    with pytest.raises(LimitReached, match="limit of 2 channels"):
        await as_gm(table, undo.undo(unlinking.id))


@pytest.mark.parametrize("form", ["text", "csv"])
async def test_a_cast_of_full_sheets_that_came_in_several_files_goes_back_in_one(table, form):
    for part in "ab":
        full = (npc(f"{part} {letters(number)}", more=f"Notes: {'😀' * 3_800}") for number in range(40))
        assert not (await table.gm.imports("\n".join(full), "npc")).refused
    name, data = await (await table.gm("npc export", format=form)).file()
    assert len(data) > 2**20
    elsewhere = table.gm.at(table.guild.create_text_channel("copy"))
    await elsewhere.does("game create", name="Copy")
    await elsewhere.does("npc import", file=(name, data))
    assert await (await elsewhere("npc export", format=form)).file() == (name, data)


async def test_a_cast_that_could_not_be_read_back_is_not_exported(table, monkeypatch):
    await table.gm.imports(CAST, "npc")
    monkeypatch.setattr(sheet_limits, "FILE_BYTES", 100)
    assert "too big for one file" in await table.gm("npc export")


@pytest.mark.parametrize("command", ["npc export", "session recap", "game export"])
async def test_a_file_over_the_upload_limit_is_left_out_and_the_asker_is_told(table, monkeypatch, command):
    await table.gm.imports(CAST, "npc")
    await table.alice.does("theme", theme="Wonder", description="Aurora", level="minor")
    monkeypatch.setattr(discord.Interaction, "filesize_limit", property(lambda _: 20, lambda *_: None))
    answer = await table.gm(command)
    assert not any(message.attachments for message in answer.messages)
    assert ("too big for a Discord upload" if command == "game export" else "couldn't be attached") in answer
