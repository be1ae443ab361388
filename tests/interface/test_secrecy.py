"""Changing what players may not know changes nothing that a player can get."""

import json
import re

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support.databases import empty
from tests.support.sheets import npc
from tests.support.table import Table

# Approaches that all total 24, which is public: Core Value, Profession, Capability, the GM's adjustment.
SAME_TOTAL = [(4, 2, 4, 0), (5, 3, 3, 0), (3, 5, 4, -2), (5, 5, 2, 2), (1, 4, 4, 1)]
USUAL = {
    "approach": SAME_TOTAL[0],
    "value": "Order",
    "capability": "Metatech",
    "unused": 1,
    "name": "Shade",
    "notes": "none",
    "edits": 0,
    "others": 0,
}
SECRETS = st.fixed_dictionaries(
    {
        "approach": st.sampled_from(SAME_TOTAL[1:]),
        "value": st.sampled_from(["Greed", "Fear"]),
        "capability": st.sampled_from(["Biotech", "Nanotech"]),
        "unused": st.integers(2, 5),
        "name": st.sampled_from(["Wardrobe", "Ada Voss", "Zed", "Second Self"]),
        "notes": st.sampled_from(["The butler did it", "A spy"]),
        "edits": st.integers(1, 3),
        "others": st.sampled_from([1, 30]),
    }
)


def cast(secret):
    value, profession, capability, _ = secret["approach"]
    scores = (
        f"{secret['capability']} {capability}, Stringtech {secret['unused']}",
        f"{secret['value']} {value}",
        f"Police {profession}, Spy {secret['unused']}",
    )
    extras = [npc(f"Agent {chr(65 + n // 26)}{chr(97 + n % 26)}", more="Hidden: yes") for n in range(secret["others"])]
    return "\n".join(
        [npc("Warden", *scores, f"Notes: {secret['notes']}"), npc(secret["name"], *scores, "Hidden: yes"), *extras]
    )


def without_ids(text):
    """Ours are random, and simcord's count every message, the GM's private ones too."""
    return re.sub(r"\b[0-9a-f]{12}\b|#[0-9a-f]{8}\b|\d{17,}", "id", text)


async def play(table, secret):
    gm, bob, got = table.gm, table.bob, []
    await table.begin()
    await gm.imports(cast(secret), "npc")
    hidden = f"{secret['name']} (hidden NPC)"
    adas = await table.alice.does("theme", theme="Wonder", description="Dawn")
    for _ in range(secret["edits"]):
        await gm.does("gm effect", character=hidden, level="major", kind="complication", description=secret["notes"])
        await gm.does("gm reserve", character="Warden (NPC)", amount=-1)
    picks = {
        "core_value": secret["value"],
        "profession": "Police",
        "capability": secret["capability"],
        "adjust": secret["approach"][3],
    }
    for attacker in ("Warden (NPC)", hidden):
        card = (await gm.does("conflict", against="Bo", character=attacker, **picks)).followup()
        form = await bob.click(card, "Approach")
        await bob.submit(form, core_value="Loyalty", profession="Soldier", capability="Biotech")
        more = await bob.click(card, "More")
        got += [more.raw, await bob.click(more, "Details")]
        got += [card.raw, (await bob.click(card, "Declare")).result.modal, await bob("status")]
        await gm.fill(card, "Resolve")
        got.append((await bob.click(card, "Describe")).result.modal)
    got += [await table.alice.click(adas, "Undo"), await table.alice.imports(npc("Second Self"))]
    for typed in ("", "Ward", "Shade", "Agent"):
        for command, option in (
            ("conflict", "against"),
            ("theme", "target"),
            ("theme", "counters"),
            ("log", "character"),
            ("npc show", "npc"),
            ("gm effect", "character"),
            ("conflict", "character"),
        ):
            got.append(await bob.suggestions(command, option, typed))
        if typed:
            got += [
                await bob.suggestions("conflict", "core-value", "", character=typed),
                await bob("effects", character=typed),
                await bob("log", character=typed),
                await bob("conflict", against=typed + "e"),
                await bob("conflict", against=f"2 {typed}s 1 1 1", preview=True),
            ]
    got.append(await table.alice("read", target="Shade"))
    await gm.does("gm effect", character=hidden, level="minor", kind="advantage", description=secret["notes"])
    await gm.click(await gm("scene"), "Clear Minors")
    log = await bob("log")
    while "Older" in log.labels:
        got.append(log.raw)
        await bob.click(log, "Older")
    got += [log, await bob("twists"), await bob("effects"), await bob("game settings")]
    downloads = (
        await bob("game export"),
        await bob.click(await bob("privacy"), "Download mine"),
        await gm("session end"),
    )
    # A file's records come in the order of their random ids.
    files = [without_ids((await one.file())[1].decode()) for one in downloads]
    got += [sorted(line.rstrip(",") for line in file.splitlines()) for file in files] + table.posted()
    shown = [[one.raw, one.message.components] if hasattr(one, "raw") else one for one in got]
    return [without_ids(json.dumps(one, ensure_ascii=False)) for one in shown]


@pytest.fixture
def outputs(database_url, open_databases):
    async def in_a_new_game(secret):
        database = open_databases[database_url]
        await database.write(empty)
        async with Table(database_url, database) as table:
            return await play(table, secret)

    return in_a_new_game


@pytest.fixture
async def usual(outputs):
    return await outputs(USUAL)


@pytest.mark.slow
@pytest.mark.one_database
@settings(max_examples=3, phases=[Phase.generate])
@given(secret=SECRETS)
async def test_what_players_may_not_know_changes_nothing_that_they_get(outputs, usual, secret):
    assert any("· **24**" in one for one in usual)
    assert await outputs(secret) == usual
