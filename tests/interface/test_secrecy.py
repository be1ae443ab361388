"""Two games that differ only in their secrets look the same to a player.

Commands, options, buttons, forms and use cases are found by themselves. `secrecy/story.py` has the secrets.
"""

import re

import pytest

from bot.runtime.routing import BUTTONS, FORMS
from engine.records.kinds import ROW_KINDS
from engine.records.secrecy import has_secret_parts, referred_kind
from tests.interface.secrecy import comparison
from tests.interface.secrecy.story import HIDDEN_NPC, MARK
from tests.interface.secrecy.use_cases import Call

pytestmark = pytest.mark.slow
_STORY = "tests/interface/secrecy/story.py"
# This takes an action, and serves only code that was written for an earlier release. The bot doesn't use it.
NOT_CALLED = {"engine.play.board.turns.notice"}


@pytest.fixture(scope="module")
def comparisons():
    """By database. Playing takes seconds, and each test only reads the result."""
    return {}


@pytest.fixture
async def games(comparisons, database_url, open_databases, saved_game):
    if database_url not in comparisons:
        comparisons[database_url] = await comparison.compare(database_url, open_databases[database_url], saved_game)
    return comparisons[database_url]


def shown(value):
    """Without the ids of Discord's messages, which the simulation numbers in turn, the GM's private ones too."""
    return re.sub(r"\d{17,}", "id", str(value))


def assert_same(with_secrets, without):
    for key in (*with_secrets, *without):
        one, other = shown(with_secrets.get(key)), shown(without.get(key))
        if one != other:
            differs_at = next((place for place in range(len(one)) if one[place] != other[place : place + 1]), len(one))
            start = max(0, differs_at - 200)
            pytest.fail(f"{key}\nWith secrets: …{one[start:][:500]}\nWithout them: …{other[start:][:500]}")


def test_what_is_posted_and_who_is_pinged_are_the_same(games):
    assert "**24**" in str(games.plain.game.seen)
    assert_same(dict(enumerate(games.secret.game.seen)), dict(enumerate(games.plain.game.seen)))


def test_every_answer_refusal_page_and_file_of_a_players_is_the_same(games):
    assert_same(games.secret.answers, games.plain.answers)


def test_every_autocomplete_is_the_same(games):
    assert "Warden" in str(games.plain.suggested)
    assert_same(games.secret.suggested, games.plain.suggested)


@pytest.mark.one_database
def test_whatever_the_gm_does_in_public_looks_the_same(games):
    assert games.plain.told
    assert_same(games.secret.told, games.plain.told)


@pytest.mark.one_database
def test_nothing_that_the_gm_types_or_presses_posts_a_secret_unasked(games):
    def posts_a_secret(answer):
        logged = answer.action if answer.action and not answer.action.secret else None
        return MARK in repr((answer.public_cards, logged)).lower()

    posting = [answer for answer in games.gms_answers if posts_a_secret(answer)]
    unasked = [answer for answer in posting if not any(map(comparison.reveals, (*answer.after, answer)))]
    assert [answer.request for answer in unasked] == []
    questioned = [answer for answer in posting if HIDDEN_NPC in str(answer.questions)]
    asked = {step.request.name for answer in questioned for step in (*answer.after, answer)}
    assert asked >= {"/project", "/session downtime", "form project.time", "form plot.outcome", "form effect.words"}


@pytest.mark.one_database
def test_every_command_button_and_form_is_played(games):
    answers = games.secret.answers.values()
    for answer in (*answers, *games.gms_answers):
        first = (*answer.after, answer)[0].request
        if answer.is_fault and first not in games.forged and not isinstance(first, Call):
            answer.error.add_note(f"It came of {answer.request}. See tests/interface/secrecy/requests.py.")
            raise answer.error
    wanted = {f"/{command.qualified_name}" for command in games.secret.game.slash_commands}
    wanted |= {f"button {action}" for action in BUTTONS} | {f"form {action}" for action in FORMS}
    unplayed = wanted - {answer.request.name for answer in answers if not answer.is_fault}
    assert not unplayed, f"Have `play` in {_STORY} leave a message that leads to each of these."


@pytest.mark.one_database
def test_every_use_case_is_played(games):
    """Those that no player's request led to were called directly."""
    calls = [answer for answer in games.secret.answers.values() if isinstance(answer.request, Call)]
    unplayed = {answer.request.name: answer.error for answer in calls if answer.is_fault}
    assert unplayed.keys() == NOT_CALLED, f"Add what it takes to ARGUMENTS in secrecy/use_cases.py: {unplayed}"


def ways_to_be_secret(kind, rows):
    """For each way in which a kind's declaration makes a row secret: those words, and a test for such a row."""
    public = kind.PUBLIC
    if public is None:
        yield "of any sort", lambda row: True
        return
    if public.unless:
        yield f"that is `{public.unless}`", lambda row: getattr(row, public.unless)
    if public.unless_its:
        reference, flag = public.unless_its
        owners = {row.id for row in rows if isinstance(row, referred_kind(kind, reference)) and getattr(row, flag)}
        yield f"whose `{reference}` is `{flag}`", lambda row: getattr(row, reference) in owners
    if public.partly:
        yield "with secret parts", has_secret_parts


@pytest.mark.one_database
def test_the_game_with_secrets_has_every_kind_of_secret(games):
    rows, plain_rows = games.secret.game.stored.rows, games.plain.game.stored.rows
    missing = [
        f"a {kind.__name__} {way}"
        for kind in ROW_KINDS
        for way, is_such in ways_to_be_secret(kind, rows)
        if not any(isinstance(row, kind) and is_such(row) and row not in plain_rows for row in rows)
    ]
    assert not missing, f"Make each through its command, in `_keep_secrets` in {_STORY}, with MARK in its words."
