"""Editing, removing and revealing notes."""

import re

import pytest

from tests.history.test_notes import erase, make_a_note
from tests.history.test_revealing import export
from tests.sessions.test_recap import markdown_of
from tests.support.sheets import npc


async def told(table, word):
    """Whether each place that could hold this word does: the log, a search, the recap, the exports and the channel."""
    download = await table.alice.click(await table.alice("privacy"), "Download mine")
    texts = [
        (await table.bob("log")).text,
        (await table.bob("log", search=word)).text.partition("\n")[2],
        await markdown_of(await table.gm("session recap")),
        await export(table.bob),
        await export(table.gm),
        (await download.file())[1].decode(),
        "".join(card.text for card in table.posted() if card.text.startswith(("📝", "↩️"))),
    ]
    return {word in text for text in texts}


async def test_everything_follows_an_edit_a_removal_and_their_undoing(table):
    alice, words = table.alice, ("brass", "silver")
    note = await alice.does("note", text="The key is brass")
    form = await alice.click(note, "Edit")
    assert form.fields["text"]["value"] == "The key is brass"
    assert "alice edits a note" in await alice.submit(form, text="The key is silver")
    assert [await told(table, word) for word in words] == [{False}, {True}]
    await alice.click(note, "Remove")
    assert [await told(table, word) for word in words] == [{False}, {False}]
    assert (note.text, note.labels) == ("📝 alice's note was removed", [])
    await alice.does("undo")
    assert [await told(table, word) for word in words] == [{False}, {True}]
    await alice.does("undo")
    assert [await told(table, word) for word in words] == [{True}, {False}]


async def test_an_old_note_is_changed_from_the_log_and_its_receipt_follows(table):
    note = await table.alice.does("note", text="The key is brass")
    await table.bob.does("note", text="Not hers")
    await table.gm.does("session end")
    await table.restart()
    log = await table.alice("log")
    assert [option["label"] for option in log.controls[0]["options"]] == ["The key is brass"]
    own = await table.alice.choose(log, "Change a note", "brass")
    await table.alice.fill(own, "Edit", text="The key is silver")
    assert (own.private, "silver" in own, "silver" in note) == (True, True, True)
    assert await told(table, "silver") == {True}


async def test_a_private_note_stays_private_through_changes_until_it_is_revealed(table):
    alice, before = table.alice, len(table.posted())
    note = await alice.does("note", text="Bo is a spy", private=True)
    await alice.fill(note, "Edit", text="Bo is a traitor")
    assert ("traitor" in note, len(table.posted())) == (True, before)
    assert "note" not in await table.gm("log")
    assert not re.search("Noted|NoteEdited|traitor", await export(table.gm))
    reveal = note.button("Reveal")
    await alice.click(note, "Reveal")
    assert (await told(table, "traitor"), await told(table, "spy")) == ({True}, {False})
    assert (note.text, "revealed" in await alice.click_old(reveal)) == ("📝 alice's private note was revealed", True)
    assert "are final" in await alice("undo")
    await alice.click(next(card for card in table.posted() if "alice reveals a note" in card), "Remove")
    assert await told(table, "traitor") == {False}


@pytest.mark.one_database
async def test_a_gm_is_asked_before_a_note_gives_a_hidden_name_away(table):
    gm = table.gm
    await gm.imports(npc("Quill", more="Hidden: yes"), "npc")
    private = await gm.does("note", text="Quill did it", private=True)
    public = await gm.does("note", text="Who did it?")
    assert "may give away Quill" in await gm.fill(public, "Edit", text="Quill?")
    question = await gm.click(private, "Reveal")
    assert ("may give away Quill" in question, "Quill" in await table.bob("log")) == (True, False)
    await gm.click(question, "Go ahead")
    assert "Quill did it" in await table.bob("log")


@pytest.mark.one_database
async def test_what_a_change_to_a_note_refuses(table):
    alice = table.alice
    note = await alice.does("note", text="Brass")
    form = await alice.click(note, "Edit")
    assert "Only alice" in await table.gm.click(note, "Remove")
    assert "says that already" in await alice.fill(note, "Edit")
    assert "is empty" in await alice.fill(note, "Edit", text="\u200b")
    first = (await alice.fill(note, "Edit", text="Silver")).followup()
    await alice.fill(note, "Edit", text="Gold")
    for earlier in (note, first):
        assert "A later action stands on it" in await alice.click(earlier, "Undo")
    await alice.click(note, "Remove")
    assert "has been removed" in await alice.submit(form, text="Lead")


async def test_changed_notes_move_with_the_game_and_go_with_their_speaker(table):
    gm, copy = table.gm, table.gm.at(table.guild.create_text_channel("copy"))
    note = await gm.submit(await make_a_note(gm, await table.bob.member.send(table.channel, "I took the ledger")))
    await gm.fill(note, "Edit", text="Bo took the ledger")
    await gm.click(await gm.does("note", text="A slip"), "Remove")
    await copy.does("game import", file=await (await gm("game export")).file())
    own = await copy.choose(await copy("log", search="ledger"), "Change a note", "Bo took")
    await copy.fill(own, "Edit", text="Bo burnt the ledger")
    log = await copy("log")
    assert ("Bo burnt" in log, "slip" in log, "was removed" in log) == (True, False, True)
    await erase(table.bob)
    assert "ledger" not in (await gm("log")).text + (await copy("log")).text
