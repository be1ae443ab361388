"""What happens between sessions, and the chronicle of a whole campaign."""

from io import BytesIO
from zipfile import ZipFile

import discord
import pytest

from tests.conflicts.fights import ADAS
from tests.projects.moves import under_way
from tests.sessions.evening import attached, in_order, markdown_of
from tests.support.moves import spend
from tests.support.seen import Seen
from tests.support.sheets import ADA, npc


async def test_what_happens_between_sessions_opens_previously_and_the_next_recap(table):
    gm = table.gm
    await spend(table.alice, description="A door opens")
    duel = await table.alice.does("conflict", against="Guard 1 1 1", goal="Get past", **ADAS)
    await gm.does("session end")
    await gm.fill(duel, "Resolve")
    await gm.does("note", text="A slip")
    await gm.does("undo")
    await gm.does("note", text="The Duke is dying", private=True)
    await table.bob.does("note", text="Bo buys a boat")
    started = await gm("session start")
    previously = Seen(started.result, started.message)
    assert in_order(previously.text, "Between sessions", "Get past", "Bo buys a boat", "Session 1", "A door opens")
    await spend(table.alice, description="A sail appears")
    recap = await gm("session end")
    for told in (recap.text, await markdown_of(recap)):
        assert in_order(told, "Between sessions", "Get past", "Bo buys a boat", "Scene 1", "A sail appears")
        assert not [words for words in ("slip", "Duke") if words in told + previously.text]
    await gm.does("session start")
    assert not [number for number in (1, 3) if "boat" in await gm("session recap", number=number)]


@pytest.mark.one_database
async def test_previously_says_how_much_more_happened_between_sessions(table):
    await table.gm.does("session end")
    for number in range(12):
        await table.gm.does("note", text=f"Rumour {number}: " + "the harbour is full of talk, " * 4)
    started = await table.gm("session start")
    previously = Seen(started.result, started.message)
    assert f"…and {12 - previously.text.count('Rumour')} more" in previously
    assert (await markdown_of(await table.bob("session recap"))).count("Rumour") == 12


async def test_the_chronicle_is_a_book_of_the_campaign_without_its_secrets(table):
    gm, alice = table.gm, table.alice
    await gm.imports(npc("Warden") + npc("Stranger") + npc("Spy", more="Hidden: yes"), "npc")
    await gm.does("plot start", name="Revolt", price=4)
    await gm.does("plot start", name="Coup", price=9, hidden=True)
    await alice.does("plot add", plot="Revolt", amount=3, theme="Wonder", core_value="Curiosity")
    await gm.fill(await alice.does("conflict", against="Guard 1 1 1", goal="Get past", **ADAS), "Resolve")
    for name in ("Warden", "Spy"):
        await gm.does("gm effect", character=name, level="major", kind="complication", description=f"{name}'s debt")
    await gm.does("note", text="The Duke is dying", private=True)
    await gm.does("session end")
    await alice.imports(ADA.replace("Order 2", "Order 5"))
    await gm.does("session start", title="The rising")
    await gm.does("gm effect", character="Warden", level="minor", kind="advantage", description="A pardon")
    await alice.does("plot add", plot="Revolt", amount=1, theme="Wonder", core_value="Curiosity")
    await gm.does("session end")
    await table.bob.does("note", text="Bo buys a boat")

    card = await gm("session recap", campaign=True)
    book = await markdown_of(card)
    assert not card.private
    assert in_order(card.text, "2 sessions", "1 conflict", "1 NPC met", "1 Plot completed", "Session 2: The rising")
    assert in_order(
        book,
        "## Session 1",
        "Get past",
        "## After session 1",
        "Order 2 → **5**",
        "## Session 2: The rising",
        "A pardon",
        "## After session 2",
        "Bo buys a boat",
        "### Ada Voss (alice)",
        "- After session 1: Order 2 → 5",
        "**Warden**: first met in session 1, and last seen in session 2",
        "“Revolt” is complete  \n  Paid by Ada Voss (4)",
    )
    assert not [secret for secret in ("Spy", "Stranger", "Coup", "Duke") if secret in book + card.text]
    assert await markdown_of(await table.bob("session recap", campaign=True)) == book
    assert "not both" in await gm("session recap", campaign=True, number=1)


@pytest.mark.one_database
@pytest.mark.parametrize("campaign", [False, True])
async def test_a_file_over_the_upload_limit_comes_zipped(table, monkeypatch, campaign):
    for _ in range(5):
        await table.gm.does("note", text="The tide comes in. " * 50)
    whole = await markdown_of(await table.bob("session recap", campaign=campaign))
    monkeypatch.setattr(discord.Interaction, "filesize_limit", property(lambda _: 2_000, lambda *_: None))
    answer = await table.bob("session recap", campaign=campaign)
    zipped = ZipFile(BytesIO(await attached(answer, ".zip").read()))
    assert [zipped.read(name).decode() for name in zipped.namelist()] == [whole]


async def test_downtime_and_projects_are_in_previously_the_recap_and_the_chronicle(table):
    gm, wound = table.gm, {"level": "minor", "kind": "complication"}
    await under_way(table)
    await under_way(table, name="A dock")
    await gm.does("gm effect", character="Bo", description="A limp", **wound)
    await gm.does("gm effect", character="Bo", description="A tracker", secret=True, **wound)
    first = await gm("session end")
    assert in_order(first.text, "Unfinished", "Ada Voss: A star atlas", "Three weeks")
    assert in_order(await markdown_of(first), "Ada Voss proposes a Project", "Ada Voss begins a Project")
    assert first.text.count("A star atlas") == 1
    page = await gm("session downtime", time="A long winter")
    await gm.choose(page, "Finish Projects", "atlas")
    await gm.click(page, "Pass: the rest fade")
    started = await gm("session start")
    previously = Seen(started.result, started.message).text
    assert in_order(previously, "A long winter", "finishes A star atlas", "Carried over", "Ada Voss: A dock")
    second = await gm("session end")
    assert in_order(second.text, "Between sessions", "A long winter", "Unfinished", "A dock")
    card = await gm("session recap", campaign=True)
    book = await markdown_of(card)
    assert "1 Project finished" in card
    assert in_order(book, "## Downtime after session 1: A long winter", "Minor → **over**  \nA limp", "## Session 2")
    assert in_order(book.partition("## The Projects")[2], "A star atlas", "Finished (after session 1)", "A dock")
    assert "tracker" not in first.text + previously + await markdown_of(second) + book


@pytest.mark.one_database
async def test_a_downtime_is_brief_in_the_book_and_is_no_sighting_of_those_whose_effects_fade(table):
    gm = table.gm
    await gm.does("gm effect", character="Bo", level="major", kind="complication", description="A limp")
    await gm.does("gm effect", character="Bo", level="major", kind="complication", description="A bug", secret=True)
    await gm.imports(npc("Warden"), "npc")
    duel = (await gm.does("conflict", against="Warden 3 2 4", character="Ada", **ADAS)).followup()
    await gm.fill(duel, "Resolve")
    await gm.does("session end")
    await gm.click(await gm("session downtime", time="A month"), "Pass: the rest fade")
    book = await markdown_of(await gm("session recap", campaign=True))
    downtime = book.partition("## Downtime")[2].partition("## The characters")[0]
    assert in_order(downtime, "1 Effect ended", "2 Effects stepped down", "Bo Reyes: Major → **Moderate**  \nA limp")
    assert downtime.rstrip().endswith("A limp  \n…and 2 Effects that nobody described")
    assert "Warden" not in downtime
    assert "**Warden**: first met in session 1\n" in book


async def edit_ada(table, *changes):
    form = await table.alice("character edit")
    sheet = form.fields["sheet"]["value"]
    for old, new in changes:
        assert old in sheet
        sheet = sheet.replace(old, new)
    assert not (await table.alice.submit(form, sheet=sheet)).refused


@pytest.mark.one_database
async def test_a_renamed_character_keeps_the_old_name_until_then_and_their_entry_tells_of_it(table):
    gm = table.gm
    await gm.fill(await table.alice.does("conflict", against="Guard 3 2 4", goal="Get past", **ADAS), "Resolve")
    await gm.does("session end")
    await edit_ada(table, ("Ada Voss", "Sister Voss"))
    book = await markdown_of(await gm("session recap", campaign=True))
    first = book.partition("## After session 1")[0] + (await gm("session recap")).text.partition("Unfinished")[0]
    assert ("Ada Voss succeeded" in first, "Sister" in first) == (True, False)
    assert "### Sister Voss (alice)" in book
    assert "- After session 1: renamed from Ada Voss" in book


@pytest.mark.one_database
async def test_a_changed_sheet_leads_with_its_name_themes_and_core_values(table):
    await edit_ada(
        table, ("Ada Voss", "Sister Voss"), ("Order 2", "Mercy 2"), ("Curiosity 5", "Curiosity 3"), ("Wonder", "Terror")
    )
    recap = await table.bob("session recap")
    assert in_order(recap.text, "renamed from Ada Voss", "gains Terror", "gains Mercy 2", "…and 3 more")
