import discord
import pytest
from simcord.enums import ChannelType

from tests.sessions.test_recap import markdown_of
from tests.support.moves import spend
from tests.support.seen import Seen
from tests.support.sheets import sheet


async def erase(person):
    await person.click(await person.click(await person("privacy"), "Erase mine"), "Erase")


async def make_a_note(person, message):
    return Seen(await person.member.context_menu(person.channel, "Make a note", message))


async def test_a_note_is_in_the_log_and_the_recap_until_it_is_undone(table):
    assert not (await table.alice.does("note", text="The *key* is a fake")).private
    await table.gm.does("note", text="A slip")
    await table.gm.does("undo")
    assert "The *key* is a fake" in await table.bob("log")
    recap = await table.gm("session end")
    assert ("📝 The *key* is a fake" in recap, "slip" in recap) == (True, False)
    assert (await table.gm("note", text="Later")).text == "📝 gina makes a note\n> Later"
    assert (await table.person("onlooker")("note", text="Hello")).refused


async def test_a_private_note_is_its_authors_alone_even_from_gms(table):
    gm, alice, other_gm = table.gm, table.alice, table.person("gus")
    await gm.does("game add-gm", user=other_gm)
    await alice.does("note", text="Draft", private=True)
    assert (await alice.does("undo")).private
    await spend(table.bob, theme="Action")
    secrets = {alice: "Mistrust", gm: "Ambush"}
    for author, text in secrets.items():
        assert (await author.does("note", text=text, private=True)).private

    for reader in (gm, alice, other_gm, table.bob):
        cards = [await reader("log"), *[await reader("log", search=text[:5]) for text in secrets.values()]]
        download = await reader.click(await reader("privacy"), "Download mine")
        own = {secrets.get(reader)} - {None}
        for text in ("".join(card.text for card in cards), (await download.file())[1].decode()):
            assert {secret for secret in secrets.values() if secret in text} == own
        assert ("undoes" in cards[0]) == (reader is alice)
        export = (await (await reader("game export")).file())[1].decode()
        assert {secret for secret in secrets.values() if secret in export} == (own if reader is gm else set())
    recap = await gm("session recap")
    public = "".join(card.text for card in table.posted()) + await markdown_of(recap)
    assert not [word for word in ("📝", *secrets.values()) if word in public]
    assert "Bo Reyes" in await other_gm("undo")


async def test_a_message_becomes_a_note_with_a_link_back_and_goes_with_its_speaker(table):
    message = await table.bob.member.send(table.channel, f"I saw <@{table.alice.member.id}> take the ledger")
    assert (await make_a_note(table.person("onlooker"), message)).refused
    note = await table.gm.submit(await make_a_note(table.gm, message))
    link = f"[from bob's message](https://discord.com/channels/{table.guild.id}/{table.channel.id}/{message.id})"
    assert ("I saw @alice take the ledger" in note, link in note.raw, note.private) == (True, True, False)
    assert link in (await table.gm("session recap")).raw
    private = await table.alice.submit(await make_a_note(table.alice, message), text="He knows", readers="Only me")
    assert (private.private, "He knows" in await table.gm("log")) == (True, False)
    await erase(table.bob)
    assert "ledger" not in await table.gm("log")


@pytest.mark.one_database
async def test_a_long_message_is_cut_and_the_form_says_so(table):
    form = await make_a_note(table.gm, await table.bob.member.send(table.channel, "word " * 300))
    assert "was cut" in str(form.result.modal)
    assert not (await table.gm.submit(form)).refused


@pytest.mark.one_database
async def test_a_note_of_a_message_has_its_text_as_it_was_seen(table):
    async def offered(message, person=table.gm):
        return (await make_a_note(person, message)).fields["text"]["value"]

    typed = (
        r"# **Look**: _the_ `a*b*c` 2 \* 3 ||is Bo|| snake_case_name https://example.org/_a_ [map](https://example.org)"
    )
    seen = "Look: the a*b*c 2 * 3 ||is Bo|| snake_case_name https://example.org/_a_ map (https://example.org)"
    assert await offered(await table.bob.member.send(table.channel, typed)) == seen

    original = await table.bob.member.send(table.guild.create_text_channel("aside"), "Meet at *dawn*")
    assert await offered(await table.alice.member.forward(original, table.channel)) == "Meet at dawn"

    embed = discord.Embed(title="Wanted", description="**Quill**").add_field(name="Reward", value="40")
    posted = await table.env.bot.get_channel(table.channel.id).send(embed=embed)
    assert await offered(posted) == "Wanted / Quill / Reward: 40"

    receipt = await table.alice.does("note", text="The *key* is <fake>")
    assert await offered(receipt.message) == "📝 alice makes a note / The *key* is <fake>"


@pytest.mark.one_database
async def test_a_note_of_a_private_card_starts_private_and_has_no_link(table):
    form = await make_a_note(table.gm, (await table.gm("note", text="The vault is empty", private=True)).message)
    note = await table.gm.submit(form)
    assert (note.private, "The vault is empty" in note, note.links) == (True, True, [])


@pytest.mark.one_database
async def test_the_link_back_has_no_backslashes(table):
    speaker = await table.player("_dee_[x]", sheet("Dee"))
    note = await table.gm.submit(await make_a_note(table.gm, await speaker.member.send(table.channel, "Run")))
    for card in (note, await table.gm("log", search="run")):
        link = next(line for line in card.raw.splitlines() if line.startswith("[from"))
        assert ("dee" in link, "\\" in link) == (True, False)


async def test_a_private_thread_is_told_once_that_the_log_is_shared(table):
    def notices(thread):
        return sum("This thread is private" in card for card in table.posted(thread))

    made = table.env.backend.create_thread(
        table.channel.id, "aside", table.gm.member.id, type=ChannelType.PRIVATE_THREAD
    )
    public = await table.thread(table.channel)
    private = next(thread for thread in table.channel.threads if thread.id == made.id)
    await table.gm.at(public).does("note", text="In the open")
    await table.gm.at(private).does("note", text="Whispered")
    await table.restart()
    await table.gm.at(private).does("note", text="Whispered again")
    assert (notices(public), notices(private)) == (0, 1)
    assert "Whispered" in await table.bob("log")


async def test_in_a_split_party_a_note_is_filed_under_its_scene_and_a_private_one_blocks_no_undo(table):
    other_gm = table.person("gus")
    await table.gm.does("game add-gm", user=other_gm)
    docks, embassy = [await table.thread(table.channel, name) for name in ("docks", "embassy")]
    await table.gm.at(docks).does("scene", title="The docks", who="Ada")
    await table.gm.at(embassy).does("scene", title="The embassy", who="Bo")
    for author, place, text in ((table.bob, embassy, "Toast"), (table.alice, docks, "Crate")):
        await author.at(place).does("note", text=text)
    recap = (await table.gm("session recap")).text
    assert recap.index("The docks") < recap.index("Crate") < recap.index("The embassy") < recap.index("Toast")
    await table.gm.at(embassy).does("scene", title="The ballroom")
    await table.gm.at(embassy).does("note", text="Ambush", private=True)
    undone = await other_gm.at(embassy).does("undo")
    assert ("The ballroom" in undone, "Ambush" in undone) == (True, False)
