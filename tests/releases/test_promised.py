import pytest

from engine.play import games
from tests.releases.promised import arguments, breach


@pytest.mark.parametrize(
    ("later", "breaks"),
    [
        (lambda name, level=1, *, npc: None, False),
        (lambda name, level=1, added=2, *, npc, also=3: None, False),
        (lambda name, level, *, npc: None, True),
        (lambda name, added=2, level=1, *, npc: None, True),
        (lambda title, level=1, *, npc: None, True),
        (lambda name, level=1, *, npc, needed: None, True),
        (lambda name, level=1: None, True),
    ],
)
def test_only_new_optional_arguments_keep_the_promise(later, breaks):
    assert bool(breach(["name", "level=", "*", "npc"], later)) is breaks


def test_a_use_case_is_read_without_what_the_runner_supplies():
    assert arguments(games.create)[:2] == ["name", "only_this_thread"]
