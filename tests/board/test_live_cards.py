"""Whatever shows a changed thing is drawn again, by whichever route the change came."""

import discord
import pytest
from sqlalchemy import func, select

from engine.store import tables
from tests.support.moves import spend
from tests.support.sheets import npc, sheet

ADAS = {"core_value": "Curiosity", "profession": "Researcher", "capability": "Cognitech"}
one_database = pytest.mark.one_database


async def tracked(table):
    await table.env.bot.live.flush()
    return await table.database.read(
        lambda connection: connection.scalar(select(func.count()).select_from(tables.card))
    )


async def test_a_conflict_resolved_undone_and_resolved_again_has_one_true_card(table):
    card = await table.alice("conflict", against="Guard 3 2 4", **ADAS)
    await table.gm.fill(card, "Resolve", narration="First try")
    await table.gm.does("undo")
    assert "Resolve" in card.labels
    await table.gm.fill(card, "Resolve", narration="Second try")
    assert ["Second try" in seen for seen in table.posted() if "Describe" in seen.labels] == [True]


async def test_an_accepted_fate_that_is_undone_leaves_them_in_peril_with_their_buttons(table):
    card = await table.gm("gm cutscene", character="Bo", hazard="Vacuum")
    receipt = await table.bob.click(card, "Accept fate")
    assert ("accepts their fate" in card, card.labels) == (True, [])
    await table.bob.does("undo")
    assert ("is in peril" in card, card.labels[:3]) == (True, ["Save", "Immunity", "Accept fate"])
    assert "(undone)" in receipt


async def test_an_undone_or_overruled_receipt_loses_its_balance_and_buttons(table):
    minor = await spend(table.alice)
    await table.alice.does("undo")
    assert ("(undone)" in minor, "/10" in minor, minor.labels) == (True, False, [])
    trivial = await spend(table.alice, "trivial")
    before = trivial.text
    await table.restart()
    await table.gm.click(trivial, "Overrule")
    assert ("(overruled)" in trivial, "/10" in trivial, trivial.labels) == (True, False, [])
    await table.gm.does("undo")
    assert (trivial.text, trivial.labels) == (before, ["Overrule", "Undo"])


@one_database
async def test_each_thing_has_one_live_card_and_can_be_called_up_after_an_import_too(table):
    cards = {
        "Guard": await table.alice("conflict", against="Guard 3 2 4"),
        "Rain": await table.gm("gm bad-luck", character="Bo", level="minor", description="Rain"),
        "Flood": await table.gm("gm cutscene", character="Bo", hazard="Flood"),
    }
    copy = table.guild.create_text_channel("copy")
    await table.gm.at(copy).does("game import", file=await (await table.gm("game export")).file())
    for words, old in cards.items():
        shown = old.text
        new = await table.bob.call_up(words)
        assert (new.text, old.links, old.labels) == (shown, [new.message.id], [])
        assert (await table.bob.at(copy).call_up(words)).text == shown
        assert new.text == shown


@one_database
async def test_a_private_list_follows_the_game_and_redraws_itself_after_a_restart(table):
    await spend(table.alice, description="A map")
    await spend(table.alice, description="A key")
    players, gms = await table.bob("effects"), await table.gm("effects")
    await table.gm.choose(gms, "Clear", "Advantage")
    assert ("A map" in players, "A map" in gms, "A key" in players) == (False, False, True)
    await table.restart()
    await table.gm.choose(gms, "Clear", "Advantage")
    assert ("A key" in gms, "A key" in players) == (False, True)
    await table.bob.click(players, "↻")
    assert "A key" not in players


@one_database
async def test_a_reveal_a_retirement_and_an_edit_reach_the_cards_that_show_them(table):
    await table.gm.imports(npc("Shade", more="Hidden: yes"), "npc")
    conflict = (await table.gm("conflict", against="Ada", character="Shade")).followup()
    peril, shared = (
        await table.gm("gm cutscene", character="Bo", hazard="Flood"),
        await table.bob("character show", share=True),
    )
    plots = await table.bob("plot list")
    await table.gm.click(await table.gm("npc show", npc="Shade"), "Reveal")
    assert ("Shade" in conflict, "Someone" in conflict) == (True, False)
    await table.bob.imports(sheet("Bo Reyes", "Biotech 5"))
    await table.gm.does("plot start", name="Exodus", price=9)
    assert ("Biotech 5" in shared, "Exodus" in plots) == (True, True)
    await table.bob.does("character retire")
    assert ("is in peril" in peril, "has retired" in peril, peril.labels) == (False, True, [])


@one_database
async def test_undoing_a_things_making_says_so_on_its_card(table):
    for command, options in (
        ("conflict", {"against": "Bo", "character": "Ada"}),
        ("gm cutscene", {"character": "Bo", "hazard": "x"}),
    ):
        card = await table.gm(command, **options)
        await table.gm.does("undo")
        assert ("was undone" in card, card.labels) == (True, [])


async def test_what_is_over_is_forgotten_but_an_open_conflict_is_not(table):
    card, counts = await table.alice("conflict", against="Bo", **ADAS), []
    for _ in range(4):
        await spend(table.alice)
        await table.gm.does("session end")
        await table.gm.does("session start")
        counts.append(await tracked(table))
    assert counts[1] == counts[2] == counts[3]
    await table.bob.imports(sheet("Bo Reyes", more="Civilization: Tao"))
    await table.gm.does("undo")
    await table.bob.fill(
        await table.bob("twists"), "Approach", core_value="Wit", profession="Soldier", capability="Biotech"
    )
    assert "Resolve" in card.labels
    assert "Approach from Bo" not in card


@one_database
async def test_a_card_that_was_never_tracked_is_taken_over_when_pressed(table):
    card = await table.alice("conflict", against="Guard 3 2 4", **ADAS)
    await table.restart()
    await table.database.write(lambda connection: connection.execute(tables.card.delete()))
    await table.gm.does("undo")
    assert "Resolve" in card.labels, "nobody knows of it"
    assert (await table.gm.click(card, "Resolve")).refused
    assert "was undone" in card


@one_database
async def test_where_the_bot_cannot_see_a_press_updates_its_own_card_and_the_gm_is_told_once(table):
    closed = discord.PermissionOverwrite(view_channel=False)
    channel = table.guild.create_text_channel("private", overwrites={table.env.bot.user: closed})
    gm, alice = table.gm.at(channel), table.alice.at(channel)
    assert "View Channel" in (await gm.does("game link", game="Tides")).followup()
    board, receipt = await alice("status"), await spend(alice)
    gift = await gm.does("gm twists", character="Bo", amount=1)
    assert [one.content[: one.content.find(",")] for one in gift.result.followups] == [table.bob.member.mention]
    assert "5/10" not in board
    await alice.click(board, "Me")
    assert "5/10" in board
    await alice.click(receipt, "Undo")
    assert "(undone)" in receipt


@one_database
async def test_an_erasure_takes_the_persons_words_off_the_cards(table):
    await spend(table.alice, description="My own words")
    await table.alice("conflict", against="Guard 3 2 4", goal="My own goal", **ADAS)
    await table.alice.click(await table.alice.click(await table.alice("privacy"), "Erase mine"), "Erase")
    assert [seen for seen in table.posted() if "My own" in seen or "Ada" in seen] == []
