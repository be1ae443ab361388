"""The labels of a sheet's fields with their other spellings, and the ways to write a score, a yes or a blank."""

import difflib
import re
from functools import lru_cache

from engine.formats.scores import read_number
from engine.rules.names import name_key
from engine.rules.sheet import CAPABILITIES

# A field goes by the label that we write for it. Each Capability is a field too, as in a spreadsheet's columns.
ALIASES = {
    "Name": "character name, character, char name, npc name, npc, pc name, full name",
    "Civilization": "civilisation, civ",
    "Society": "soc",
    "Neuroform": "neuro form, neurotype",
    "Capabilities": "capability, capability scores, caps, cap, stats",
    "Core Values": "core value, values, cvs, cv",
    "Expertise": "expertise level",
    "Adept": "adept",
    "Omnicompetent": "omni competent",
    "Professions": "profession, profs, prof, skills",
    "Competitive Advantage": "competitive advantages, comp advantage, comp adv, ca",
    "Bonus Twists": "bonus twist",
    "Bonus Reserve": "reserve bonus",
    "Infrastructure": "infrastructure level, infra",
    "Themes": "theme",
    "Tech": "tech score, tech level",
    "Import": "import score",
    "Reserve": "reserves, max reserve, most reserve",
    "Portrait": "portrait url, image url, image, picture, avatar",
    "Hidden": "is hidden",
    "Extras": "extras",
    "Notes": "note",
    "Biotech": "bio tech, biotechnology, bio",
    "Cognitech": "cogni tech, cog tech, cogni, cog",
    "Metatech": "meta tech, meta",
    "Nanotech": "nano tech, nanotechnology, nano",
    "Stringtech": "string tech, string, str",
    "Chronotech": "chrono tech, chrono",
}
SPELLINGS = {spelling: field for field, rest in ALIASES.items() for spelling in (field.lower(), *rest.split(", "))}
RATED = ("Capabilities", "Core Values", "Professions")
LISTS = (*RATED, "Themes", "Competitive Advantage", "Expertise")
CAPABILITY_FIELDS = frozenset(("Capabilities", *CAPABILITIES))
STATED = ("Tech", "Import", "Reserve")
NUMBERS = (*CAPABILITIES, *STATED, "Infrastructure")
SWITCHES = ("Hidden", "Extras", "Adept", "Omnicompetent")
COLUMN_TITLES = ("rating", "score", "level", "rank", "value", "descriptor", "description", "field", "stat")
NUMERALS = ("0", "I", "II", "III", "IV", "V")
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five")

# Any spelling, the longest first so that "Bio tech" isn't taken for "Bio".
PATTERN = "|".join(spelling.replace(" ", "[ _.-]{0,2}") for spelling in sorted(SPELLINGS, key=len, reverse=True))

_FIELDS = {spelling.replace(" ", ""): field for spelling, field in SPELLINGS.items()}
_FULL_NAMES = {field.lower().replace(" ", ""): field for field in ALIASES}
_LONGEST_WORD = 80
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans("【】〔〕、。", "[][],.")


def narrow(text: str) -> str:
    """Full-width letters and punctuation as ASCII, one for one, so that places in the text stay the same."""
    return text.translate(_NARROW)


@lru_cache(maxsize=1024)
def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, name_key(text)))


def word(text: str) -> str:
    """Letters and digits alone, in one case. Empty for what is too long to be a word of ours."""
    return _letters(text) if len(text) <= _LONGEST_WORD else ""


def field_of(label: str) -> str:
    """The field that `label` names, or an empty string."""
    return _FIELDS.get(word(label), "")


def near_field(label: str) -> str:
    """The field that `label` is a misspelling of, or an empty string."""
    key = word(label)
    # Short words are too much alike: "Motes" and "Team" are no misspellings.
    if len(key) < 5 or key == "professional":
        return ""
    alike = [name for name in _FULL_NAMES if name[0] == key[0] and abs(len(name) - len(key)) <= 2]
    close = difflib.get_close_matches(key, alike, 1, 0.82)
    return _FULL_NAMES[close[0]] if close else ""


def is_blank(value: str) -> bool:
    """Whether this is one of the ways to write "nothing here"."""
    return value.strip("()").lower() in ("none", "n/a", "na", "null", "nil") or not value.strip(" -–—−")


def number_of(value: str) -> int | None:
    """A score in figures, in words, in Roman numerals or as dots."""
    value = re.sub(r"(?<=\d)(?:[.,]0{1,2}(?:[eE]\+00)?|[eE]\+00)$", "", value.strip(" *_`()[].,;|'\""))
    if value.upper() in NUMERALS:
        return NUMERALS.index(value.upper())
    if value.lower() in NUMBER_WORDS:
        return NUMBER_WORDS.index(value.lower())
    if value and not value.strip("●○★☆⬤◯■□ "):
        return sum(map(value.count, "●★⬤■"))
    return read_number(value)


def switch_of(value: str) -> bool | None:
    if number_of(value) == 1 or word(value) in ("yes", "y", "true", "x", "on", "hidden") or value[:1] in set("✓✔✅☑"):
        return True
    return False if number_of(value) == 0 or word(value) in ("no", "n", "false", "off", "visible") else None
