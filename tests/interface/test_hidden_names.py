"""A GM is asked before anything that they type for the table names something hidden."""

import pytest

from tests.support.sheets import npc, sheet

pytestmark = pytest.mark.one_database
ADAS = {"core_value": "Curiosity", "profession": "Researcher", "capability": "Cognitech"}


def command(name, field, **options):
    return lambda table, words: table.gm(name, **options, **{field: words})


async def reword(table, words):
    await table.gm.does("gm effect", character="Ada", level="minor", kind="advantage", description="Calm")
    effect = await table.gm.choose(await table.gm("effects"), "Heal", "Ada")
    return await table.gm.fill(effect, "Reword", description=words)


async def fill_in(table, words):
    taken = await table.alice.does("take-complication", level="minor", description="Followed")
    return await table.gm.fill(taken, "Fill in", details=words)


async def next_session(table, words):
    return await table.gm.click(await table.gm("session start", title=words), "End it and start the next")


async def first_session(table, words):
    await table.gm.does("session end")
    return await table.gm("session start", title=words)


async def narration(table, words):
    card = await table.alice.does("conflict", against="Guard 3 2 4", **ADAS)
    return await table.gm.fill(card, "Resolve", narration=words)


async def gift_form(table, words):
    return await table.gm.fill(await table.gm.more(), "Gift", character="Ada", reason=words)


async def sheet_file(table, words):
    return await table.gm.imports(sheet("Cy") + f"\nNotes: {words}", player=table.person("carol"))


WAYS = {
    "note": command("note", "text"),
    "scene": command("scene", "title"),
    "bad luck": command("gm bad-luck", "description", character="Ada", level="minor"),
    "cutscene": command("gm cutscene", "hazard", character="Ada"),
    "effect": command("gm effect", "description", character="Ada", level="minor", kind="advantage"),
    "plot": command("plot start", "name", price=5),
    "gift": command("gm twists", "reason", character="Ada", amount=1),
    "goal": command("conflict", "goal", character="Ada", against="Guard 3 2 4"),
    "for a player": command("take-complication", "description", character="Ada", level="minor"),
    **{way.__name__: way for way in (reword, fill_in, next_session, first_session, narration, gift_form, sheet_file)},
}


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
async def test_the_gm_is_asked_before_their_words_name_a_hidden_npc(table, way):
    await table.gm.imports(npc("Admiral Sörrel", more="Hidden: yes"), "npc")
    asked = await way(table, "sorrel's spies")
    assert (asked.private, "may give away Admiral Sörrel" in asked) == (True, True)
    assert "sorrel's spies" not in repr(await table.stored())
    await table.gm.click(asked, "Go ahead")
    assert "sorrel's spies" in repr((await table.stored()).actions[-1])
    assert not (await table.stored()).actions[-1].secret


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
async def test_other_words_are_posted_unasked(table, way):
    await table.gm.imports(npc("Admiral Sörrel", more="Hidden: yes"), "npc")
    assert "❓" not in await way(table, "Rain")
    assert "Rain" in repr((await table.stored()).actions[-1])


async def test_a_hidden_plot_is_a_hidden_name_and_each_question_is_asked_in_turn_across_a_restart(table):
    await table.gm.imports(npc("Sorrel", more="Hidden: yes"), "npc")
    await table.gm.does("plot start", name="The Red Tide", price=5, hidden=True)
    asked = await table.gm("note", text="Sorrel speaks of a red tide")
    await table.restart()
    again = await table.gm.click(asked, "Go ahead")
    assert "hidden Plot “The Red Tide”" in again
    await table.gm.click(again, "Go ahead")
    assert "a red tide" in table.posted()[-1]


async def test_revealing_a_plot_that_names_a_hidden_npc_asks_too(table):
    await table.gm.imports(npc("Sorrel", more="Hidden: yes"), "npc")
    assert "❓" not in await table.gm.does("plot start", name="Sorrel's coup", price=5, hidden=True)
    assert "may give away Sorrel" in await table.gm("plot manage", plot="Sorrel", action="reveal")


async def test_showing_a_secret_conflict_whose_title_names_a_hidden_npc_asks_too(table):
    gm = table.gm
    await gm.imports("\n".join(npc(name, more="Hidden: yes") for name in ("Sorrel", "Moth")), "npc")
    card = await gm.does("conflict", character="Sorrel", against="Moth", title="Sorrel's coup")
    asked = await gm.click(await gm.click(card, "More"), "Show the table")
    assert "may give away Sorrel" in asked
    assert not any("coup" in posted for posted in table.posted())
    await gm.click(asked, "Go ahead")
    assert any("Sorrel's coup" in posted for posted in table.posted())


async def test_an_appeal_to_a_hidden_npc_asks_before_the_card_shows_its_core_value(table):
    gm = table.gm
    await gm.imports(npc("Sorrel", values="Order 4", more="Hidden: yes"), "npc")
    card = (await gm.does("conflict", character="Sorrel", against="Ada", core_value="Order")).followup()
    await table.alice.fill(card, "Approach", **ADAS)
    asked = await gm.submit(await gm.choose(await gm.click(card, "More"), "Modifiers", "Sorrel"), appeal="+4")
    assert (asked.private, "Sorrel has a Core Value of 4" in asked, "appeal" in card) == (True, True, False)
