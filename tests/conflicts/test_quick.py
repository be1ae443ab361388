import re

import pytest

from engine.rules import Outcome
from tests.support.seen import Seen
from tests.support.sheets import npc

pytestmark = pytest.mark.one_database

# Model-labelled from the rules: mine, theirs, options, totals, outcome, what I suffer, what they suffer.
CASES = [
    ("4 3 3", "3 2 4", {}, (21, 20), "Stalemate", "Minor", "Minor"),
    ("5 5 5", "5 5 5", {"adjust": 1}, (55, 50), "Narrow victory", "Minor", "Moderate"),
    ("4 2 5", "3 2 4", {}, (30, 20), "Decisive victory", "Minor", "Major"),
    ("3 2 2", "3 2 4", {}, (10, 20), "Crushing", "Critical", "Trivial"),
    ("4 2 5", "3 2 2", {}, (30, 10), "No contest", "nothing", "Critical"),
    ("4 2 5", "3 2 2", {"escalate": "me"}, (30, 10), "No contest", "nothing", "Critical"),
    ("4 3 3", "3 2 4", {"escalate": "both"}, (21, 20), "Stalemate", "Major", "Major"),
    ("3 2 3", "3 2 3", {"group": 11, "competitive_advantage": "them"}, (24, 18), "Narrow victory", "Minor", "Moderate"),
    ("4 3 3", "3 2 4", {"subtle": "me"}, (14, 20), "Narrow victory", "Moderate", "Minor"),
    ("4 3 1", "3 4 1", {"subtle": "me"}, (7, 7), "Stalemate", "Minor", "Minor"),
    ("0 0 3", "1 0 1", {}, (0, 1), "No contest", "Critical", "nothing"),
    ("1 0 2", "1 1 2", {"adjust": -2}, (2, 4), "Crushing", "Critical", "Trivial"),
    ("5 3 5", "2 1 3", {"their_infrastructure": 1}, (40, 21), "Decisive victory", "Minor", "Moderate"),
    ("2 1 3", "5 3 5", {"infrastructure": 1, "parallel": True}, (27, 40), "Narrow victory", "Minor", "Minor"),
    ("3 2 3", "3 2 3", {"their_group": 301, "their_adjust": -1}, (15, 30), "Crushing", "Critical", "Trivial"),
]


def scores(mine):
    return dict(zip(("core_value", "profession", "capability"), mine.split(), strict=True))


async def test_scores_are_answered_at_once_where_there_is_no_game(server):
    for mine, theirs, options, totals, outcome, i_suffer, they_suffer in CASES:
        seen = await server.alice("conflict", against=f"Guard {theirs}", **scores(mine), **options)
        assert tuple(map(int, re.findall(r"= (\d+)", seen.text))) == totals, seen
        assert [one.label for one in Outcome if one.label.lower() in seen.text.lower()] == [outcome], seen
        assert f"alice suffers {i_suffer}" in seen
        assert f"Guard suffers {they_suffer}" in seen
        assert ("mercy" in seen) == (outcome == "No contest")
        assert (seen.private, seen.labels) == (False, [])


async def test_the_working_is_shown(server):
    assert "(4 + 3 + 1 teamwork) × 4 = 32" in await server.alice(
        "conflict", against="3 2 4", group=2, **scores("4 3 4")
    )
    held = await server.alice("conflict", against="3/2/4", adjust=-2, subtle="me", **scores("4 1 1"))
    assert "(4 + (1 − 2 adjustment, at least 0)) × (1 − 1 subtle, at least 1) = 4" in held


async def test_bad_scores_are_refused_by_name(server):
    for options, cause in (
        ({"against": "3 2 4", "core_value": "4", "capability": "3"}, "missing `profession`"),
        ({"against": "Guard", **scores("4 3 3")}, "needs scores"),
        ({"against": "3 2 4", **scores("4 3 9")}, "Capability must be from 1 to 5, not 9"),
        ({"against": "3 2 4", **scores("Love 3 3")}, "must be a number"),
        ({"against": "3 2 4", "escalate": "me", **scores("2 3 4")}, "Core Value of 3 or more"),
    ):
        seen = await server.alice("conflict", **options)
        assert seen.refused
        assert cause in seen


async def test_a_dm_gets_conflict_rules_help_and_privacy_and_nothing_else(server):
    user = server.alice.member.user
    assert sorted(user.available_commands()) == ["conflict", "help", "privacy", "rules"]
    options = {"against": "(3+2)×4", "core-value": "4", "profession": "2", "capability": "5"}
    assert "Decisive victory for alice" in Seen(await user.slash("conflict", **options))
    assert "add Twistkeeper to a server" in Seen(await user.slash("help"))
    assert await user.autocomplete("conflict", "against", "Gu") == []


async def test_a_game_answers_at_once_for_a_preview_an_onlooker_and_between_sessions(table):
    await table.gm.imports(npc("Warden"), "npc")
    before = await table.stored()
    preview = await table.alice(
        "conflict", against="3 2 4", preview=True, adjust=1, **scores("Curiosity Researcher Cog")
    )
    assert preview.private
    assert "(5 + 3 + 1 adjustment) × 4 = 36" in preview
    assert "needs scores" in await table.alice("conflict", against="Stranger", preview=True, **scores("4 3 3"))
    assert "no character" in await table.person("olga")("conflict", against="3 2 4", **scores("4 3 3"))
    assert await table.stored() == before
    await table.gm.does("session end")
    between = await table.alice("conflict", against="3 2 4", **scores("4 3 3"))
    assert "No session is running" in between
    assert "Stalemate" in between
