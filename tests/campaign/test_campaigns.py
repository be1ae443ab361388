"""Random campaigns. For a longer run: CAMPAIGNS=200 pytest -s tests/campaign/test_campaigns.py -k sqlite"""

import os
from collections import Counter
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from engine.records.events import EVENTS
from tests.campaign.campaign import Campaign, fill_the_gaps
from tests.campaign.goals import still_wanted


@pytest.fixture(autouse=True)
def seeded_ids(monkeypatch):
    """Ids decide the order of rows, and so what a move picks."""
    random = Random(0)
    monkeypatch.setattr("secrets.token_hex", lambda length: random.randbytes(length).hex())


@pytest.fixture(autouse=True)
def nothing_is_logged(caplog):
    """The background work logs what goes wrong, and carries on."""
    yield
    assert not caplog.get_records("call")


def run_campaigns(url, examples, steps):
    tally, longer = Counter(), int(os.environ.get("CAMPAIGNS", "0"))
    # A campaign is too slow to shrink. A failure prints its story instead.
    # Its ids and favoured moves depend on the campaigns before it, so Hypothesis may report a failure as flaky.
    chosen = settings(
        max_examples=longer or examples,
        stateful_step_count=400 if longer else steps,
        phases=[Phase.generate],
        derandomize=not longer,
    )
    run_state_machine_as_test(lambda: Campaign(url, tally), settings=chosen)
    return tally


def test_campaigns_on_sqlite_follow_the_model_through_every_action_and_its_undo(sqlite_url):
    tally = run_campaigns(sqlite_url, examples=3, steps=80)
    fill_the_gaps(sqlite_url, tally)
    print(dict(sorted(tally.items())))
    assert still_wanted(tally) == set()
    unplayed = {kind for kind in EVENTS if not tally[kind]} - {"GameCreated", "GameImported", "Erased"}
    assert not unplayed, "write a move that makes each of these events, as time_moves.py does for Projects"


def test_campaigns_on_postgres_follow_the_model(postgres):
    tally = run_campaigns(postgres.new_database(), examples=3, steps=25)
    assert tally["refused"]
    assert tally["steps"] > 25
