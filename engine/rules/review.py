"""What is wrong with a sheet, and what is only unusual."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from engine.rules.names import name_key
from engine.rules.sheet import (
    CAPABILITIES,
    CAPABILITY_RANGE,
    CORE_VALUE_RANGE,
    INFRASTRUCTURE_RANGE,
    PROFESSION_RANGE,
    THEMES,
    Sheet,
    is_self_preservation,
)

NAME_LENGTH = 60
DESCRIPTOR_LENGTH = 100
# A menu holds 25 options, and one of them is "none of these".
MOST_ENTRIES = 24
STATED_RANGE = range(12)


@dataclass(frozen=True, slots=True)
class Finding:
    """`part` is the `Sheet` field that it concerns. `text` is plain, and may quote the sheet."""

    part: str
    text: str


def mistakes(sheet: Sheet, *, npc: bool) -> list[Finding]:
    """Everything that makes the sheet impossible."""
    return [Finding(*found) for check in (_names, _ranges, _role) for found in check(sheet, npc)]


def _names(sheet: Sheet, npc: bool) -> Iterator[tuple[str, str]]:
    if not name_key(sheet.name):
        yield "name", "The character needs a name."
    if len(sheet.name) > NAME_LENGTH:
        yield "name", f"The name is longer than {NAME_LENGTH} characters."
    lists = {
        "capabilities": [rating.name for rating in sheet.capabilities],
        "core_values": [rating.name for rating in sheet.core_values],
        "professions": [rating.name for rating in sheet.professions],
        "themes": [str(theme) for theme in sheet.themes],
    }
    for part, names in lists.items():
        if len(names) > MOST_ENTRIES:
            yield part, f"A sheet holds at most {MOST_ENTRIES} {part.replace('_', ' ').title()}."
        counts = Counter(map(name_key, names))
        longest = DESCRIPTOR_LENGTH if part == "themes" else NAME_LENGTH
        for key, name in {name_key(name): name for name in names}.items():
            if not key:
                yield part, "One entry has no name."
            elif len(name) > longest:
                yield part, f"“{name[:30]}…” is longer than {longest} characters."
            elif counts[key] > 1:
                yield part, f"{name} is listed more than once."
    if not sheet.capabilities:
        yield "capabilities", "The character needs at least one Capability, such as Cognitech 3."
    for name in lists["capabilities"]:
        if name not in CAPABILITIES:
            yield "capabilities", f"{name} isn't a Capability. They are {', '.join(CAPABILITIES)}."


def _ranges(sheet: Sheet, npc: bool) -> Iterator[tuple[str, str]]:
    scores = [
        *(("capabilities", rating.name, rating.score, CAPABILITY_RANGE) for rating in sheet.capabilities),
        *(("core_values", rating.name, rating.score, CORE_VALUE_RANGE) for rating in sheet.core_values),
        *(("professions", rating.name, rating.score, PROFESSION_RANGE) for rating in sheet.professions),
        ("infrastructure", "Infrastructure", sheet.infrastructure, INFRASTRUCTURE_RANGE if npc else range(2)),
        ("stated_tech", "Tech", sheet.stated_tech, STATED_RANGE),
        ("stated_import", "Import", sheet.stated_import, STATED_RANGE),
        ("stated_reserve", "Reserve", sheet.stated_reserve, STATED_RANGE),
    ]
    for part, name, score, allowed in scores:
        if score is not None and score not in allowed:
            yield part, f"{name} must be from {allowed[0]} to {allowed[-1]}, not {score}."


def _role(sheet: Sheet, npc: bool) -> Iterator[tuple[str, str]]:
    if npc and sheet.themes:
        yield "themes", "NPCs never have Themes."
    if npc and sheet.stated_import is not None:
        yield "stated_import", "NPCs have no Import, since they never have Twists."
    if not npc and sheet.hidden:
        yield "hidden", "Only an NPC can be hidden."


def remarks(sheet: Sheet) -> list[str]:
    """What is possible on a player character's sheet, but not how the book builds one."""
    found = [f"{theme.name} is a home-made Theme." for theme in sheet.themes if theme.name not in THEMES]
    if len(sheet.themes) != 3:
        found.append(f"Characters usually have 3 Themes; this one has {len(sheet.themes)}.")
    if len(sheet.core_values) not in (4, 5):
        found.append(f"Characters usually have 4 or 5 Core Values; this one has {len(sheet.core_values)}.")
    if not any(is_self_preservation(value.name) for value in sheet.core_values):
        found.append("Most characters have Self-Preservation 4 among their Core Values.")
    known = {name_key(rating.name) for rating in (*sheet.capabilities, *sheet.professions)}
    found += [
        f"The Competitive Advantage in {name} names no Capability or Profession on this sheet."
        for name in sheet.competitive_advantages
        if name_key(name) not in known
    ]
    return found
