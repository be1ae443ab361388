"""Ways in which an undo could mint a Twist or bring back what is gone."""

import pytest

from engine.play import characters, games, npcs, plots, sessions
from engine.play.board import whole_table
from engine.play.conflicts import opening, resolving
from engine.play.conflicts.approaches import Picks
from engine.play.conflicts.options import Options, SideOptions
from engine.play.history.undo import Blocked, undo
from engine.play.runner import Runner, query
from engine.play.twists import complications, gifts, immunities, themes
from engine.rules import Level
from engine.rules.refusals import CannotAfford, FryingPan, NotNow
from engine.store.database import Database
from tests.campaign.world import caller, person
from tests.support.sheets import ADA, npc, sheet

GM, ANN = 1, 2


@pytest.fixture
async def do(sqlite_url):
    """Session 1, in which Ann plays Ada: Tech 2, and 8 Twists."""
    database = await Database.open(sqlite_url)
    runner = Runner(database)

    def do(user, use_case):
        return use_case(runner, caller(user))

    await do(GM, games.create("Tides", False))
    await do(ANN, characters.enter(ADA, None))
    await do(GM, sessions.start(None))
    yield do
    await database.close()


async def twists(do):
    return (await do(ANN, whole_table.my_hand(None))).hand.twists


async def blocked_by(do, receipt):
    with pytest.raises(Blocked) as refusal:
        await do(GM, undo(receipt.action.id))
    return type(refusal.value.later.event).__name__


async def test_a_session_of_gains_and_spends_gives_the_worked_balances(do):
    async def after(user, use_case, balance, refusal=None):
        result = None
        if refusal:
            with pytest.raises(refusal):
                await do(user, use_case)
        else:
            result = await do(user, use_case)
        assert await twists(do) == balance
        return result

    def theme(level=Level.TRIVIAL, **more):
        return themes.use_theme("Wonder", "A light", level, **more)

    await after(ANN, theme(), 8)
    await after(ANN, theme(), 7)
    immunity = await after(ANN, immunities.plot_immunity("Fire", "Wonder"), 2)
    await after(ANN, theme(Level.MINOR), 2, CannotAfford)
    await after(ANN, complications.take(Level.TRIVIAL, "Stubbed toe"), 2)
    await after(ANN, complications.take(Level.TRIVIAL, "Rude", "Freedom"), 3)
    await after(ANN, complications.take(Level.MINOR, "Late", "Order"), 4)
    await after(ANN, complications.take(Level.MINOR, "Afraid", "Self-Preservation"), 5)
    await after(ANN, theme(counters="Late"), 5, FryingPan)
    await after(ANN, complications.take(Level.MAJOR, "Lost", "Curiosity"), 10)
    await after(ANN, undo(), 5)
    await after(ANN, undo(immunity.action.id), 5, Blocked)
    await after(GM, sessions.next_scene(None), 5)
    for _ in range(2):
        used = await do(ANN, theme())
        await after(GM, themes.overrule(used.event.effect_id), 6)
    await after(GM, sessions.restart(None, 1), 8)


async def test_a_gain_that_was_spent_cannot_be_undone(do):
    gain = await do(ANN, complications.take(Level.MINOR, "Late"))
    await do(ANN, themes.use_theme("Wonder", "A door", Level.CRITICAL))
    assert await blocked_by(do, gain) == "ThemeUsed"
    assert await twists(do) == 0


async def test_a_gain_lost_to_the_cap_still_blocks_the_undo_of_an_earlier_one(do):
    gift = await do(GM, gifts.give_twists("Ada", 2, None))
    await do(ANN, complications.take(Level.MAJOR, "Lost"))
    assert await blocked_by(do, gift) == "ComplicationTaken"


async def test_a_sheet_edit_that_raised_a_payout_cannot_be_undone_under_it(do):
    ada = await do(ANN, characters.show(None))
    edit = await do(ANN, characters.edit(f"id:{ada.id}", ADA + "\nTech: 0"))
    await do(ANN, complications.take(Level.TRIVIAL, "Stubbed toe"))
    assert await blocked_by(do, edit.receipt) == "ComplicationTaken"


async def test_an_appointment_cannot_be_undone_once_the_other_gm_has_left(do):
    appointment = await do(GM, games.add_gm(person(ANN)))
    await do(GM, games.remove_gm(person(GM)))
    with pytest.raises(Blocked):
        await do(ANN, undo(appointment.action.id))


@pytest.mark.parametrize(
    ("leave", "event"), [(characters.retire("Ada"), "CharacterRetired"), (npcs.delete("Warden"), "NpcDeleted")]
)
async def test_undo_puts_nobody_who_has_gone_back_into_a_conflict(do, leave, event):
    await do(GM, npcs.enter(npc("Warden")))
    opened = await do(ANN, opening.conflict(Options("Warden", Picks(), SideOptions(), SideOptions())))
    cancelled = await do(GM, resolving.cancel(opened.updated.view.id))
    await do(GM, leave)
    assert await blocked_by(do, cancelled.receipt) == event


async def test_undo_leaves_no_player_with_characters_but_none_active(do):
    await do(ANN, characters.enter(sheet("Bo"), None))
    first = await do(ANN, characters.retire("Ada"))
    await do(ANN, characters.retire("Bo"))
    assert await blocked_by(do, first) == "CharacterRetired"


async def test_a_finished_plot_stays_finished_once_another_has_its_name(do):
    await do(GM, plots.start("Ark", 2))
    finished = await do(GM, plots.add("Ark", 2, None, None, None))
    first = (await do(GM, query(plots.choices)()))[0].value
    await do(GM, plots.start("ark", 5))
    assert await blocked_by(do, finished) == "PlotStarted"
    with pytest.raises(NotNow, match="already a Plot"):
        await do(GM, plots.manage(first, plots.Decision.PRICE, 9))
