from tests.support.sheets import npc, sheet


def spend(person, level="minor", description="A clue", theme="Wonder", **options):
    return person.does("theme", theme=theme, description=description, level=level, **options)


async def test_undo_cannot_mint_twists(table):
    await spend(table.alice, "major")
    gained = await table.alice("take-complication", level="major", description="Caught")
    await table.alice.does("plot-immunity", hazard="fire", through="Wonder")
    refusal = await table.gm.click(gained, "Undo")
    assert refusal.refused
    assert "Plot Immunity" in refusal
    assert await table.alice.twists() == 1


async def test_a_gain_lost_to_the_cap_still_blocks_an_earlier_undo(table):
    gift = await table.gm("gm twists", character="Ada", amount=2)
    await table.alice.does("take-complication", level="major", description="Caught")
    assert (await table.gm.click(gift, "Undo")).refused


async def test_a_player_undoes_their_own_this_scene_and_the_gm_anything_all_session(table):
    adas = await spend(table.alice)
    await spend(table.bob, theme="Action")
    assert (await table.bob.click(adas, "Undo")).refused
    assert (await table.alice("undo")).twists == 8
    assert "already" in await table.alice.click(adas, "Undo")
    assert "Theme used · Ada Voss\nalice · 5 → 8/10" in await table.bob("log", character="Ada")
    again = await spend(table.alice)
    await table.gm.does("scene")
    assert "earlier scene" in await table.alice("undo")
    assert (await table.gm.click(again, "Undo")).twists == 8
    assert ("(undone)" in again, again.labels) == (True, [])
    assert await table.bob.twists() == 6


async def test_a_mistaken_scene_or_session_end_is_undone_only_as_the_last_action(table):
    await spend(table.alice, "trivial")
    scene = await table.gm("scene")
    await spend(table.bob, theme="Action")
    assert "last action" in await table.gm.click(scene, "Undo")
    await table.gm.does("undo")
    await table.gm.does("undo")
    assert "free Effect used" in await table.alice("twists")
    await spend(table.alice)
    await table.gm.click(await table.gm("session end"), "Undo")
    assert await table.alice.twists() == 5


async def test_the_log_is_paged_and_filtered_and_shows_before_and_after(table):
    await spend(table.alice, description="First")
    await table.gm.does("session end")
    await table.gm.does("session start")
    for number in range(12):
        await table.gm.does("gm twists", character="Bo", amount=-1, reason=f"Fine {number}.")
    log = await table.alice("log")
    assert (log.private, log.labels) == (True, ["Older"])
    first_page = log.text
    await table.alice.click(log, "Older")
    assert "Fine 3." in log
    assert "Fine 4." not in log
    await table.alice.click(log, "Newer")
    assert log.text == first_page
    adas = await table.bob("log", character="Ada", session=1)
    assert "Session 1, scene 1" in adas
    assert "First\nalice · 8 → 5/10" in adas
    assert "Fine" not in await table.bob("log", character="Ada")
    assert "First" not in await table.bob("log", session=2)


async def test_the_recap_retells_the_session_without_what_was_undone(table):
    await spend(table.alice, description="A door opens")
    await spend(table.alice, description="A mistake")
    await table.alice.does("undo")
    await table.gm.does("scene", title="The vault")
    await table.alice.does("take-complication", level="moderate", description="The alarm")
    await table.gm.does("plot start", name="Revolution", price=20)
    recap = await table.gm("session end")
    assert not recap.private
    assert recap.text.index("A door opens") < recap.text.index("Scene 2: The vault") < recap.text.index("The alarm")
    assert "`▇▇▇▅▅▅▇▇▇` 8 → 8/10\nin 3, out 3" in recap
    assert "0 of 20" in recap
    name, markdown = await recap.file()
    assert name == "tides-session-1.md"
    assert b"## Scene 2: The vault" in markdown
    assert b"mistake" not in markdown
    await table.gm.does("session start")
    await spend(table.alice, description="Next week")
    old = await table.bob("session recap", number=1)
    assert ("A door opens" in old, "Next week" in old) == (True, False)
    assert "latest is 2" in await table.bob("session recap", number=3)


async def test_clear_minors_takes_only_the_minors_from_before_its_card(table):
    await spend(table.alice, description="Old")
    await spend(table.bob, "moderate", "Lasting", "Action")
    scene = await table.gm("scene")
    await spend(table.alice, description="New")
    assert "1 Effect cleared" in await table.gm.click(scene, "Clear Minors")
    assert [word in await table.bob("effects") for word in ("Old", "Lasting", "New")] == [False, True, True]
    recap = await table.gm("session end")
    assert "moved on" in await table.gm.click(scene, "Clear Minors")
    assert "New" in await table.gm.click(recap, "Clear Minors")


async def test_clearing_only_a_hidden_npcs_minors_and_undoing_it_shows_the_table_nothing(table):
    await table.gm.imports(npc("Shade", more="Hidden: yes"), "npc")
    await table.gm.does("gm effect", character="Shade", level="minor", kind="advantage", description="Unseen")
    scene = await table.gm("scene")
    before = [one.raw for one in table.posted()]
    await table.gm.click(await table.gm.click(scene, "Clear Minors"), "Undo")
    assert [one.raw for one in table.posted()] == before


async def test_a_player_clears_only_their_own_advantages_and_the_gm_any(table):
    await spend(table.alice, description="Map")
    await spend(table.alice, description="Key")
    await table.alice.does("take-complication", level="minor", description="Limp")
    assert (await table.bob("effects")).labels == []
    mine = await table.alice("effects", character="Ada")
    assert [one["description"] for one in mine.controls[0]["options"]] == ["Map", "Key"]
    assert "Theme of Ada Voss, via Wonder (Scenic Vistas)" in mine
    await table.alice.choose(mine, "Clear", "Advantage")
    assert "2 Effects cleared" in await table.gm.click(await table.gm("effects", character="Ada"), "Clear all")
    await table.gm.does("undo")
    assert "2 Effects cleared" in await table.gm.choose(await table.gm("effects"), "Clear", "Advantage", "Complication")


async def test_bad_luck_pays_at_least_one_and_is_willing(table):
    offer = await table.gm("gm bad-luck", character="Ada", level="trivial", description="Rain", core_value="Freedom")
    assert offer.message.content == table.alice.member.mention
    assert (await table.bob.click(offer, "Accept")).refused
    assert "Ada Voss has yet to answer: Rain" in await table.bob("status")
    assert (await table.alice.click(offer, "Accept")).twists == 10
    assert "at least 1) + Freedom 1 = +2" in offer
    second = await table.gm("gm bad-luck", character="Ada", level="minor", description="A fall")
    await table.gm.click(second, "Accept")
    assert "Frying Pan" in await table.alice("theme", theme="Wonder", description="x", counters="A fall")


async def test_an_offer_can_be_declined_reopened_by_undo_and_lapses_with_its_session(table):
    offer = await table.gm("gm bad-luck", character="Bo", level="minor", description="Rain")
    assert "declines" in await table.bob.click(offer, "Decline")
    reopened = await table.bob.click(offer, "Undo")
    assert await table.bob.twists() == 9
    await table.gm.does("session end")
    await table.gm.does("session start")
    assert "session that has ended" in await table.bob.click(reopened, "Accept")


async def test_plot_immunity_binds_the_gm(table):
    await table.alice.does("plot-immunity", hazard="Explosions", through="Engineer")
    assert (await table.gm("gm cutscene", character="Ada", hazard="explosions")).refused
    assert (await table.gm("gm bad-luck", character="Ada", level="minor", description="EXPLOSIONS")).refused
    card = await table.gm("gm cutscene", character="party", hazard="explosions")
    assert card.message.content == table.bob.member.mention
    assert "Ada Voss has Plot Immunity to this, and was left out" in card.followup()
    warned = (await table.gm("gm cutscene", character="Ada", hazard="The reactor explodes")).followup()
    assert warned.private
    assert "Plot Immunity to “Explosions”" in warned
    assert not (await table.gm("gm cutscene", character="Ada", hazard="The flood")).result.followups


async def test_each_in_a_cutscene_is_saved_or_accepts_their_fate(table):
    carol, dan = await table.player("carol", sheet("Cy")), await table.player("dan", sheet("Di"))
    card = await table.gm("gm cutscene", character="party", hazard="Vacuum", level="minor")
    assert (await table.alice.fill(card, "Save", how="Theme Wonder", description="A bubble")).twists == 5
    assert (await table.bob.fill(card, "Save", how="Immunity through Soldier")).twists == 4
    assert (await table.bob.click(card, "Accept fate")).refused
    form = await table.alice.choose(await table.alice.click(card, "Save"), "For whom", "Cy")
    assert (await table.alice.submit(form)).twists == 2
    assert "accepts their fate" in await dan.click(card, "Accept fate")
    assert (await carol.twists(), await dan.twists()) == (9, 9)
    assert "Critical Complication · Vacuum" in await dan("twists")
    assert card.text.count("is safe") == 3
    again = await dan("undo")
    assert (await dan.fill(again, "Save")).twists == 6


async def test_a_cutscene_takes_a_moderate_effect_unless_told_and_a_smaller_advantage_will_not_do(table):
    card = await table.gm("gm cutscene", character="Bo", hazard="Vacuum")
    await spend(table.alice, description="A handkerchief", target="Bo")
    assert (await table.bob.fill(card, "Save")).twists == 4


async def test_a_refused_undo_does_not_name_a_secret_action(table):
    await table.gm.imports(npc("Warden"), "npc")
    card = await table.alice("conflict", against="Warden", core_value="Order", profession="Diplomat", capability="Meta")
    await table.alice.click(card, "Cancel")
    await table.gm.does("npc delete", npc="Warden")
    refusal = await table.alice.click(card, "Undo")
    assert ("Something that the GM did" in refusal, "deleted" in refusal) == (True, False)


async def test_an_unrelated_immunity_is_no_way_out_of_a_cutscene(table):
    card = await table.gm("gm cutscene", character="Bo", hazard="Vacuum", level="minor")
    await table.bob.does("plot-immunity", hazard="bees", through="Soldier")
    assert (await table.bob.fill(card, "Save")).twists == 1


async def test_an_advantage_or_immunity_bought_by_command_counts_in_a_cutscene(table):
    card = await table.gm("gm cutscene", character="Ada, Bo", hazard="Vacuum", level="minor")
    await spend(table.alice, description="A spare suit", target="Bo")
    await table.alice.does("plot-immunity", hazard="vacuum", through="Engineer")
    assert "Bo Reyes is in peril: Vacuum" in await table.bob("status")
    assert "Press Save" in await table.alice.click(card, "Accept fate")
    await table.alice.fill(card, "Save")
    await table.bob.fill(card, "Save")
    assert card.text.count("is safe") == 2
    assert (await table.alice.twists(), await table.bob.twists()) == (0, 9)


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
    assert "5 of 10 · led by alice" in await table.bob("plot list")
    await table.gm.does("session end")
    await table.gm.does("plot add", plot="rev", amount=2)
    await table.gm.does("session start")
    last = await table.bob("plot add", amount=9, **BOS_TIES)
    assert ("10 of 10 · complete" in last, last.twists) == (True, 6)
    assert (await table.alice("plot add", **ADAS_TIES)).refused
    await table.gm.does("plot start", name="Revolution", price=4)
    assert "1 of 4" in await table.gm("plot add", plot="revolution")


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
