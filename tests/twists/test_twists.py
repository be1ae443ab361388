import pytest

from tests.support.sheets import ADA, SHIP, npc, sheet


def theme(person, description="The door is unlocked", **options):
    return person("theme", **{"theme": "Intrigue", "description": description, **options})


def take(person, level, description="Trouble", **options):
    return person("take-complication", level=level, description=description, **options)


async def test_a_session_by_the_book(table):
    gm, ada = table.gm, table.alice
    assert await ada.twists() == 8
    assert (await theme(ada)).twists == 8
    assert (await theme(ada)).twists == 7
    immunity = await ada("plot-immunity", hazard="vacuum", through="Engineer")
    assert immunity.twists == 2
    poor = await theme(ada, level="minor")
    assert poor.refused
    assert poor.twists == 2
    nothing = await take(ada, "trivial")
    assert (nothing.twists, nothing.private) == (2, False)
    assert "(Trivial 1 − Tech 2, at least 0) = +0" in nothing
    assert "earns nothing" in nothing
    assert (await take(ada, "trivial", core_value="Freedom")).twists == 3
    assert (await take(ada, "minor", "A limp", core_value="Order")).twists == 4
    assert (await take(ada, "minor", "A cough", core_value="self preservation")).twists == 5
    for level in ("trivial", "minor"):
        assert "Frying Pan" in (refusal := await theme(ada, level=level, counters="A limp"))
        assert refusal.refused
    major = await ada.click(await take(ada, "major", core_value="Curiosity"), "Go ahead")
    assert "Major 7 − Tech 2 + Curiosity 1 = +6" in major
    assert "1 lost to the cap" in major
    assert major.twists == 10
    assert (await ada("undo")).twists == 5
    blocked = await ada.click(immunity, "Undo")
    assert blocked.refused
    assert "A cough" in blocked
    await gm.does("scene")
    free = await theme(ada)
    assert free.twists == 5
    assert (await gm.click(free, "Overrule")).twists == 6
    assert "free Effect ready" in await ada("twists")
    assert (await gm.click(await theme(ada), "Overrule")).twists == 6
    await gm.does("session end")
    await gm.does("session start")
    assert await ada.twists() == 8


async def test_the_free_effect_works_at_no_twists_and_only_a_scene_brings_it_back(table):
    await table.gm.does("gm twists", character="Ada", amount=-10)
    assert "free Effect" in await theme(table.alice)
    assert (await theme(table.alice)).refused
    await table.gm.does("scene", title="The docks")
    assert (await theme(table.alice, kind="complication")).twists == 0


async def test_overruling_refunds_what_was_paid_and_acts_once(table):
    free, paid = await theme(table.alice), await theme(table.alice)
    overrule = paid.button("Overrule")
    assert (await table.gm.click(paid, "Overrule")).twists == 9
    assert "free Effect used" in await table.alice("twists")
    assert "already" in await table.gm.click_old(overrule)
    await table.gm.does("scene")
    await theme(table.alice)
    assert (await table.gm.click(free, "Overrule")).twists == 9
    assert "free Effect used" in await table.alice("twists"), "only its own scene's free use comes back"
    assert "Overrule" not in (await theme(table.alice, level="minor")).labels


@pytest.mark.one_database
async def test_a_button_from_an_ended_session_explains_and_changes_nothing(table):
    receipt = await theme(table.alice)
    await table.gm.does("session end")
    await table.gm.does("session start")
    before = await table.stored()
    assert "session that has ended" in await table.gm.click(receipt, "Overrule")
    assert "too late" in await table.gm.click(receipt, "Undo")
    assert await table.stored() == before


async def test_twists_belong_to_the_player_and_are_dealt_once(table):
    await theme(table.alice)
    await theme(table.alice, level="moderate")
    await table.alice.imports(sheet("Second Self"))
    await table.alice.imports(ADA + "Import: 10")
    await table.alice.does("character switch", character="Ada")
    assert await table.alice.twists() == 3
    assert "free Effect used" in await table.alice("twists")
    late = await table.player("carol", sheet("Cy", "Biotech 1", "Expertise: Amateur"))
    assert "Import 11" in await late("character show")
    assert await late.twists() == 10


@pytest.mark.one_database
async def test_between_sessions_nothing_is_spent_or_gained(table):
    await table.gm.does("session end")
    for refusal in (
        await theme(table.alice),
        await take(table.alice, "minor"),
        await table.alice("plot-immunity", hazard="fire", through="Wonder"),
        await table.alice("reserve", reason="why not"),
        await table.gm("gm twists", character="Ada", amount=1),
    ):
        assert refusal.refused
        assert "/session start" in refusal
    assert "Between sessions" in await table.alice("twists")


async def test_the_frying_pan_binds_the_player_across_sessions_and_characters_but_not_their_friends(table):
    await take(table.alice, "minor", "Wanted by the police")
    await table.gm.does("session end")
    await table.gm.does("session start")
    await table.alice.imports(sheet("Second Self"))
    assert "Frying Pan" in await theme(table.alice, theme="Action", counters="wanted")
    assert (await table.alice("plot-immunity", hazard="arrest", through="Soldier", counters="wanted")).refused
    assert "can't soften “Wanted by the police”" in await theme(table.alice, "The police leave", theme="Action")
    (value,) = (await table.bob.suggestions("theme", "counters", "police")).values()
    assert "Softens “Wanted by the police”" in await theme(table.bob, theme="Action", counters=value)
    assert "Wanted by the police" in await table.bob("effects"), "the GM clears it, or not"


@pytest.mark.one_database
async def test_a_complication_that_was_not_willing_can_be_softened(table):
    await table.gm.does("gm effect", character="Ada", level="minor", kind="complication", description="Poisoned")
    assert "Softens “Poisoned”" in await theme(table.alice, counters="Poisoned")


@pytest.mark.parametrize(("setting", "npc_allowed"), [("indirect", False), ("npcs", True)])
async def test_a_theme_cannot_hit_another_character_directly(table, setting, npc_allowed):
    await table.gm.imports(npc("Warden"), "npc")
    await table.gm.does("game settings", theme_complications=setting)
    assert f"theme-complications: {setting}" in await table.alice("game settings")
    direct = await theme(table.alice, kind="complication", target="Bo")
    assert direct.refused
    assert "through the world" in direct
    assert (await theme(table.alice, kind="complication", target="Warden")).refused != npc_allowed
    assert "Advantage for Bo Reyes" in await theme(table.alice, target="Bo")


@pytest.mark.one_database
async def test_a_complication_bought_for_oneself_costs_its_level_and_one_for_nobody_is_the_worlds(table):
    assert (await theme(table.alice, "Cursed", level="minor", kind="complication", target="Ada")).twists == 5
    await theme(table.alice, "Blackout", level="minor", kind="complication")
    assert "The world: Minor Complication\nBlackout" in await table.bob("effects")


@pytest.mark.one_database
async def test_plot_immunity_costs_five_and_is_not_sold_twice(table):
    await table.gm.does("gm twists", character="Ada", amount=2)
    assert (await table.alice("plot-immunity", hazard="fire", through="Soldier")).refused
    assert (await table.alice("plot-immunity", hazard="Fire", through="nano")).twists == 5
    assert "already immune" in await table.alice("plot-immunity", hazard=" fire. ", through="Wonder")
    assert await table.alice.twists() == 5
    assert "Immune to Fire" in await table.bob("status")
    await table.gm.does("session end")
    await table.gm.does("session start")
    assert "Immune" not in await table.bob("status")


@pytest.mark.one_database
async def test_infrastructure_does_not_change_the_price_of_immunity(table):
    ship = await table.player("carol", SHIP)
    await table.gm.does("gm twists", character="The Long", amount=1)
    assert (await ship("plot-immunity", hazard="rust", through="Terror")).twists == 0


async def test_the_gm_fills_a_complication_in(table):
    receipt = await take(table.alice, "minor", "A limp")
    assert "It was the landing" in await table.gm.fill(receipt, "Fill in", details="It was the landing")
    assert "It was the landing" in await table.alice("effects")


async def test_gifts_stay_within_the_purse(table):
    party = await table.gm("gm twists", character="party", amount=2, reason="Good scene")
    assert "1 lost to the cap" in party
    assert (await table.alice.twists(), await table.bob.twists()) == (10, 10)
    assert (await table.gm("gm twists", character="Bo", amount=-12)).twists == 0
    assert (await table.gm("gm twists", character="Bo", amount=0)).refused
    await table.bob.imports(sheet("Spare"))
    assert (await table.gm("gm twists", character="Bo, Spare", amount=1)).twists == 1, "Twists are the player's"


async def test_reserve_is_spent_given_back_and_refilled(table):
    assert "1 of 2" in await table.alice("reserve", reason="Sprint")
    assert "0 of 2" in await table.alice("reserve", reason="Sprint")
    assert (refusal := await table.alice("reserve", reason="Sprint")).refused
    assert "/gm reserve" in refusal
    await table.gm.does("scene")
    assert "0 of 2" in await table.alice("twists")
    assert "2 of 2" in await table.gm("gm reserve", character="Ada", amount=5)
    await table.alice.does("reserve", reason="Sprint")
    await table.gm.does("session end")
    await table.gm.does("session start")
    assert "2 of 2" in await table.alice("twists")


async def test_editing_a_sheet_down_and_back_invents_no_reserve(table):
    await table.gm.does("gm reserve", character="Ada", amount=-2)
    await table.alice.imports(ADA + "Reserve: 1")
    await table.gm.does("gm reserve", character="Ada", amount=-1)
    await table.alice.imports(ADA)
    assert "0 of 2" in await table.alice("twists")


@pytest.mark.one_database
async def test_the_gm_acts_for_an_absent_player_who_pays_and_both_are_named(table):
    receipt = await theme(table.gm, level="minor", character="Ada")
    assert "gina for alice" in receipt
    assert await table.alice.twists() == 5
    assert "gina for alice" in await table.bob("log")
    assert (await theme(table.bob, character="Ada")).refused
    assert "`character`" in await theme(table.gm)
    assert list(await table.gm.suggestions("theme", "theme", "", character="Bo")) == [
        "Action (Brawls)",
        "Romance (Letters)",
        "Terror (Silence)",
    ]


@pytest.mark.one_database
async def test_the_buttons_on_twists_do_what_the_commands_do(table):
    ada, hand = table.alice, await table.alice("twists")
    assert hand.private
    spent = await ada.fill(hand, "Theme", theme="Wonder", description="An aurora", level="Minor")
    assert (spent.twists, spent.private) == (5, False)
    assert (
        await ada.fill(hand, "Complication", description="Lost", level="Moderate", core_value="Curiosity")
    ).twists == 9
    assert (await ada.fill(hand, "Immunity", counters="Nothing", hazard="cold", through="Biotech")).twists == 4


@pytest.mark.one_database
async def test_a_refused_form_gives_back_what_was_typed(table):
    refusal = await table.alice.fill(
        await table.alice("twists"), "Theme", theme="Wonder", description="A `long` tale", level="Critical"
    )
    assert refusal.refused
    await table.restart()
    again = await table.alice.click(refusal, "Fix")
    assert again.fields["description"]["value"] == "A `long` tale"
    assert "that costs 9" in await table.alice.submit(again), "the menus are as they were left"
    bought = await table.alice.fill(refusal, "Fix", level="Minor")
    assert ("Wonder" in bought, bought.twists) == (True, 5)


async def test_one_person_in_two_games_has_two_purses(table):
    other = table.guild.create_text_channel("other")
    await table.gm.at(other).does("game create", name="Other")
    await table.alice.at(other).imports(ADA)
    await table.gm.at(other).does("session start")
    await theme(table.alice.at(other), level="moderate")
    await theme(table.alice, level="minor")
    assert (await table.alice.twists(), await table.alice.at(other).twists()) == (5, 3)


async def test_what_the_cap_took_of_a_gift_is_told_wherever_the_gift_is(table):
    await table.gm.does("game settings", pace="by-post")
    await table.gm.does("gm twists", character="Bo", amount=3)
    recap = await table.gm("session recap")
    for seen in (recap, table.notices()[-1], await table.bob("twists")):
        assert "GM gives 3 Twists to Bo Reyes (2 lost to the cap)" in seen
    assert b"2 lost to the cap" in (await recap.file())[1]
    await table.gm.does("gm twists", character="Ada", amount=-9)
    await table.gm.does("gm reserve", character="Ada", amount=1)
    log = await table.gm("log")
    assert [part for part in ("2 lost to the cap", "1 not there to take", "1 lost to the cap") if part not in log] == []


async def test_a_complication_aimed_at_someone_improvised_is_pointed_at_the_world(table):
    refusal = await table.alice("theme", theme="Wonder", description="Fog", kind="complication", target="Pirates")
    assert "“Pirates”. Leave `target` empty to put the Complication on the world" in refusal
    board = await table.alice("status")
    refusal = await table.alice.fill(board, "Theme", description="Fog", kind="A Complication", target="Pirates")
    assert "Leave For whom empty" in refusal
