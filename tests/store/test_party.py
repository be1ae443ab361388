"""A command loads its caller and whom it names, however many people the game has."""

import pytest

from engine.play import board, history
from engine.play.board.views import MOST_PLAYERS
from engine.play.runner import Runner
from engine.play.twists import complications, gifts, themes
from engine.records.rows import Seat
from engine.rules import Level
from engine.store.database import Database
from engine.store.party import JoinedRows
from scripts.benchmark.campaign import GM, HEROES, PLAYERS, Campaign

PEOPLE = 20
ALICE = PLAYERS[0]


@pytest.fixture
async def campaign(database_url):
    database = await Database.open(database_url)
    campaign = Campaign(Runner(database), channel_id=1)
    await campaign.play(0, 2)
    await campaign.welcome(range(1 + len(PLAYERS), PEOPLE))
    yield campaign
    await database.close()


@pytest.fixture
def loaded(monkeypatch):
    names, rows_in = set(), JoinedRows.rows_in

    def noting(self, result):
        rows = list(rows_in(self, result))
        names.update(row.name for row in rows if isinstance(row, Seat))
        return rows

    monkeypatch.setattr(JoinedRows, "rows_in", noting)
    return names


async def test_a_command_loads_only_those_that_it_needs_and_still_has_everyones_name(campaign, loaded):
    async def loads(person, use_case):
        loaded.clear()
        await campaign.do(person, use_case)
        return loaded

    assert await loads(ALICE, complications.take(Level.MINOR, "Rain")) == {"alice"}
    assert await loads(ALICE, themes.use_theme("Intrigue", "Luck")) == {"alice"}
    assert await loads(GM, gifts.give_twists(HEROES[1], 1, None)) == {"gina", "bob"}
    assert await loads(ALICE, board.me()) <= {"alice", "gina"}
    assert await loads(ALICE, history.page(None, None)) == {"alice"}
    # Part of a name could be anyone's.
    assert len(await loads(GM, gifts.give_twists("Reyes", 1, None))) == PEOPLE
    assert len((await campaign.do(ALICE, themes.use_theme("Wonder", "A view"))).people) == PEOPLE


async def test_a_board_loads_its_first_players_and_counts_the_rest(campaign, loaded):
    whole = await campaign.do(ALICE, board.here())
    loaded.clear()
    first = await campaign.do(ALICE, board.here(MOST_PLAYERS))
    assert (len(whole.hands), whole.more_players) == (PEOPLE - 1, 0)
    assert (first.hands, first.more_players) == (whole.hands[:MOST_PLAYERS], PEOPLE - 1 - MOST_PLAYERS)
    assert loaded == {"gina", *(hand.player for hand in first.hands)}
