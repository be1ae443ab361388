"""The forms that spend and earn, their refusals, and the warnings that come before a gain. Model-labelled."""

import pytest

from tests.support.sheets import sheet

pytestmark = pytest.mark.one_database


def chosen(form, key):
    return [option["value"] for option in form.fields[key]["options"] if option.get("default")]


async def refused_theme(person):
    return await person.fill(await person("twists"), "Theme", description="An aurora", level="Critical")


async def test_a_refusal_offers_the_complication_button_and_fix_keeps_the_level(table):
    ada = table.alice
    refusal = await refused_theme(ada)
    assert ("Complication earns more" in refusal, "/" in refusal.text.replace("/10", "")) == (True, False)
    assert refusal.labels == ["Fix", "Complication"]
    trouble = await ada.click(refusal, "Complication")
    assert not trouble.fields["description"].get("value"), "the Theme's words are not the Complication's"
    await ada.submit(trouble, description="A limp", level="Minor")
    again = await ada.click(refusal, "Fix")
    assert (chosen(again, "level"), chosen(again, "kind")) == (["critical"], ["advantage"])
    assert (await ada.submit(again)).twists == 0


async def test_a_form_that_was_refused_twice_goes_through_once_from_either_refusal(table):
    ada = table.alice
    first = await refused_theme(ada)
    left_open = await ada.click(first, "Fix")
    second = await ada.fill(first, "Fix")
    assert (await ada.fill(second, "Fix", level="Minor")).twists == 5
    assert "answered that already" in await ada.submit(left_open, level="Minor")
    assert "answered that already" in await ada.click(first, "Fix")
    assert await ada.twists() == 5


async def test_a_question_that_was_answered_by_fix_cannot_also_go_ahead(table):
    form = await table.alice.click(await table.alice("twists"), "Complication")
    await table.gm.does("gm twists", character="Ada", amount=2)
    question = await table.alice.submit(form, description="A limp", level="Minor")
    assert "gains nothing" in question, "the form was opened at 8/10, and promised a Twist"
    await table.alice.fill(question, "Fix")
    assert "answered that already" in await table.alice.click(question, "Go ahead")
    assert (await table.alice("effects")).text.count("A limp") == 1


async def test_a_forms_refusal_names_its_field_and_a_commands_its_option(table):
    hit = {"description": "A trap", "target": "Bo"}
    by_form = await table.alice.fill(await table.alice("twists"), "Theme", kind="Complication", **hit)
    assert ("Leave For whom empty" in by_form, "target" in by_form) == (True, False)
    assert "Leave `target` empty" in await table.alice("theme", theme="Wonder", kind="complication", **hit)


async def test_a_refusal_of_the_boards_forms_has_no_command_or_option_either(table):
    more = await table.alice.more()
    first, second = [await table.alice.click(more, "Reserve") for _ in range(2)]
    await table.gm.does("gm reserve", character="Ada", amount=-2)
    refusals = [await table.alice.submit(first, reason="Sprint")]
    await table.gm.does("session end")
    refusals.append(await table.alice.submit(second, reason="Sprint"))
    assert all(refusal.refused and "`" not in refusal for refusal in refusals)
    assert refusals[-1].labels == ["Fix", "Start a session"]


async def test_advice_about_an_option_that_the_form_lacks_is_left_out(table):
    assert "`their-group`" in await table.alice("conflict", against="3 Bo Reyes")
    refusal = await table.alice.fill(await table.alice.more(), "Conflict", against="3 Bo Reyes")
    assert (refusal.text, refusal.labels) == ("🚫 Bo Reyes is one character.", ["Fix"])


async def test_the_gms_form_for_an_absent_player_names_the_character(table):
    board = await table.gm("status")
    for label in ("Theme", "Complication", "Immunity"):
        form = await table.gm.choose(await table.gm.click(board, label), "For whom", "Bo")
        assert form.result.modal["title"].endswith(f"{label}: Bo Reyes (9/10)")


async def test_the_immunity_form_reaches_every_line_of_a_very_full_sheet(table):
    trades = ", ".join(f"Trade {letter} 1" for letter in "ABCDEFGHIJKLMNOPQRST")
    cy = await table.player("carol", sheet("Cy").replace("Locality 2, Soldier 3", trades))
    form = await cy.click(await cy("twists"), "Immunity")
    assert "Trade T" not in str(form.fields)
    more = await cy.submit(form, hazard="Rust", through="more")
    assert "Through Trade T" in await cy.fill(more, "Show more choices", through="Trade T")


async def test_a_gain_that_the_cap_would_eat_is_shown_before_it_is_taken(table):
    form = await table.bob.click(await table.bob("twists"), "Complication")
    moderate = form.fields["level"]["options"][2]
    assert (moderate["label"], moderate["description"]) == ("Moderate (+1)", "3 more would be lost to the cap")
    question = await table.bob("take-complication", level="moderate", description="Lost")
    assert ("gains 1, with 3 lost to the cap" in question, question.private) == (True, True)
    assert await table.bob.twists() == 9
    assert (await table.bob.submit(form, description="Lost", level="Moderate")).twists == 10
    question = await table.bob("take-complication", level="minor", description="Late")
    assert "has 10/10, so this gains nothing" in question
    assert "2 lost to the cap" in await table.bob.click(question, "Go ahead")


async def test_an_offer_of_bad_luck_says_what_would_really_be_gained_as_the_balance_moves(table):
    offer = await table.gm("gm bad-luck", character="Bo", level="moderate", description="Rain")
    assert "At 9/10, it gains only 1" in offer
    await table.gm.does("gm twists", character="Bo", amount=1)
    assert "At 10/10, it gains nothing" in offer
    await table.bob.does("theme", theme="Action", description="A leap", level="moderate")
    assert "⚠️" not in offer
