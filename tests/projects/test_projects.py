import pytest

from engine.records.rows.projects import OPEN_PROJECTS
from tests.projects.moves import propose, under_way
from tests.support.sheets import ADA, sheet

one_database = pytest.mark.one_database


async def edit_ada(table, old, new):
    form = await table.alice("character edit")
    assert not (await table.alice.submit(form, sheet=ADA.replace(old, new))).refused


async def test_a_project_goes_from_its_proposal_to_an_advantage_and_its_card_follows(table):
    card = await propose(table.alice)
    assert not card.private
    assert card.text.splitlines()[2:] == [
        "Minor Project: 3 months",
        "Needs Cognitech 3 and Researcher 2",
        "Researcher 3: 1 quicker",
        "Cognitech 4: 1 quicker",
        "3 months, 2 steps quicker",
        "Waiting for the GM",
    ]
    assert "Only the GM" in await table.alice.click(card, "Name the time")
    assert "Ada Voss begins a Project" in await table.gm.fill(card, "Name the time", time="Three weeks")
    assert ("Time: Three weeks" in card, "Waiting" in card) == (True, False)

    finished = await table.gm.fill(card, "Finish", advantage="Knows every route", level="Major")
    assert "Ada Voss has a Major Advantage" in finished
    assert ("Finished" in card, card.labels) == (True, [])
    assert "Knows every route" in await table.bob("effects")
    assert "finishes a Project" in await table.bob("log", search="atlas")
    assert await table.alice.twists() == 8

    await table.gm.click(finished, "Undo")
    assert "Time: Three weeks" in card
    assert "Knows every route" not in await table.bob("effects")
    await table.gm.does("undo")
    await table.alice.does("undo")
    assert "was undone" in card


@one_database
async def test_modifiers_come_from_the_options_or_from_the_card(table):
    card = await propose(table.alice, resources=True, difficulty="complex", affects="nation", rating=3)
    assert "3 months, 3 steps slower" in card
    assert ("A nation (II): 4 slower" in card, "may need a conflict" in card) == (True, True)
    await table.gm.fill(card, "Modifiers", group="No whole group", difficulty="Simple")
    assert "3 months, 3 steps quicker" in card
    await table.alice.fill(card, "Terms", name="A great atlas", type="Great Work", minimum="4")
    assert ("A great atlas" in card, "50 years, 2 steps quicker" in card) == (True, True)
    assert "nothing changed" in await table.alice.fill(card, "Terms")
    assert "needs Cognitech 5, and they have 4" in await table.gm.fill(card, "Terms", minimum="5")


@one_database
@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"capability": "Stringtech"}, "Ada Voss can't do this Project. It needs Stringtech 3, and they have 1."),
        ({"capability": "Chronotech", "minimum": 1}, "needs Chronotech 1, and they have 0"),
        ({"profession": "Diplomat"}, "needs Diplomat 2, and they have 1"),
        ({"profession": "Pilot", "minimum": 5}, "and they have 4. It needs Pilot 2, and they have 0"),
        ({"profession": "Engineer", "rating": 3}, "needs Engineer 3, and they have 2"),
        ({"capability": "Magic"}, "no Capability called “Magic”"),
        ({"character": "Bo"}, "Only bob or the GM"),
    ],
)
async def test_whoever_cannot_do_it_is_told_why(table, changes, why):
    refusal = await propose(table.alice, **changes)
    assert (refusal.refused, why in refusal) == (True, True), refusal


@one_database
async def test_a_missing_option_a_taken_name_and_the_ceiling_are_each_named(table, monkeypatch):
    assert "needs `capability`, `minimum`, `profession`" in await table.alice("project", name="A dock", type="craft")
    await propose(table.alice)
    assert "already" in await propose(table.alice, name="a STAR atlas")
    monkeypatch.setattr(OPEN_PROJECTS, "most", 1)
    assert "limit of 1 unfinished Projects" in await propose(table.alice, name="A dock")


@one_database
async def test_a_misspelt_profession_is_asked_about_and_the_omnicompetent_need_none(table):
    question = await propose(table.alice, profession="Reseacher")
    assert "Researcher 3: 1 quicker" in await table.alice.click(question, "Yes")
    carol = await table.player("carol", sheet("Cy", more="Expertise: Omnicompetent"))
    assert "Needs Cognitech 2 and Potter 2" in await propose(carol, name="A kiln", minimum=2, profession="Potter")


async def test_a_proposal_follows_the_sheet_and_a_project_under_way_keeps_its_working(table):
    begun, proposal = await under_way(table, name="A dock"), await propose(table.alice)
    form = await table.gm.click(proposal, "Name the time")
    await edit_ada(table, "Cognitech 4", "Cognitech 5")
    assert ("3 steps quicker" in proposal, "2 steps quicker" in begun) == (True, True)
    assert "changed while the form was open" in await table.gm.submit(form, time="A week")
    await edit_ada(table, "Cognitech 4", "Cognitech 2")
    assert ("can't do this Project" in proposal, "quicker" in proposal) == (True, False)
    assert (await table.gm.click(proposal, "Name the time")).refused


@one_database
async def test_each_way_of_ending_shows_on_the_card_and_a_stale_button_says_so(table):
    declined, withdrawn = await propose(table.alice), await propose(table.alice, name="A dock")
    abandoned, stale = await under_way(table, name="A mill"), declined.button("Name the time")
    await table.gm.click(declined, "Decline")
    await table.alice.click(withdrawn, "Withdraw")
    assert "has a new time" in await table.gm.fill(abandoned, "Change the time", time="A year")
    await table.gm.click(abandoned, "Abandon")
    assert [card.text.splitlines()[-1] for card in (declined, withdrawn, abandoned)] == [
        "Declined",
        "Withdrawn",
        "Abandoned",
    ]
    assert "was declined" in await table.gm.click_old(stale)
    assert "None yet" in await table.bob("project")


async def test_a_card_stays_live_for_as_many_sessions_as_its_project_takes(table):
    card = await under_way(table)
    for _ in range(3):
        await table.gm.does("session end")
        await table.gm.does("session start")
        await table.flush()
    page = await table.gm("session downtime", time="A year")
    await table.gm.choose(page, "Finish Projects", "atlas")
    await table.gm.click(page, "Let it pass")
    assert "Finished" in card


@one_database
async def test_the_list_leads_to_a_form_and_to_each_card_without_a_command(table):
    await table.gm.does("session end")
    terms = {"type": "Craft", "capability": "Biotech", "profession": "Soldier"}
    first = await table.bob.fill(await table.bob("project"), "Propose one", name="A shield", **terms)
    assert "12 hours, 2 steps quicker" in first
    asked = await table.gm.click(await table.gm("project"), "Propose one")
    await table.gm.submit(await table.gm.choose(asked, "For whom", "Bo"), name="A spear", **terms)
    listed = await table.alice("project")
    assert (listed.private, listed.text.count("Waiting for the GM")) == (True, 2)
    assert "A shield" in await table.alice.choose(listed, "Show", "shield")
    assert "newer card" in first


async def test_projects_move_with_the_game(table):
    await under_way(table)
    elsewhere = table.gm.at(table.guild.create_text_channel("elsewhere"))
    await elsewhere.does("game import", file=await (await table.gm("game export")).file())
    card = await elsewhere.choose(await elsewhere("project"), "Show", "atlas")
    assert ("2 steps quicker" in card, "Time: Three weeks" in card) == (True, True)


@one_database
async def test_the_card_and_its_receipts_fit_a_phone(table, phone):
    card = await propose(table.alice, name="An atlas of every star that the fleet has seen")
    assert await phone.rows(card) <= 12
    assert await phone.rows(await table.gm.fill(card, "Name the time", time="Three weeks")) <= 8
    advantage = "Knows every route between the stars and all their dangers"
    assert await phone.rows(await table.gm.fill(card, "Finish", advantage=advantage)) <= 8


@one_database
async def test_the_form_offers_a_lower_rating_to_someone_whose_profession_is_below_two(table):
    terms = {"name": "A treaty", "type": "Craft", "capability": "Metatech", "profession": "Diplomat"}
    question = await table.alice.fill(await table.alice("project"), "Propose one", **terms)
    assert question.private
    assert "has Diplomat 1, and a Project needs 2 unless the GM asks for less. Propose it at 1?" in question
    await table.alice.click(question, "Propose it")
    assert "Needs Metatech 1 and Diplomat 1" in table.posted()[-1]

    card = await propose(table.alice)
    await table.alice.click(await table.alice.fill(card, "Terms", profession="Diplomat"), "Propose it")
    assert "Needs Cognitech 3 and Diplomat 1" in card
