"""What a complete Plot bought."""

import json
from datetime import UTC, datetime

import pytest

from engine.play import plots
from engine.play.caller import Caller, Person
from engine.play.runner import query
from tests.support.sheets import npc

OUTCOME = "The harbour belongs to the dockers"


async def complete(gm, name="Free the port", **options):
    await gm.does("plot start", name=name, price=2, **options)
    return await gm.does("plot add", plot=name, amount=2)


async def unanswered(person):
    table = person.table
    caller = Caller(Person(person.member.id, "x"), table.guild.id, person.channel.id, datetime.now(UTC))
    return [plot.name.text for plot in await query(plots.unanswered)()(table.env.bot.runner, caller)]


async def imported(table, export):
    elsewhere = table.gm.at(table.guild.create_text_channel("elsewhere"))
    await elsewhere.does("game import", file=("game.json", export))
    return elsewhere


async def test_the_gm_says_once_what_it_bought_and_that_is_logged_undone_and_exported(table):
    gm = table.gm
    receipt = await complete(gm)
    button = receipt.button("What it bought")
    assert await unanswered(gm) == ["Free the port"]
    assert (await table.alice.click_old(button)).refused
    told = await gm.fill(receipt, "What it bought", outcome=OUTCOME, effect="Major Advantage")
    assert (told.private, told.text.splitlines()[1:]) == (False, [f"> {OUTCOME}", "▲ The world: Major Advantage"])
    assert await unanswered(gm) == []
    assert "has its outcome already" in await gm.click_old(button)
    assert "it is over" in await gm("plot manage", plot="Free", action="price", price=5)
    assert (await gm.click(receipt, "Undo")).refused
    for seen in (await table.bob("log", search="dockers"), await table.bob("plot list"), await table.bob("effects")):
        assert OUTCOME in seen
    elsewhere = await imported(table, (await (await gm("game export")).file())[1])
    assert OUTCOME in await elsewhere("plot list")

    await gm.click(told, "Undo")
    assert (await unanswered(gm), OUTCOME in await gm("effects")) == (["Free the port"], False)


@pytest.mark.one_database
async def test_its_effect_can_be_on_a_character_between_sessions_and_bad_answers_are_kept(table):
    gm = table.gm
    await gm.imports(npc("Quill", more="Hidden: yes"), "npc")
    await gm.does("session end")
    refusal = await gm.fill(await complete(gm), "What it bought", outcome=OUTCOME, on="Ada")
    assert "choose its level" in refusal
    assert "Quill is hidden" in await gm.fill(refusal, "Fix", effect="Minor Advantage", on="Quill")
    assert "Nobody" in await gm.fill(refusal, "Fix", on="Nobody")
    told = await gm.fill(refusal, "Fix", on="Ada", description="A friend in every crew")
    assert f"{OUTCOME}\n▲ Ada Voss: Minor Advantage\nA friend in every crew" in told
    assert "A friend in every crew" in await table.alice("effects", character="Ada")


@pytest.mark.one_database
async def test_a_plot_waits_only_while_it_is_complete(table):
    button = (await complete(table.gm)).button("What it bought")
    await table.gm.does("plot manage", plot="Free", action="price", price=3)
    assert (await unanswered(table.gm), "isn't complete" in await table.gm.click_old(button)) == ([], True)
    await table.alice.does("plot add", plot="Free", theme="Wonder", core_value="Order")
    await table.gm.does("plot manage", plot="Free", action="rename", name="Free the docks")
    assert await unanswered(table.gm) == ["Free the docks"]


@pytest.mark.one_database
async def test_one_that_an_older_release_completed_does_not_wait_but_can_be_answered(table):
    await complete(table.gm, hidden=True)
    export = json.loads((await (await table.gm("game export")).file())[1])
    del export["Plot"][0]["outcome"], export["Plot"][0]["awaits_outcome"]
    gm = await imported(table, json.dumps(export).encode())
    await gm.does("plot manage", plot="Free", action="reveal")
    assert await unanswered(gm) == []
    form = await gm.choose(await gm("plot list"), "GM: say what", "Free the port")
    assert OUTCOME in await gm.submit(form, outcome=OUTCOME)


async def test_a_hidden_plots_outcome_and_effect_stay_secret(table):
    gm, alice = table.gm, table.alice
    receipt = await complete(gm, hidden=True)
    assert (await unanswered(gm), await unanswered(alice)) == (["Free the port"], [])
    answers = {"outcome": OUTCOME, "effect": "Major Complication", "on": "Ada", "description": "Blacklisted"}
    assert (await gm.fill(receipt, "What it bought", **answers)).private
    seen = [await alice(command) for command in ("plot list", "log", "effects", "twists", "status")]
    seen += [recap := await gm("session recap"), *table.posted()]
    files = [await file.read() for card in (recap, await alice("game export")) for file in card.message.attachments]
    shown = " ".join([*(card.text for card in seen), *map(str, files)])
    assert [word for word in ("dockers", "Blacklisted", "Free the port") if word in shown] == []

    revealed = await gm("plot manage", plot="Free", action="reveal")
    assert (revealed.private, OUTCOME in revealed) == (False, True)
    assert ("Blacklisted" in await alice("effects"), "Blacklisted" in await gm("effects")) == (False, True)
