"""Whoever must act next, or had something done to them, is told in a plain message."""

import pytest

from tests.notices.phones import ADAS, BOS, OVER, pass_hours, said, told
from tests.projects.moves import propose
from tests.support.moves import spend
from tests.support.sheets import npc, sheet

one_database = pytest.mark.one_database


@pytest.fixture
async def table(table):
    """Without the notice of the session's start."""
    for notice in table.notices():
        table.env.backend.delete_message(table.channel.id, notice.message.id)
    return table


async def test_a_notice_asks_until_each_has_acted_and_keeps_the_others_mention(table):
    card = await table.gm("conflict", against="party", character="Mob 2 1 2")
    (notice,) = table.notices()
    assert (said(table, notice), notice.links) == (
        "@alice @bob, choose your approaches against Mob.",
        [card.message.id],
    )
    assert (card.pinged, notice.message.components) == ("", [])
    await table.alice.fill(card, "Approach", **ADAS)
    assert told(table) == ["@bob, Bo Reyes needs an approach against Mob."]
    await table.restart()
    await table.bob.fill(card, "Approach", **BOS)
    assert told(table) == [OVER, "@gina, the stakes are ready for Ada Voss, Bo Reyes and 1 more."]
    await table.gm.fill(card, "Resolve")
    assert told(table) == [OVER, OVER]


@one_database
async def test_the_end_of_a_conflict_is_told_once_it_has_lasted_some_minutes(table):
    card = await table.alice("conflict", against="Guard 3 2 4", **ADAS)
    await pass_hours(table, 0.1)
    await table.gm.fill(await table.gm.call_up("Guard"), "Resolve")
    assert ("newer card" in card, told(table)[-1]) == (True, "@alice, a conflict is resolved: Ada Voss vs Guard.")


@one_database
async def test_nobody_is_pinged_for_a_wait_that_they_made(table):
    await table.alice.does("conflict", against="Guard 3 2 4")
    assert told(table) == []


@one_database
async def test_the_other_side_is_told_of_an_escalation_with_the_new_stakes(table):
    card = await table.alice("conflict", against="Bo", **ADAS)
    await table.bob.fill(card, "Approach", **BOS)
    await table.bob.click(card, "Escalate")
    await table.gm.fill(card, "Resolve")
    assert "@alice, Bo Reyes escalates. After that, Ada Voss would suffer Minor." in told(table)


@one_database
async def test_stakes_that_turn_against_a_player_are_told_and_those_in_their_favour_are_not(table):
    card = await table.alice("conflict", against="Guard 3 2 4", **ADAS)
    for adjust, expected in (("+2", 0), ("−2", 1)):
        form = await table.gm.choose(await table.gm.click(card, "More"), "Modifiers", "Ada")
        await table.gm.submit(form, adjust=adjust)
        assert sum(line.startswith("@alice") and "would suffer" in line for line in told(table)) == expected


@one_database
async def test_a_player_is_told_what_others_do_to_them_and_an_undone_notice_says_so(table):
    await spend(table.alice)
    assert told(table) == []
    await table.gm.does("undo")
    await table.gm.does("scene")
    await spend(table.bob, theme="Action", target="Ada")
    gift = await table.gm("gm twists", character="Ada", amount=1)
    assert told(table) == [
        "@alice, gina undid this: Ada Voss gains a Minor Advantage.",
        "@alice, Bo Reyes creates a Minor Advantage for Ada Voss.",
        "@alice, the GM gives 1 Twist to Ada Voss.",
    ]
    assert table.notices()[-1].links == [gift.message.id]
    await table.gm.does("undo")
    assert told(table)[2] == "@alice, this was undone: ~~The GM gives 1 Twist to Ada Voss~~"


@one_database
async def test_the_players_are_told_when_a_session_starts(table):
    await table.gm.does("session end")
    await table.gm.does("session start", title="High *tide*")
    assert told(table) == ["@alice @bob, session 2 has begun: High ∗tide∗."]
    assert table.notices()[0].links == [table.posted()[-1].message.id]


async def test_a_plot_finds_the_gm_for_its_price_and_its_contributors_when_it_completes(table):
    proposal = await table.alice("plot start", name="Exodus")
    assert (told(table), table.notices()[0].links) == (
        ["@gina, a Plot needs its price: Exodus."],
        [proposal.message.id],
    )
    assert "Waiting for the GM to price a Plot" in await table.bob("status")
    await table.gm.fill(proposal, "Price it", price="3")
    await table.bob.does("plot add", plot="Exodus", theme="Action", core_value="Wit")
    await table.gm.does("plot add", plot="Exodus", amount=2)
    assert told(table) == [OVER, "@alice, the GM prices Exodus at 3.", "@bob, a Plot was completed: Exodus."]
    assert "What it bought" in (await table.gm("twists")).labels


@one_database
async def test_the_gm_is_asked_what_a_plot_bought_when_a_player_completes_it(table):
    await table.gm.does("plot start", name="Exodus", price=1)
    await table.bob.does("plot add", plot="Exodus", theme="Action", core_value="Wit")
    assert told(table) == ["@gina, what did the Plot “Exodus” buy?"]
    await table.gm.fill(table.notices()[0], "What it bought", outcome="The fleet sails")
    assert (told(table)[0], table.notices()[0].labels) == (OVER, [])


@one_database
async def test_a_hidden_plot_waits_only_on_the_gms_own_page(table):
    await table.gm.does("plot start", name="Coup", price=1, hidden=True)
    await table.gm.does("plot add", plot="Coup")
    assert "What did the Plot “Coup” buy?" in await table.gm("twists")
    assert (told(table), "Waiting" in await table.gm("status")) == ([], False)


@one_database
async def test_a_project_finds_the_gm_for_its_time_and_then_its_maker(table):
    card = await propose(table.alice)
    (notice,) = table.notices()
    assert (said(table, notice).split(":")[0], notice.links) == ("@gina, a Project needs its time", [card.message.id])
    await table.gm.fill(await table.gm("twists"), "Name the time", time="6 weeks")
    assert [line.split(",")[0] for line in told(table)] == [OVER, "@alice"]


@one_database
async def test_both_players_are_told_when_their_goals_clash(table):
    card = await table.alice("conflict", against="Bo", **ADAS)
    await table.bob.fill(card, "Approach", **BOS)
    await table.gm.fill(await table.gm.click(card, "More"), "Clashing goals")
    assert told(table)[-1] == "@alice @bob, your goals clashed, so pick new ones."


@one_database
async def test_the_gm_rules_on_a_softened_complication_from_its_notice(table):
    await table.gm.does("gm effect", character="Ada", level="major", kind="complication", description="Burns")
    await spend(table.bob, theme="Action", counters="Burns")
    (notice,) = [one for one in table.notices() if table.gm.member.mention in one.pinged]
    assert ("Bo Reyes softens “Burns”" in notice, notice.labels) == (True, ["Step it down", "Clear it"])
    assert (await table.bob.click(notice, "Clear it")).refused
    assert "is now Moderate" in await table.gm.click(notice, "Step it down")
    await table.gm.click(notice, "Clear it")
    assert notice.labels == []


@one_database
async def test_an_answer_gets_a_line_only_if_its_card_has_scrolled_away(table):
    trouble = {"character": "Bo", "level": "trivial", "description": "Rain"}
    offer = await table.gm("gm bad-luck", **trouble)
    assert told(table) == ["@bob, Bo Reyes is offered Bad Luck: Rain."]
    await table.bob.click(offer, "Decline")
    assert told(table) == [OVER]
    offer = await table.gm("gm bad-luck", **trouble)
    for _ in range(3):
        await table.gm.does("scene")
    await table.bob.click(offer, "Decline")
    assert (told(table)[-1], table.notices()[-1].links) == ("@gina, Bo Reyes declines Bad Luck.", [offer.message.id])


@one_database
async def test_a_nudge_moves_the_notice_with_the_card_and_spares_whoever_nudged(table):
    card = await table.gm("conflict", against="party", character="Mob 2 1 2")
    again = await table.alice.click(await table.alice.click(card, "More"), "Nudge")
    assert told(table) == [OVER, "@bob, Bo Reyes needs an approach against Mob."]
    assert table.notices()[1].links == [again.message.id]


async def test_a_nudge_that_a_kill_cut_off_is_sent_after_the_restart(table):
    card = await table.gm("conflict", against="Bo", character="Mob 2 1 2")
    table.env.bot.outbox.close()
    await table.gm.click(await table.gm.click(card, "More"), "Nudge")
    await table.restart()
    assert told(table) == [OVER, "@bob, Bo Reyes needs an approach against Mob."]


@one_database
async def test_an_undo_does_not_repeat_a_nudge(table):
    card = await table.gm("conflict", against="party", character="Mob 2 1 2")
    card = await table.gm.click(await table.gm.click(card, "More"), "Nudge")
    await table.alice.fill(card, "Approach", **ADAS)
    await table.bob.fill(card, "Approach", **BOS)
    await table.gm.does("undo")
    before = told(table)
    await table.gm.does("undo")
    assert told(table) == [*before, "@alice, Ada Voss needs an approach against Mob."]


@one_database
async def test_the_gm_is_asked_in_place_of_a_player_who_has_erased_themselves(table):
    await table.gm("conflict", against="Bo", character="Mob 2 1 2")
    await table.bob.click(await table.bob.click(await table.bob("privacy"), "Erase mine"), "Erase")
    over, asked = told(table)
    assert over == OVER
    assert asked.startswith("@gina, (erased) is away: ")
    assert asked.endswith("needs an approach against Mob.")


@one_database
async def test_an_undo_brings_the_notice_back(table):
    peril = await table.gm("gm cutscene", character="Bo", hazard="Vacuum")
    await table.bob.click(peril, "Accept fate")
    await table.gm.does("undo")
    assert told(table) == [OVER, "@bob, Bo Reyes is in peril: Vacuum."]


@one_database
async def test_a_notice_carries_no_secret_and_no_spoiler_and_pings_nobody_else(table):
    await table.gm.imports(npc("Shade", more="Hidden: yes"), "npc")
    await table.gm.does("conflict", against="Ada", character="Shade")
    await table.gm.does("gm effect", character="Shade", level="minor", kind="advantage", description="Unseen")
    await table.gm.does("gm cutscene", character="Bo", hazard=f"||Ada|| {table.alice.member.mention} @everyone")
    assert told(table)[0] == "@alice, Ada Voss needs an approach against Someone."
    assert [notice.pinged for notice in table.notices()[1:]] == [table.bob.member.mention]
    assert not [word for word in ("Ada", "@everyone") if word in table.notices()[1]]


@one_database
async def test_a_notice_goes_to_the_players_scene(table):
    thread = await table.thread(table.channel)
    await table.gm.at(thread).does("scene", who="Bo")
    await table.gm.does("gm twists", character="Bo, Ada", amount=-1)
    assert [line.split(",")[0] for line in told(table, thread)] == ["@bob", "@bob"]
    assert [line.split(",")[0] for line in told(table)] == ["@alice"]


@one_database
async def test_someone_pulled_into_a_team_is_told(table):
    carol = await table.player("carol", sheet("Cy"))
    await table.alice.does("conflict", against="Bo", team="me", **ADAS)
    assert carol.member.mention in table.notices()[-1].pinged


@one_database
async def test_the_gm_can_turn_pings_off(table):
    assert "Pings are off" in await table.gm("game settings", pings=False)
    assert "pings: off" in await table.bob("game settings")
    card = await table.gm("conflict", against="Ada", character="Mob 2 1 2")
    await table.alice.fill(card, "Approach", **ADAS)
    await table.gm.fill(card, "Resolve")
    await table.gm.does("gm twists", character="Bo", amount=1)
    assert told(table) == []


async def test_an_erasure_takes_the_persons_words_off_the_notices(table):
    await table.gm.does("gm twists", character="Ada", amount=1)
    await table.alice.click(await table.alice.click(await table.alice("privacy"), "Erase mine"), "Erase")
    assert told(table) == ["The GM gives 1 Twist to (erased)."]


@one_database
async def test_a_notice_fits_four_rows(table, phone):
    for name in ("Cy Okafor", "Juniper Vale"):
        await table.player(name.split()[0].lower(), sheet(name))
    await table.gm.does("conflict", against="party", character="Dock Wardens 2 1 2")
    await table.gm.does(
        "gm bad-luck", character="Ada", level="minor", description="The ledger that she stole turns out to be a forgery"
    )
    assert max([await phone.rows(notice) for notice in table.notices()]) <= 4


@one_database
async def test_step_it_down_takes_one_step_after_an_undo_and_goes_when_time_has_healed_it(table):
    await table.gm.does("gm effect", character="Ada", level="moderate", kind="complication", description="Burns")
    await spend(table.bob, theme="Action", counters="Burns")
    notice = table.notices()[-1]
    await table.gm.click(notice, "Step it down")
    await table.gm.does("undo")
    assert "is now Minor" in await table.gm.click(notice, "Step it down")
    await table.gm.click(await table.gm("session downtime", time="A year"), "Pass: the rest fade")
    assert notice.labels == []


@one_database
async def test_a_plots_proposer_is_told_of_its_veto_after_a_renaming(table):
    await table.alice.does("plot start", name="Pease")
    await table.gm.does("plot manage", plot="Pease", action="rename", name="Peace")
    await table.gm.does("plot manage", plot="Peace", action="veto")
    assert told(table)[-1] == "@alice, the GM vetoes Peace."


@one_database
async def test_both_players_are_told_of_a_handover_by_the_gm(table):
    await table.gm.does("character give", character="Bo", player=table.alice)
    assert told(table) == ["@alice @bob, Bo Reyes passes to alice."]
    await table.gm.does("gm cutscene", character="Ada, Bo", hazard="Fire")
    assert told(table)[-1] == "@alice, Ada Voss and Bo Reyes are in peril: Fire."


@one_database
async def test_someone_who_is_made_a_helper_is_told_that_they_are_in_the_conflict(table):
    await table.alice.does("conflict", against="Mob 2 1 2", team="me", **ADAS)
    assert told(table)[0].startswith("@bob, you are in a conflict: Ada Voss and Bo Reyes vs Mob.")


@one_database
async def test_a_notice_that_no_longer_asks_says_what_it_asked_for(table):
    card = await table.alice("conflict", against="Bo", **ADAS)
    await table.alice.click(await table.alice.click(card, "More"), "Nudge")
    await table.bob.fill(table.posted()[-1], "Approach", **BOS)
    assert [notice.text for notice in table.notices()[:2]] == [
        "↪️ This request to choose an approach has a newer notice.",
        "✓ This request to choose an approach is over.",
    ]


@one_database
async def test_news_for_nobody_begins_with_a_capital_and_an_undone_result_reads_as_one_sentence(table):
    await table.gm.does("game settings", pings=False)
    card = await table.alice("conflict", against="Guard 3 2 4", **ADAS)
    await pass_hours(table, 1)
    await table.gm.fill(card, "Resolve")
    assert told(table) == ["A conflict is resolved: Ada Voss vs Guard."]
    await table.gm.does("game settings", pings=True)
    await table.gm.click(card, "Undo")
    assert any("@alice, gina undid the result of a conflict: Ada Voss vs Guard." in line for line in told(table))


@one_database
async def test_a_player_who_would_only_inflict_less_is_told_that(table):
    card = await table.alice("conflict", against="Guard 3 2 4", **ADAS)
    await table.gm.submit(await table.gm.choose(await table.gm.click(card, "More"), "Modifiers", "Ada"), adjust="−1")
    assert told(table)[-1].endswith("After that, Ada Voss would inflict less.")
