"""What is wrong with a sheet, and what is only unusual."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.rules.names import name_key, nearest
from engine.rules.sheet import (
    ADEPT_PROFESSIONS,
    CAPABILITIES,
    CAPABILITY_RANGE,
    CORE_VALUE_COUNT,
    CORE_VALUE_RANGE,
    INFRASTRUCTURE_RANGE,
    LOCALITY,
    LOCALITY_SCORE,
    PROFESSION_RANGE,
    SELF_PRESERVATION_SCORE,
    STARTING_PROFESSIONS,
    THEME_COUNT,
    THEMES,
    Rating,
    Sheet,
    is_self_preservation,
)

NAME_LENGTH = 60
DESCRIPTOR_LENGTH = 100
MOST_ENTRIES = 24
STATED_RANGE = range(12)
# How alike two spellings of one entry are: “Spi” is “Spy”, but “Pilot” isn't “Diplomat”.
RESPELT = 0.65


@dataclass(frozen=True, slots=True)
class Finding:
    """One mistake, in the `Sheet` field `part`, and at the place `entry` if that is a list. `text` may quote it."""

    part: str
    text: str
    entry: int | None = field(default=None, compare=False)


def mistakes(sheet: Sheet, *, npc: bool) -> list[Finding]:
    """Everything that makes the sheet impossible."""
    return [*_names(sheet, npc), *_ranges(sheet, npc), *_role(sheet, npc)]


def _names(sheet: Sheet, npc: bool) -> Iterator[Finding]:
    if not name_key(sheet.name):
        yield Finding("name", "The character needs a name.")
    if len(sheet.name) > NAME_LENGTH:
        yield Finding("name", f"The name is longer than {NAME_LENGTH} characters.")
    lists = {
        "capabilities": [rating.name for rating in sheet.capabilities],
        "core_values": [rating.name for rating in sheet.core_values],
        "professions": [rating.name for rating in sheet.professions],
        "themes": [str(theme) for theme in sheet.themes],
    }
    for part, names in lists.items():
        if len(names) > MOST_ENTRIES:
            yield Finding(part, f"A sheet holds at most {MOST_ENTRIES} {part.replace('_', ' ').title()}.")
        counts = Counter(map(name_key, names))
        longest = DESCRIPTOR_LENGTH if part == "themes" else NAME_LENGTH
        for key, at in {name_key(name): at for at, name in enumerate(names)}.items():
            if not key:
                yield Finding(part, "One entry has no name.", at)
            elif len(names[at]) > longest:
                yield Finding(part, f"“{names[at][:30]}…” is longer than {longest} characters.", at)
            elif counts[key] > 1:
                yield Finding(part, f"{names[at]} is listed more than once.", at)
    if not (sheet.scored or npc):
        yield Finding("capabilities", "The character needs at least one Capability, such as Cognitech 3.")
    for at, name in enumerate(lists["capabilities"]):
        if name not in CAPABILITIES:
            yield Finding("capabilities", f"{name} isn't a Capability. They are {', '.join(CAPABILITIES)}.", at)


def _ranges(sheet: Sheet, npc: bool) -> Iterator[Finding]:
    for part, ratings, allowed in (
        ("capabilities", sheet.capabilities, CAPABILITY_RANGE),
        ("core_values", sheet.core_values, CORE_VALUE_RANGE),
        ("professions", sheet.professions, PROFESSION_RANGE),
        ("infrastructure", [Rating("Infrastructure", sheet.infrastructure)], INFRASTRUCTURE_RANGE if npc else range(2)),
        ("stated_tech", [Rating("Tech", sheet.stated_tech or 0)], STATED_RANGE),
        ("stated_import", [Rating("Import", sheet.stated_import or 0)], STATED_RANGE),
        ("stated_reserve", [Rating("Reserve", sheet.stated_reserve or 0)], STATED_RANGE),
    ):
        for at, rating in enumerate(ratings):
            if rating.score not in allowed:
                text = f"{rating.name} must be from {allowed[0]} to {allowed[-1]}, not {rating.score}."
                yield Finding(part, text, at)


def _role(sheet: Sheet, npc: bool) -> Iterator[Finding]:
    if npc and sheet.themes:
        yield Finding("themes", "NPCs never have Themes.")
    if npc and sheet.stated_import is not None:
        yield Finding("stated_import", "NPCs have no Import, since they never have Twists.")
    if npc and sheet.bonus_twists:
        yield Finding("bonus_twists", "NPCs never have Twists.")
    if not npc and sheet.extras:
        yield Finding("extras", "Only an NPC can be Extras.")
    if not npc and sheet.hidden:
        yield Finding("hidden", "Only an NPC can be hidden.")


def remarks(sheet: Sheet) -> list[str]:
    """What is possible on a player character's sheet, but not how the book builds one."""
    found = [f"{theme.name} is a home-made Theme." for theme in sheet.themes if theme.name not in THEMES]
    if len(sheet.themes) != THEME_COUNT:
        found.append(f"Characters usually have {THEME_COUNT} Themes; this one has {len(sheet.themes)}.")
    if bare := [theme.name for theme in sheet.themes if theme.name in THEMES and not theme.descriptor]:
        found.append(
            f"A Theme is narrowed by a descriptor, as in Action (Parkour). There is none for {', '.join(bare)}."
        )
    # A Society brings a fifth Core Value, and a Civilization's benefit can be a sixth.
    most = CORE_VALUE_COUNT + (2 if sheet.society and not sheet.has_civilization_benefit else 1)
    if not CORE_VALUE_COUNT <= len(sheet.core_values) <= most:
        found.append(f"Characters usually have 4 or 5 Core Values; this one has {len(sheet.core_values)}.")
    if not any(
        is_self_preservation(value.name) and value.score == SELF_PRESERVATION_SCORE for value in sheet.core_values
    ):
        found.append(f"Most characters have Self-Preservation {SELF_PRESERVATION_SCORE} among their Core Values.")
    return [*found, *_profession_remarks(sheet), *benefit_remarks(sheet)]


def benefit_remarks(sheet: Sheet) -> list[str]:
    """The benefits that name nothing on the sheet. That is likely a slip on any sheet, an NPC's or a veteran's too."""
    themes = [theme.name for theme in sheet.themes]
    professions = [rating.name for rating in sheet.professions]
    rated = [*(rating.name for rating in sheet.capabilities), *professions]
    advantage = "The Competitive Advantage in {} names no Capability or Profession on this sheet."
    benefits = [
        *((name, rated, advantage) for name in sheet.competitive_advantages),
        (sheet.bonus_twists, themes, "Bonus Twists names {}, which is no Theme on this sheet."),
        (sheet.bonus_reserve, professions, "Bonus Reserve names {}, which is no Profession on this sheet."),
    ]
    found = []
    for name, entries, remark in benefits:
        if name and name_key(name) not in map(name_key, entries):
            near = nearest(name, entries, RESPELT)
            found.append(remark.format(name) + (f" Did you mean {near[0]}?" if near else ""))
    return found


def is_locality(name: str) -> bool:
    """Whether this Profession is Locality, which may name the place: `Locality (Mars)`."""
    return name_key(name).startswith(LOCALITY.lower())


def starting_professions(sheet: Sheet) -> list[int]:
    """The ratings that the book gives this sheet's Expertise, beside Locality, highest first."""
    return sorted((*STARTING_PROFESSIONS[sheet.expertise], *(ADEPT_PROFESSIONS if sheet.adept else ())), reverse=True)


def _profession_remarks(sheet: Sheet) -> Iterator[str]:
    # These don't quote the sheet, so that they stay the same remarks as a character grows.
    home = next((rating for rating in sheet.professions if is_locality(rating.name)), None)
    if max(sheet.untrained, home.score if home else 0) != LOCALITY_SCORE:
        yield f"New characters have {LOCALITY} {LOCALITY_SCORE} among their Professions, for knowing their home."
    book = [score for score in starting_professions(sheet) if score > sheet.untrained]
    held = [rating.score for rating in sheet.professions if rating is not home and rating.score > sheet.untrained]
    if sorted(held, reverse=True) != book:
        kind = sheet.expertise.title() + (" Adept" if sheet.adept else "")
        scores = ", ".join(map(str, starting_professions(sheet)))
        yield f"Beside {LOCALITY}, a new {kind} has Professions rated {scores}. This sheet's are different."
