"""A known name never becomes a stranger, nor a number one person, unless the user was asked. Model-labelled."""

import pytest

from engine.records.events import ConflictOpened
from tests.conflicts.fights import ADAS
from tests.support.seen import Seen
from tests.support.sheets import npc, sheet

pytestmark = pytest.mark.one_database
CROWD_TOTAL = "(2 + 1 + 4 teamwork) × 2 = 14"


@pytest.fixture
async def gm(table):
    await table.gm.imports(npc("Harbourmaster Quill") + "\n" + npc("47 Ronin"), "npc")
    return table.gm


async def test_stored_characters_fight_with_the_scores_after_their_names(table, gm):
    question = await gm("conflict", against="Quill 4 3 4", character="ada voss 3 1 2")
    assert "Did you mean Harbourmaster Quill?" in question
    card = (await gm.click(question, "Harbourmaster Quill")).followup(-1)
    assert "(3 + 1) × 2 = 8" in card
    assert "28" in card
    assert "4 + 3" not in card, "a stored NPC's scores stay secret"
    await gm.fill(card, "Resolve")
    assert "Critical" in await gm("effects", character="Ada")
    reply = await gm("conflict", against="47 Ronin, 4 3 4", character="Bo Reyes 3 1 2")
    assert reply.private, "anyone can read the options off a public first response"
    assert "47 Ronin" in reply.followup()
    assert "×47" not in reply.followup()


async def test_a_player_cannot_score_someone_else_and_is_asked(table, gm):
    question = await table.alice("conflict", against="Harbourmaster Quill 0 0 1", **ADAS)
    assert "with their own scores and not these?" in question
    assert "= 32" not in (await table.alice.click(question, "Harbourmaster Quill")).followup(), "Quill has no total yet"
    question = await table.alice("conflict", against="Bo Reys 1 1 1", **ADAS)
    assert question.labels == ["Bo Reyes", "Someone new"]
    assert "Bo Reys" in (await table.alice.click(question, "Someone new")).followup()


async def test_autocomplete_offers_no_look_alike(table, gm):
    assert await gm.suggestions("conflict", "against", "Quill 4 3 4") == {}
    assert list(await gm.suggestions("conflict", "against", "Thug 4 3 4")) == ["Thug 4 3 4 (new opponent)"]


async def test_a_retired_name_is_asked_about(table):
    await table.bob.does("character retire")
    assert "Bo Reyes is retired" in await table.alice("conflict", against="Bo Reyes 3 2 4")


async def test_every_way_of_writing_a_crowd_makes_one(table):
    for typed in (
        "Rioters (40) 2 1 2",
        "40x rioters 2 1 2",
        "40× rioters 2/1/2",
        "a crowd of 40 2 1 2",
        "40 rioters, 2 1 2",
        "40 rioters (2,1,2)",
        "forty rioters 2 1 2",
        "Rioters x 40 2 1 2",
        "Rioters x40, 2, 1, 2",
        "Rioters 2 1 2 x40",
        "2 1 2 rioters x40",
    ):
        seen = await table.alice("conflict", against=typed, preview=True)
        assert CROWD_TOTAL in seen, typed
        assert seen.text.count("×40") == 1, typed


async def test_a_number_that_may_be_a_name_is_asked_about_with_a_game_or_without(table):
    question = await table.alice("conflict", against="rioters 40 2 1 2", **ADAS)
    assert question.labels == ["A crowd of 40", "Just one"]
    assert CROWD_TOTAL in (await table.alice.click(question, "A crowd of 40")).followup()
    elsewhere = table.alice.at(table.guild.create_text_channel("elsewhere"))
    question = await elsewhere("conflict", against="Unit 7 2 1 2", character="3 2 4")
    assert "Unit 7 suffers" in (await elsewhere.click(question, "Just one")).followup()
    in_a_dm = await table.alice.member.user.slash("conflict", against="Unit 7 2 1 2", character="3 2 4")
    assert "a crowd of 7, or just one?" in Seen(in_a_dm)


async def test_a_list_may_end_in_and(table, gm):
    for typed, names in (
        ("Ada and Quill", ["Ada Voss", "Harbourmaster Quill"]),
        ("Thug 1 1 1 & Dog 1 1 2", ["Thug", "Dog"]),
        ("Ada, and alice's rival 1 1 1", ["Ada Voss", "alice's rival"]),
        ("Thug 1 1 1 1 and Thug 2 1 1 1", ["Thug 1", "Thug 2"]),
        ("Smoke and Mirrors 1 1 1", ["Smoke and Mirrors"]),
    ):
        await gm.does("conflict", against=typed, character="Bo")
        event = (await table.stored()).actions[-1].event
        assert [str(who) for who in event.sides[1]] == names


async def test_the_event_names_whoever_a_team_pulled_in(table):
    await table.player("carol", sheet("Cy"))
    await table.alice.does("conflict", against="Bo", team="me")
    event = (await table.stored()).actions[-1].event
    assert isinstance(event, ConflictOpened)
    assert [[str(who) for who in side if who.id] for side in event.sides] == [["Ada Voss", "Cy"], ["Bo Reyes"]]


async def test_a_team_counts_between_sessions_as_in_the_preview(table):
    working = "(5 + 3 + 1 teamwork) × 4 = 36"
    assert working in await table.alice("conflict", against="Guard 3 2 4", team="me", preview=True, **ADAS)
    await table.gm.does("session end")
    between = await table.alice("conflict", against="Guard 3 2 4", team="me", **ADAS)
    assert working in between
    assert "No session is running" in between
    elsewhere = table.alice.at(table.guild.create_text_channel("elsewhere"))
    assert "give a headcount" in await elsewhere("conflict", against="3 2 4", character="3 2 4", team="me")


@pytest.mark.parametrize("typed", ["everyone", "All", "us", "all of us", "the players", "the group"])
async def test_another_word_for_the_party_makes_no_npc(table, typed):
    question = await table.gm("conflict", character=typed, against="Guard 3 2 4")
    assert "Did you mean the party?" in question
    await table.gm.click(question, "The party")
    assert "Ada Voss and Bo Reyes vs Guard" in table.posted()[-1]
    assert "takes 1 Twist each" in await table.gm("gm twists", character=typed, amount=-1)


async def test_a_gm_who_names_no_side_is_told_of_party(table):
    assert "`character`: `party`, " in await table.gm("conflict", against="Guard")
