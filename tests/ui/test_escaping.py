"""Users' text keeps its spoilers and codes, however it is shortened and wherever it is shown."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ui import text
from bot.ui.escaping import cut, esc, inert, with_clean_links
from engine.formats import markup

EMOJI, MENTION, TIME = "<:fire:123456789012345678>", "<@123456789012345678>", "<t:1772825400:R>"
PIECES = ["||zzz zzzz||", f"||z{EMOJI}z||", EMOJI, MENTION, TIME, "<#1>", "a", " ", "*", "\\", "נועה", "日本"]
typed_text = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@given(typed_text, st.integers(3, 90))
def test_shortening_never_opens_a_spoiler_or_cuts_a_code(typed, most):
    for shown in (esc(typed, most), markup.shorten(typed, most), text.pages([typed], most + 4)[0][0]):
        assert not re.search("[z|]", markup.SPOILER.sub("", shown))
        assert not re.search("[<>]", markup.CODE.sub("", shown))
    assert len(esc(typed, most)) <= most
    assert esc(typed, most).count("\u2068") == esc(typed, most).count("\u2069")


@given(typed_text, st.integers(3, 90))
def test_where_nothing_formats_no_spoiler_or_code_shows(typed, most):
    for shown in (cut(typed, most), inert(typed, most)):
        assert len(shown) <= most
        assert not re.search("[z|<>]", shown)
    assert cut(cut(typed, most), most) == cut(typed, most)
    assert not re.search(r"[\\*]", inert(typed, most))


@pytest.mark.parametrize(
    ("typed", "on_a_card", "in_a_label"),
    [
        ("a ||*b*|| c", r"a ||\*b\*|| c", "a (spoiler) c"),
        ("||two\nlines||", "||two lines||", "(spoiler)"),
        ("a || b", r"a \|\| b", "a || b"),
        ("<a:big_fire:12> _x_", r"<a:big_fire:12> \_x\_", ":big_fire: _x_"),
        ("<@!1> <@&2> <#3>", "<@!1> <@&2> <#3>", "@someone @role #channel"),
        (TIME, TIME, "2026-03-06 19:30 UTC"),
        ("<t:9999999999999>", "<t:9999999999999>", "(a date)"),
        ("נועה 3 לוי", "\u2068נועה 3 לוי\u2069", "\u2068נועה 3 לוי\u2069"),
        ("ليلى 7 → 4/10", "\u2068ليلى 7 → 4/10\u2069", "\u2068ليلى\u2069 7 → 4/10"),
        ("a\u2069\u202eb", "ab", "ab"),
    ],
)
def test_text_on_a_card_and_in_a_label(typed, on_a_card, in_a_label):
    assert (esc(typed), cut(typed, 100)) == (on_a_card, in_a_label)


def test_a_long_spoiler_is_shortened_inside_its_bars():
    assert esc("He is ||the butler's twin||", 19) == "He is ||the butl…||"


def test_a_links_text_has_no_backslashes_and_cannot_end_the_link():
    link = with_clean_links(f"{esc('_a_')} [from {esc('dark_lord [*] ||x||')}](https://a.example)")
    assert link == r"\_a\_ [from dark_lord (∗) (spoiler)](https://a.example)"
    typed_link = esc("[a_b](https://a.example)")
    assert with_clean_links(typed_link) == typed_link


def test_inert_text_makes_no_link_and_names_no_crowd():
    assert not re.search("://|@everyone|\\.gg/", inert("https://a.example @everyone discord.gg/a"))


def test_a_files_name_leaves_out_spoilers_and_ids():
    assert text.slug(f"Ada ||the traitor|| {EMOJI}") == "ada-spoiler-fire"


def test_a_quote_of_several_lines_keeps_a_spoiler_that_spans_two_covered():
    assert text.quote_lines("One\n\n||two\nthree||") == ["> One", "> ||two three||"]
