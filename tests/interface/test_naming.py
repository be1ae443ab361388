"""One reader of names serves every command and form. The cases are model-labelled."""

from dataclasses import replace

import pytest

from engine.records.rows import Seat
from engine.store import games
from tests.support.sheets import npc, sheet

pytestmark = pytest.mark.one_database
BRUISED = {"level": "minor", "kind": "complication", "description": "Bruised"}


async def mark_away(table, name):
    def mark(connection):
        ledger = games.open_here(connection, table.channel.id, None, lock=True)
        ledger.update(replace(ledger.find(Seat, name=name)[0], away=True), logged=False)

    await table.database.write(mark)


async def test_for_whom_takes_me_a_players_name_or_a_mention(table):
    await table.player("carol", sheet("Mei Lin"))
    for typed, name in (
        ("me", "Ada Voss"),
        ("BOB", "Bo Reyes"),
        ("@carol", "Mei Lin"),
        ("car", "Mei Lin"),
        (f"<@{table.bob.member.id}>", "Bo Reyes"),
    ):
        await table.alice.fill(await table.alice("twists"), "Theme", description="A way in", target=typed)
        assert str((await table.stored()).actions[-1].event.target) == name


async def test_a_players_name_that_begins_a_characters_is_not_guessed(table):
    await table.gm.imports(npc("Bobbin"), "npc")
    assert "more than one character: Bobbin (NPC), Bo Reyes" in await table.gm("gm effect", character="bob", **BRUISED)


async def test_an_npc_is_found_by_a_prefix_or_a_word(table):
    await table.gm.imports(npc("Dock Wardens"), "npc")
    for typed in ("Dock", "wardens", "the dock wardens", "Ada and Dock"):
        assert "Dock Wardens" in await table.gm.does("gm effect", character=typed, **BRUISED)


async def test_a_refusal_says_why_a_known_name_will_not_do(table):
    await table.gm.imports(npc("Dock Wardens") + "\n" + npc("The Understudy", more="Hidden: yes"), "npc")
    await table.bob.does("character retire")
    for typed, cause in (
        ("Dock", "Dock Wardens is an NPC, and this takes a player's character"),
        ("Reyes", "Bo Reyes is retired"),
        ("bob", "bob has no character in this game"),
        (f"<@{table.gm.member.id}>", "gina has no character in this game"),
        ("me", "You have no character of your own"),
    ):
        assert cause in await table.gm("gm twists", character=typed, amount=1)
    assert "Ada Voss is a player's character, and not an NPC" in await table.gm("npc show", npc="Ada")
    assert "There is no player character" in await table.alice("character show", character="Understudy")


async def test_a_retired_characters_whole_name_wins_over_part_of_another(table):
    carol = await table.player("carol", sheet("Ada"))
    await carol.does("character retire")
    assert "Voss" not in await table.gm.does("character show", character="ada")


async def test_the_party_leaves_out_who_is_away_and_their_name_still_works(table):
    await mark_away(table, "bob")
    for command, options in (
        ("gm twists", {"character": "the party", "amount": 1}),
        ("gm effect", {"character": "party", **BRUISED}),
        ("gm cutscene", {"character": "party", "hazard": "Flood"}),
        ("conflict", {"against": "party", "character": "Guard 3 2 4"}),
        ("conflict", {"against": "Guard 3 2 4", "character": "Ada", "team": "me"}),
    ):
        seen = await table.gm.does(command, **options)
        assert ("Ada Voss" in seen, "Bo Reyes" in seen) == (True, False), command
    assert "Bo Reyes" in await table.gm.does("gm twists", character="Bo", amount=1)
    assert "Bo Reyes" in await table.gm.does("conflict", against="bob", character="Guard 3 2 4")
    await mark_away(table, "alice")
    assert "Every player here is away" in await table.gm("gm twists", character="party", amount=1)
    assert "Every player here is away" in await table.gm("conflict", against="party", character="Guard 3 2 4")


async def test_autocomplete_covers_spoilers_and_shows_no_codes(table):
    await table.gm.imports(npc("Quill ||the mole|| <:eye:123456789012345678>"), "npc")
    (label,) = await table.gm.suggestions("npc show", "npc", "qui")
    assert label == "Quill (spoiler) :eye: (NPC)"
    assert "Quill" in await table.gm.does("npc show", npc=label), "some phones send the label back"
    assert await table.alice.suggestions("read", "target", "mole") == {}
    await table.alice.does("take-complication", level="minor", description="Owes " * 15 + "||the Admiral her life||")
    (label,) = await table.bob.suggestions("theme", "counters")
    assert "Adm" not in label


async def test_a_retired_characters_name_is_not_taken_for_the_start_of_a_players(table):
    await table.bob.imports(sheet("Moth"))
    await table.bob.does("character retire", character="Bo")
    assert "Bo Reyes is retired" in await table.gm("gm effect", character="Bo", **BRUISED)
    assert "Moth has" in await table.gm("gm effect", character="bob", **BRUISED)
    assert "Bo Reyes passes to alice" in await table.gm("character give", character="Bo", player=table.alice)
