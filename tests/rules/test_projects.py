"""The steps of a Project, in model-labelled cases."""

import pytest

from engine.rules import projects
from engine.rules.projects import Difficulty, Group, Modifier, ProjectType, Terms
from engine.rules.refusals import BadInput


def terms(**changes):
    return Terms(**{"type": ProjectType.MINOR, "minimum": 3} | changes)


@pytest.mark.parametrize(
    ("changes", "capability", "profession", "quicker"),
    [
        ({}, 3, 2, 0),
        ({}, 5, 2, 2),
        ({}, 3, 5, 3),
        ({"rating": 3}, 3, 4, 1),
        ({"rating": 0}, 3, 2, 2),
        ({"resources": True, "difficulty": Difficulty.SIMPLE}, 3, 2, 2),
        ({"difficulty": Difficulty.COMPLEX}, 3, 2, -1),
        ({"group": Group.CITY}, 3, 2, -2),
        ({"group": Group.NATION}, 4, 3, -2),
        ({"group": Group.CIVILIZATION}, 3, 2, -6),
    ],
)
def test_the_net_steps(changes, capability, profession, quicker):
    assert sum(projects.steps(terms(**changes), capability=capability, profession=profession).values()) == quicker


def test_a_high_score_does_not_make_up_for_a_low_one():
    assert projects.lacking(terms(), capability=2, profession=5) == [Modifier.CAPABILITY]
    assert projects.lacking(terms(rating=3), capability=5, profession=2) == [Modifier.PROFESSION]
    assert projects.lacking(terms(), capability=3, profession=2) == []


@pytest.mark.parametrize("changes", [{"rating": 4}, {"rating": -1}, {"minimum": 0}, {"minimum": 6}])
def test_terms_out_of_range_are_refused(changes):
    with pytest.raises(BadInput):
        projects.check(terms(**changes))
