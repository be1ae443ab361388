"""Keeping the cast."""

import pytest

from tests.support.sheets import CAST, SAMPLES, npc, sheet


@pytest.mark.one_database
async def test_revealing_an_npc_by_editing_it_tells_the_table_only_its_name(table):
    await table.gm.imports(npc("Shade", more="Hidden: yes"), "npc")
    await table.gm.imports(npc("Shade", more="Hidden: no"), "npc")
    assert table.posted()[-1].text == "🎭 Shade is revealed"


async def test_the_cast_is_imported_whole_or_not_at_all_and_exports_as_it_came(table):
    assert (await table.gm.imports(CAST + "\n" + sheet("Themed"), "npc")).refused
    assert "0 NPCs" in await table.gm("npc list")
    assert "3 NPCs added" in await table.gm.imports((SAMPLES / "cast.csv").read_bytes(), "npc")
    _, text = await (await table.gm("npc export")).file()
    name, csv = await (await table.gm("npc export", format="csv")).file()
    assert name == "cast.csv"
    assert "3 NPCs updated" in await table.gm.imports(csv, "npc")
    assert (await (await table.gm("npc export")).file())[1] == text
    assert "Zoë O’Neil · *hidden*" in await table.gm("npc list")


async def test_an_npc_is_made_edited_revealed_and_deleted(table):
    gm = table.gm
    assert (await gm.submit(await gm("npc create"), sheet=npc("Shade", more="Hidden: yes"))).private
    assert "already has Shade" in await gm.submit(await gm("npc create"), sheet=npc("shade"))
    await gm.submit(await gm("npc edit", npc="Shade"), sheet=npc("Umbra", "Biotech 5", more="Hidden: yes"))
    shown = await gm("npc show", npc="Umbra (hidden NPC)")
    assert "Biotech 5" in shown
    assert not (await gm.click(shown, "Reveal")).private
    assert "can't be undone" in await gm("undo")
    await gm.does("gm effect", character="Umbra", level="major", kind="advantage", description="Wings")
    deleted = await gm("npc delete", npc="Umbra")
    assert "Wings" not in await table.alice("effects")
    assert (await gm.click(deleted, "Undo")).private
    assert "Wings" in await table.alice("effects")


async def test_autocomplete_offers_25_and_finds_the_last(table):
    await table.gm.imports(
        "\n".join(npc(f"Guard {chr(65 + n // 26)}{chr(97 + n % 26)}") for n in range(30)) + "\n" + npc("Zed 100%"),
        "npc",
    )
    assert len(await table.gm.suggestions("npc show", "npc")) == 25
    assert list(await table.gm.suggestions("npc show", "npc", "%")) == ["Zed 100% (NPC)"]
    ((label, value),) = (await table.gm.suggestions("npc show", "npc", "guard bd")).items()
    assert "Guard Bd" in await table.gm("npc show", npc=label)
    assert "Guard Bd" in await table.gm("npc show", npc=value)
