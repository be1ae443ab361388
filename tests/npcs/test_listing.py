"""`/npc list`, for the GM and for players."""

import pytest

from tests.loopback import walk
from tests.support.sheets import npc

PORTRAIT = "https://example.com/quill.png"
CAST = "\n".join(
    [
        npc("Quill", more=f"Faction: Wardens\nWants: Revenge on Zoë\nPortrait: {PORTRAIT}"),
        npc("Mara", professions="Smuggler 3"),
        npc("Shade", more="Hidden: yes\nNotes: 港の番人"),
        "Name: Ferryman\nNotes: " + "He rows all day. " * 8 + "He has a glass eye.",
    ]
)
NAMES = ["Ferryman", "Mara", "Quill", "Shade"]


def named(seen):
    return [line.partition(" · ")[0] for line in seen.text.splitlines() if line.partition(" · ")[0] in NAMES]


async def introduce(gm, name):
    return await gm.click(await gm("npc show", npc=name), "Introduce")


async def test_the_gm_finds_an_npc_by_any_word_of_its_sheet_in_one_interaction(table):
    gm = table.gm
    await gm.imports(CAST, "npc")
    assert "Mara\nSmuggler 3\nQuill\nFaction: Wardens\nShade · *hidden*\n港の番人" in await gm("npc list")
    searches = {"ZOE": ["Quill"], "smugg": ["Mara"], "番人": ["Shade"], "police order": ["Quill", "Shade"], "ard": []}
    assert {words: named(await gm("npc list", search=words)) for words in searches} == searches
    assert "Quill\nWants: Revenge on Zoë" in await gm("npc list", search="revenge")
    found = await gm.fill(await gm("npc list"), "Search", search="glass")
    assert "…has a glass eye." in found
    assert "He rows all day" in await gm.choose(found, "Open one", "Ferryman")
    assert "no word in “?!”" in await gm("npc list", search="?!")


@pytest.mark.one_database
async def test_a_search_holds_from_page_to_page(table):
    rows = "".join(f"Guard {number},{'Wardens' if number % 2 else 'Rebels'}\n" for number in range(60))
    await table.gm.imports(f"Name,Faction\n{rows}", "npc")
    last = await table.gm.click(await table.gm("npc list", search="faction: wardens"), "Next")
    assert ("30 NPCs" in last, "Page 2 of 2" in last, last.text.count("Wardens")) == (True, True, 5)


@pytest.mark.parametrize("later_actions", [0, 16], ids=["just now", "filed"])
async def test_a_player_sees_those_met_with_their_portraits_and_public_effects_and_nothing_else(table, later_actions):
    gm, alice = table.gm, table.alice
    await gm.imports(CAST, "npc")
    await alice.does("read", target="Mara")
    await gm.click(await introduce(gm, "Mara"), "Undo")
    await gm.does("gm effect", character="Shade", level="minor", kind="advantage", description="Cloaked")
    await gm.does("gm effect", character="Quill", level="major", kind="complication", description="A limp")
    await gm.does("gm effect", character="Quill", level="major", kind="advantage", description="Poison", secret=True)
    await gm.does("session end")
    await gm.does("session start")
    assert not (await introduce(gm, "Ferryman")).private
    for _ in range(later_actions):
        await gm.does("scene")
    listed = await alice("npc list")
    assert listed.private
    assert listed.text.splitlines() == [
        "🎭 Met so far: 2 NPCs",
        *("Ferryman", "Last seen in session 2"),
        *("Quill", "Last seen in session 1", "▼ Major Complication", "A limp"),
    ]
    assert [part["media"]["url"] for part in walk(listed.message.components) if "media" in part] == [PORTRAIT]
    searches = {"limp": ["Quill"], "ferry": ["Ferryman"]}
    searches |= {secret: [] for secret in ("wardens", "police", "glass", "poison", "cloaked", "shade", "mara")}
    assert {words: named(await alice("npc list", search=words)) for words in searches} == searches


async def test_a_fight_or_a_reveal_is_a_meeting_and_a_hidden_npc_is_never_listed(table):
    gm, alice = table.gm, table.alice
    await gm.imports(CAST, "npc")
    await gm.does("conflict", against="Ada", character="Mara")
    await gm.does("conflict", against="Bo", character="Shade")
    effect = await gm.does("gm effect", character="Mara", level="minor", kind="advantage", description="Lucky")
    assert (effect.private, named(await alice("npc list"))) == (False, ["Mara"])
    await gm.click(await gm("npc show", npc="Shade"), "Reveal")
    assert named(await alice("npc list")) == ["Shade", "Mara"]
    await gm.submit(await gm("npc edit", npc="Mara"), sheet=npc("Mara", more="Hidden: yes"))
    assert named(await alice("npc list")) == ["Shade"]


@pytest.mark.one_database
async def test_the_lists_take_few_rows_on_a_phone(table, phone):
    await table.gm.imports(
        CAST + "\nName: ليلى\nWants: 3 boats\nName: Her Serene Highness the Dowager of the Outer Moons", "npc"
    )
    for name in ("Quill", "ليلى", "Her Serene"):
        await introduce(table.gm, name)
    assert await phone.rows(await table.gm("npc list")) <= 15
    assert await phone.rows(await table.alice("npc list")) <= 9
