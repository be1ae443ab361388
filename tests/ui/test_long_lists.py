"""A list that doesn't fit says how many more there are, and all of it can be reached."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cogs.effects import EffectAction
from bot.ui import Answers, Card, CustomId, Form, Item, Menu, Option, SelectField, options, paginate, rendering, text
from tests.loopback import walk

ID = CustomId(EffectAction.PAGE, "ref", detail="kept")


def numbered(count, label="Option"):
    return [Option(f"{number:012}", f"{label} {number}", label) for number in range(count)]


def components(card):
    return rendering.message(card, {})["view"].to_components()


def selects(card):
    return [part for part in walk(components(card)) if "options" in part]


def test_names_and_lines_say_how_many_were_left_out():
    assert text.names("ABC") == text.names("ABC", first=3) == "A, B and C"
    assert text.names("ABCD", first=2) == text.names("AB", total=4) == "A, B and 2 more"
    assert text.names(["x" * 99] * 50).endswith("x and 34 more")
    assert text.fit("ABC", first=3) == ["A", "B", "C"]
    assert text.fit("ABCD", first=2) == text.fit("AB", total=4) == ["A", "B", "-# …and 2 more"]
    assert text.fit(["x" * 99] * 5, 250) == ["x" * 99, "x" * 99, "-# …and 3 more"]


@given(st.lists(st.integers(1, 900), max_size=40), st.sampled_from("aя語"), st.integers(1, 25))
def test_pages_hold_each_item_once_and_fit(lengths, letter, most):
    items, found, number = [letter * length for length in lengths], [], 0
    while number is not None:
        page = paginate(items, ID, number, most=most)
        assert len(page.items) <= most
        assert text.fit(page.lines) == page.lines
        assert page.lines[: len(page.items)] == page.items
        found += page.items
        number = next((button.custom_id.page for button in page.buttons if button.label == "Next"), None)
    assert found == items
    assert paginate(items, ID, 99, most=most) == page


def test_a_long_menu_becomes_several_that_do_the_same():
    found = selects(Card(["x"], controls=[Menu("Count", ID, numbered(32))]))
    assert [one["placeholder"] for one in found] == ["Count (1–25 of 32)", "Count (26–32 of 32)"]
    assert [option["label"] for one in found for option in one["options"]] == [one.label for one in numbered(32)]
    assert found[0]["custom_id"] != found[1]["custom_id"]
    assert [CustomId.read(one["custom_id"]) for one in found] == [ID, ID]


def test_a_menu_that_needs_pages_says_so_to_the_user_and_in_the_log(caplog):
    assert "…and 3 more" in str(components(Card(["x"], controls=[Menu("Count", ID, numbered(103))])))
    assert "needs pages" in caplog.text


@pytest.mark.parametrize("count", [10, 25, 100])
def test_the_fullest_message_keeps_every_option_within_the_limit_on_bytes(count):
    card = Card(["語" * 100] * 40, controls=[Menu("Count", ID, numbered(count, "語" * 100))])
    assert rendering.size_in_bytes(components(card)) <= text.MOST_BYTES
    assert len({option["label"] for one in selects(card) for option in one["options"]}) == count


def test_equal_labels_are_numbered():
    assert options.told_apart(["Cut", "Hurt", "Cut", "Cut (1)"]) == ["Cut (2)", "Hurt", "Cut (3)", "Cut (1)"]
    assert options.told_apart(["||a||", "||b||"]) == ["(spoiler) (1)", "(spoiler) (2)"]
    assert options.told_apart(["abcdefghij", "abcdefghik"], 8) == ["abc… (1)", "abc… (2)"]


def form_options(form):
    return next(part["options"] for part in walk(rendering.modal(form).to_components()) if "options" in part)


def test_a_forms_long_list_is_all_reachable_and_keeps_what_is_chosen():
    everything = numbered(60)
    ticked = [everything[3].value, everything[59].value]
    first = form = Form("Count", ID, [SelectField("counted", "Effects", everything, ticked, several=True)])
    reached = set()
    for left_out in (36, 36, 44):
        *shown, more = form_options(form)
        assert more["label"] == f"…and {left_out} more"
        assert [one["value"] for one in shown if one["default"]] == ticked
        reached |= {one["value"] for one in shown}
        form = first.filled(options.more_options(ID, Answers({}, {"counted": [*ticked, more["value"]]})).kept)
    assert reached == {one.value for one in everything}
    assert form_options(form) == form_options(first)
    assert options.more_options(ID, Answers({}, {"counted": ticked})) is None


def test_a_form_never_drops_a_chosen_option():
    everything = numbered(30)
    with pytest.raises(ValueError, match="25 chosen"):
        rendering.modal(Form("Count", ID, [SelectField("a", "A", everything, [one.value for one in everything[:25]])]))


def test_a_page_keeps_each_items_picture():
    page = paginate(["", "https://a.example/a.png"], ID, 0, lambda link: Item("Quill", picture=link))
    without, pictured = components(Card(page.lines))[0]["components"]
    assert (without["content"], pictured["accessory"]["media"]["url"]) == ("Quill", "https://a.example/a.png")
