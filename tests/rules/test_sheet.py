"""Expected values are model-labelled from the rules."""

from dataclasses import astuple, replace

import pytest

from engine.rules import Expertise, Rating, Sheet, Theme
from engine.rules.review import Finding, mistakes, remarks
from engine.rules.sheet import CAPABILITIES


def ratings(**scores):
    return tuple(Rating(name.replace("_", "-"), score) for name, score in scores.items())


def capabilities(*scores):
    return tuple(map(Rating, CAPABILITIES, scores))


def many(count):
    return tuple(Rating(f"Entry {number}", 1) for number in range(count))


ADA = Sheet(
    "Ada Voss",
    capabilities(2, 4, 3, 3, 1),
    ratings(Self_Preservation=4, Curiosity=5, Freedom=3, Order=2),
    ratings(Locality=2, Researcher=3, Cook=2, Diplomat=1),
    (Theme("Comprehension", "Logical"), Theme("Intrigue", "Digital"), Theme("Wonder", "Vistas")),
)
SHIP = {"capabilities": capabilities(5, 2, 4, 4), "expertise": Expertise.MASTER, "adept": True, "infrastructure": 1}


@pytest.mark.parametrize(
    ("changes", "tech", "import_", "reserve"),
    [
        ({}, 2, 8, 2),
        (SHIP, 5, 4, 5),
        (SHIP | {"stated_reserve": 3}, 5, 4, 3),
        ({"capabilities": capabilities(4)}, 3, 7, 3),
        ({"capabilities": capabilities(5, 1, 5)}, 4, 6, 4),
        ({"capabilities": capabilities(1, 2)}, 0, 10, 1),
        ({"capabilities": capabilities(1), "expertise": Expertise.AMATEUR}, 0, 11, 1),
        ({"expertise": Expertise.AMATEUR, "omnicompetent": True}, 2, 8, 2),
        ({"expertise": Expertise.MASTER, "omnicompetent": True}, 2, 7, 2),
        ({"adept": True}, 3, 7, 3),
        ({"infrastructure": 3}, 3, 7, 3),
        ({"stated_tech": 6, "adept": True}, 6, 4, 6),
        ({"stated_tech": 0}, 0, 10, 1),
        ({"stated_tech": 11}, 11, 0, 11),
        ({"stated_import": 0, "stated_reserve": 0, "expertise": Expertise.AMATEUR}, 2, 0, 0),
    ],
)
def test_tech_import_and_reserve_are_derived_unless_stated(changes, tech, import_, reserve):
    sheet = replace(ADA, **changes)
    assert (sheet.tech, sheet.import_, sheet.most_reserve) == (tech, import_, reserve)


@pytest.mark.parametrize(("omnicompetent", "scores"), [(False, [3, 1, 0]), (True, [3, 2, 2])])
def test_a_missing_profession_counts_0_and_the_omnicompetent_have_2_in_all(omnicompetent, scores):
    sheet = replace(ADA, omnicompetent=omnicompetent)
    assert [sheet.profession(name) for name in ("researcher ", "Diplomat", "Pilot")] == scores


def test_a_competitive_advantage_counts_only_in_what_is_in_use():
    sheet = replace(ADA, competitive_advantages=("Cognitech", "Researcher"))
    assert sheet.has_competitive_advantage("Diplomat", "cognitech")
    assert not sheet.has_competitive_advantage("Diplomat", "Metatech")


@pytest.mark.parametrize(
    ("scores", "reads"),
    [
        ({"Nanotech": 3, "Metatech": 2}, (True, False)),
        ({"Nanotech": 2, "Metatech": 3}, (False, True)),
        ({"Biotech": 5}, (False, False)),
    ],
)
def test_nanotech_3_reads_capabilities_and_metatech_3_reads_people(scores, reads):
    sheet = replace(ADA, capabilities=ratings(**scores))
    assert (sheet.reads_capabilities, sheet.reads_people) == reads


def test_what_a_sheet_leaves_out_is_empty_and_its_expertise_is_professional():
    lists, texts, stated = ((), (), ()), ("", "", ""), (None, None, None)
    rest = (*lists, Expertise.PROFESSIONAL, False, False, 0, (), *texts, *stated, "", "", False, "", "", False)
    assert astuple(Sheet("Bo", ()))[2:] == rest
    assert Theme("Wonder").descriptor == ""


def test_a_theme_shows_its_descriptor_if_it_has_one():
    assert [str(theme) for theme in (ADA.themes[1], Theme("Wonder"))] == ["Intrigue (Digital)", "Wonder"]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"name": "x" * 60, "professions": (Rating("x" * 60, 0),), "themes": (Theme("Wonder", "x" * 91),)},
        {"capabilities": capabilities(1, 5, 1, 5, 1, 5), "core_values": ratings(Hope=0, Fear=5)},
        {"professions": many(24), "infrastructure": 1, "stated_tech": 0, "stated_import": 11, "stated_reserve": 11},
        {"themes": (Theme("Wonder", "Stars"), Theme("Wonder", "Seas"))},
    ],
)
def test_a_sheet_at_the_edge_of_every_range_is_possible(changes):
    assert mistakes(replace(ADA, **changes), npc=False) == []


@pytest.mark.parametrize(
    ("part", "value", "text"),
    [
        ("name", " \u200b", "The character needs a name."),
        ("name", "x" * 61, "The name is longer than 60 characters."),
        ("capabilities", (), "The character needs at least one Capability, such as Cognitech 3."),
        ("capabilities", ratings(Magic=3), f"Magic isn't a Capability. They are {', '.join(CAPABILITIES)}."),
        ("capabilities", capabilities(0), "Biotech must be from 1 to 5, not 0."),
        ("capabilities", capabilities(6), "Biotech must be from 1 to 5, not 6."),
        ("capabilities", capabilities(2) * 2, "Biotech is listed more than once."),
        ("core_values", ratings(Hope=6), "Hope must be from 0 to 5, not 6."),
        ("core_values", ratings(hope=1, HOPE=2), "HOPE is listed more than once."),
        ("core_values", many(25), "A sheet holds at most 24 Core Values."),
        ("professions", ratings(Pilot=-1), "Pilot must be from 0 to 5, not -1."),
        ("professions", (Rating(" ", 1),), "One entry has no name."),
        ("professions", (Rating("x" * 61, 1),), f"“{'x' * 30}…” is longer than 60 characters."),
        ("themes", (Theme("Wonder", "x" * 92),), f"“Wonder ({'x' * 22}…” is longer than 100 characters."),
        ("infrastructure", 2, "Infrastructure must be from 0 to 1, not 2."),
        ("stated_tech", 12, "Tech must be from 0 to 11, not 12."),
        ("stated_import", -1, "Import must be from 0 to 11, not -1."),
        ("stated_reserve", 12, "Reserve must be from 0 to 11, not 12."),
        ("hidden", True, "Only an NPC can be hidden."),
        ("extras", True, "Only an NPC can be Extras."),
    ],
)
def test_each_mistake_names_its_part_and_its_cause(part, value, text):
    assert mistakes(replace(ADA, **{part: value}), npc=False) == [Finding(part, text)]


def test_an_npc_may_be_hidden_or_a_civilization_but_has_no_themes_or_import():
    assert mistakes(replace(ADA, themes=(), hidden=True, infrastructure=3), npc=True) == []
    assert mistakes(replace(ADA, infrastructure=4, stated_import=0), npc=True) == [
        Finding("infrastructure", "Infrastructure must be from 0 to 3, not 4."),
        Finding("themes", "NPCs never have Themes."),
        Finding("stated_import", "NPCs have no Import, since they never have Twists."),
    ]


def test_a_sheet_built_by_the_book_gets_no_remark():
    usual = replace(ADA, core_values=ADA.core_values + many(1), competitive_advantages=("cognitech", "Researcher"))
    adept = replace(ADA, adept=True, professions=ADA.professions + ratings(A=3, B=3, C=3, D=3, E=3))
    omnicompetent = replace(ADA, omnicompetent=True, professions=ratings(Pilot=3))
    assert remarks(ADA) == remarks(usual) == remarks(adept) == remarks(omnicompetent) == []


@pytest.mark.parametrize(
    ("part", "value", "remark"),
    [
        ("themes", ADA.themes[:2], "Characters usually have 3 Themes; this one has 2."),
        ("themes", (*ADA.themes[:2], Theme("Farce")), "Farce is a home-made Theme."),
        (
            "themes",
            (*ADA.themes[:2], Theme("Terror")),
            "A Theme is narrowed by a descriptor, as in Action (Parkour). There is none for Terror.",
        ),
        (
            "core_values",
            (Rating("Self-Preservation", 1), *many(3)),
            "Most characters have Self-Preservation 4 among their Core Values.",
        ),
        (
            "professions",
            ratings(Pilot=3, Cook=2, Spy=1),
            "New characters have Locality 2 among their Professions, for knowing their home.",
        ),
        (
            "professions",
            ratings(Locality=2, Pilot=5, Cook=4, Spy=4),
            "Beside Locality, a new Professional has Professions rated 3, 2, 1. This sheet's are different.",
        ),
        (
            "expertise",
            Expertise.MASTER,
            "Beside Locality, a new Master has Professions rated 3, 3, 2, 2. This sheet's are different.",
        ),
        ("bonus_twists", "Romance", "Bonus Twists names Romance, which is no Theme on this sheet."),
        ("bonus_reserve", "Spy", "Bonus Reserve names Spy, which is no Profession on this sheet."),
        ("core_values", ADA.core_values + many(2), "Characters usually have 4 or 5 Core Values; this one has 6."),
        ("core_values", many(4), "Most characters have Self-Preservation 4 among their Core Values."),
        (
            "competitive_advantages",
            ("Pilot",),
            "The Competitive Advantage in Pilot names no Capability or Profession on this sheet.",
        ),
    ],
)
def test_an_unusual_sheet_is_accepted_with_a_remark(part, value, remark):
    sheet = replace(ADA, **{part: value})
    assert (mistakes(sheet, npc=False), remarks(sheet)) == ([], [remark])
