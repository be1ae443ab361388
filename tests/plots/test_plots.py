import pytest

from tests.support.sheets import ADA

ADAS_TIES = {"plot": "rev", "theme": "Wonder", "core_value": "Freedom"}
BOS_TIES = {"plot": "rev", "theme": "Action", "core_value": "Wit"}


async def test_a_plot_has_one_lead_a_session_and_takes_no_more_than_it_lacks(table):
    await table.gm.does("plot start", name="Revolution", price=10)
    untied = await table.alice("plot add", plot="rev")
    assert untied.refused
    assert (await table.alice.fill(untied, "Choose them", theme="Wonder", core_value="Order")).twists == 7
    await table.bob.does("plot add", **BOS_TIES)
    assert "leads it" in await table.alice("plot add", amount=3, **ADAS_TIES)
    assert "alice leads this Plot" in await table.bob("plot add", **BOS_TIES)
    assert "5 of 10\nLed by alice" in await table.bob("plot list")
    await table.gm.does("session end")
    await table.gm.does("plot add", plot="rev", amount=2)
    await table.gm.does("session start")
    last = await table.bob("plot add", amount=9, **BOS_TIES)
    assert ("10 of 10, complete" in last, last.twists) == (True, 6)
    assert (await table.alice("plot add", **ADAS_TIES)).refused
    await table.gm.does("plot start", name="Revolution", price=4)
    assert "1 of 4" in await table.gm("plot add", plot="revolution")


@pytest.mark.one_database
async def test_the_gm_delays_reprices_and_vetoes_a_plot(table):
    await table.gm.does("plot start", name="Revolution", price=20)
    await table.bob.does("plot add", amount=5, **BOS_TIES)
    await table.gm.does("session end")
    await table.gm.does("session start")
    await table.gm.does("plot manage", plot="rev", action="delay")
    assert "delayed" in await table.alice("plot add", **ADAS_TIES)
    await table.gm.does("plot manage", plot="rev", action="resume")
    assert "5 of 30" in await table.gm("plot manage", plot="rev", action="price", price=30)
    await table.alice.does("plot add", amount=4, **ADAS_TIES)
    await table.gm.does("gm twists", character="Ada", amount=4)
    assert "2 lost to the cap" in await table.gm("plot manage", plot="rev", action="veto")
    assert (await table.alice.twists(), await table.bob.twists()) == (10, 9)


async def test_the_plot_bonus_is_given_once_for_a_complication(table):
    assert "Plot bonus" not in (await table.bob("take-complication", level="trivial", description="x")).labels
    for name in ("Revolution", "Exodus"):
        await table.gm.does("plot start", name=name, price=20)
    taken = await table.alice("take-complication", level="minor", description="Seen")
    bonus = await table.gm.choose(await table.gm.click(taken, "Plot bonus"), "For which Plot", "Exodus")
    assert ("Exodus" in bonus, "1 of 20" in bonus, bonus.twists) == (True, True, 10)
    assert "once" in await table.gm.click(taken, "Plot bonus")


async def test_a_player_proposes_a_plot_and_the_gm_prices_or_vetoes_it(table):
    assert "Leave out `price`" in await table.alice("plot start", name="Revolution", price=1)
    assert (await table.person("onlooker")("plot start", name="Revolution")).refused
    assert "`price`" in await table.gm("plot start", name="Revolution")
    proposal = await table.alice.does("plot start", name="Revolution")
    assert ("alice proposes a Plot: Revolution" in proposal, proposal.private) == (True, False)
    assert table.notices()[-1].pinged == f"<@{table.gm.member.id}>"
    assert "until the GM has priced it" in await table.alice("plot add", **ADAS_TIES)
    assert "`price`" in await table.gm("plot manage", plot="rev", action="resume")
    assert "whole number" in await table.gm.fill(proposal, "Price it", price="many")
    assert "from 1 to 1000" in await table.gm.fill(proposal, "Price it", price="0")
    await table.bob.does("plot start", name="Exodus")
    veto = proposal.button("Veto")
    form = await table.gm.choose(await table.gm("plot list"), "GM: price", "Revolution")
    priced = await table.gm.submit(form, price="12")
    assert "The GM prices Revolution at 12" in priced
    assert table.notices()[-1].pinged == table.alice.member.mention
    assert "has its price already" in await table.gm.click_old(veto)
    assert "1 of 12" in await table.alice("plot add", **ADAS_TIES)
    assert "proposed" not in await table.bob("twists")
    assert "The GM vetoes Exodus" in await table.gm.click(await table.gm("twists"), "Veto")
    await table.bob.does("plot start", name="Mutiny")
    _, export = await (await table.gm("game export")).file()
    elsewhere = table.gm.at(table.guild.create_text_channel("elsewhere"))
    await elsewhere.does("game import", file=("game.json", export))
    assert "Mutiny\nproposed" in await elsewhere("plot list")


async def test_a_hidden_plot_shows_nowhere_until_it_is_revealed(table):
    gm, alice = table.gm, table.alice
    assert (await alice("plot start", name="Coup", hidden=True)).refused
    assert (await gm.does("plot start", name="Coup", price=9, hidden=True)).private
    assert (await gm.does("plot add", plot="Coup", amount=2)).private
    assert (await gm.does("plot manage", plot="Coup", action="price", price=8)).private
    assert "is hidden" in await gm("plot add", plot="Coup", character="Ada", theme="Wonder", core_value="Order")
    taken = await alice("take-complication", level="minor", description="Seen")
    assert "Plot bonus" not in taken.labels
    listed = await gm("plot list")
    assert (listed.private, listed.followup().private, "2 of 8" in listed.followup()) == (False, True, True)
    assert await alice.suggestions("plot add", "plot") == {}
    seen = [await alice(command) for command in ("plot list", "log", "status")]
    seen += [await alice("plot add", plot="C", amount=1), recap := await gm("session recap"), *table.posted()]
    files = [await file.read() for card in (recap, await alice("game export")) for file in card.message.attachments]
    assert not [text for text in (*(card.text for card in seen), *map(str, files)) if "Coup" in text]

    await alice.does("plot start", name="Coup")
    assert "already a Plot" in await gm("plot manage", plot="Coup (hidden)", action="reveal")
    await alice.does("undo")
    revealed = await gm.does("plot manage", plot="Coup", action="reveal")
    assert ("reveals a Plot: Coup" in revealed, revealed.private, "Undo" in revealed.labels) == (True, False, False)
    assert "3 of 8" in await alice("plot add", plot="Coup", theme="Wonder", core_value="Order")
    assert "isn't hidden" in await gm("plot manage", plot="Coup", action="reveal")


async def test_ties_are_asked_once_for_each_plot_while_they_are_on_the_sheet(table):
    for name in ("Revolution", "Exodus"):
        await table.gm.does("plot start", name=name, price=20)
    await table.alice.does("plot add", **ADAS_TIES)
    await table.gm.does("session end")
    await table.gm.does("session start")
    assert "Wonder (Scenic Vistas)\nFreedom" in await table.alice.does("plot add", plot="rev")
    await table.alice.does("plot add", plot="rev", core_value="Order")
    assert "Wonder (Scenic Vistas)\nOrder" in await table.gm.does("plot add", plot="rev", character="Ada")
    assert "\nOrder" in await table.alice.fill(await table.alice.more(), "Pay into a Plot", plot="Revolution")
    assert (await table.alice("plot add", plot="Exodus")).labels == ["Choose them"]
    await table.alice.imports(ADA.replace("Wonder", "Terror"))
    assert (await table.alice("plot add", plot="rev")).labels == ["Choose them"]


@pytest.mark.one_database
async def test_a_ruling_says_what_changed(table):
    await table.gm.does("plot start", name="Coup", price=9)
    await table.gm.does("plot add", plot="Coup", amount=4)
    for action, price, said in (
        ("delay", {}, "delays Coup"),
        ("price", {"price": 8}, "reprices Coup from 9 to 8"),
        ("resume", {"price": 7}, "reprices Coup from 8 to 7, and resumes it"),
        ("price", {"price": 4}, "reprices Coup from 7 to 4"),
        ("price", {"price": 6}, "reprices Coup from 4 to 6"),
        ("veto", {}, "vetoes Coup"),
    ):
        assert f"The GM {said}\n" in await table.gm("plot manage", plot="Coup", action=action, **price)


async def test_a_proposal_says_that_it_was_ruled_on_until_that_is_undone(table):
    proposal = await table.alice.does("plot start", name="Free the port")
    await table.gm.does("plot manage", plot="port", action="price", price=4)
    assert ("has ruled on it" in proposal, proposal.labels) == (True, ["Undo"])
    await table.gm.does("undo")
    assert ("names its price" in proposal, proposal.labels) == (True, ["Price it", "Veto", "Undo"])


async def test_a_proposal_stays_live_for_as_many_sessions_as_it_waits(table):
    proposal = await table.alice.does("plot start", name="Free the port")
    for _ in range(2):
        await table.gm.does("session end")
        await table.gm.does("session start")
    await table.gm.does("plot manage", plot="port", action="price", price=4)
    assert "has ruled on it" in proposal


async def test_choose_them_shows_the_amount_and_pays_once(table):
    await table.gm.does("plot start", name="Revolution", price=20)
    untied = await table.alice("plot add", plot="rev", amount=3)
    first, second = [await table.alice.click(untied, "Choose them") for _ in range(2)]
    assert ("To put in 3" in untied, first.fields["amount"]["value"]) == (True, "3")
    assert (await table.alice.submit(first, theme="Wonder", core_value="Order")).twists == 5
    await table.restart()
    for again in (
        await table.alice.submit(second, theme="Wonder", core_value="Order"),
        await table.alice.click(untied, "Choose them"),
    ):
        assert ("answered that already" in again, again.labels) == (True, [])
    assert await table.alice.twists() == 5


@pytest.mark.one_database
async def test_a_paid_up_plot_that_is_priced_higher_is_open_again(table):
    await table.gm.does("plot start", name="Coup", price=4)
    await table.gm.does("plot add", plot="Coup", amount=4)
    assert "4 of 6\nIt is no longer complete" in await table.gm("plot manage", plot="Coup", action="price", price=6)
    assert "complete" not in await table.bob("plot list")
    assert "6 of 6, complete" in await table.gm("plot add", plot="Coup", amount=4)


@pytest.mark.one_database
async def test_a_plot_is_renamed_and_stays_as_it_stood(table):
    await table.alice.does("plot start", name="Revolushun")
    await table.gm.does("plot start", name="Exodus", price=3)
    rename = {"plot": "Revolushun", "action": "rename"}
    assert "Give the new `name`" in await table.gm("plot manage", **rename)
    assert "already a Plot" in await table.gm("plot manage", **rename, name="exodus")
    assert (await table.alice("plot manage", **rename, name="Revolution")).refused
    assert "renames Revolushun to Revolution" in await table.gm("plot manage", **rename, name="Revolution")
    assert "Revolution\nproposed" in await table.bob("plot list")
    await table.gm.does("undo")
    assert "Revolushun\nproposed" in await table.bob("plot list")


@pytest.mark.one_database
async def test_every_plot_can_be_reached_however_many_are_complete(table):
    for number in range(12):
        await table.gm.does("plot start", name=f"Plot {number:02}", price=1)
        await table.gm.does("plot add", plot=f"Plot {number:02}")
    first = await table.bob("plot list")
    second = await table.bob.click(first, "Next")
    assert ("Page 1 of 2" in first, second.private, "Plot 00" in second) == (True, True, True)
    await table.gm.does("plot manage", plot="Plot 00", action="rename", name="The first")


async def test_a_payment_that_cannot_be_made_is_refused_before_its_ties_are_asked_for(table):
    await table.gm.does("plot start", name="Exodus", price=20)
    assert "Not enough Twists" in await table.alice("plot add", plot="Exodus", amount=9)
    await table.alice.does("plot add", plot="Exodus", amount=2, theme="Wonder", core_value="Freedom")
    assert "you can put in only 1 Twist" in await table.bob("plot add", plot="Exodus", amount=2)
