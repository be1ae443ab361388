"""Reading a headcount out of an opponent's name: `40 rioters`, `Rioters ×40`, `a crowd of forty`."""

import re
from dataclasses import dataclass

_ONES = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: number for number, word in enumerate(_ONES.split(), 1)} | {
    word: 10 * number for number, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1_000, "k": 1_000, "million": 1_000_000}
# These give no number, so the user is asked about one of the right size.
_VAGUE = {"few": 3, "several": 5, "dozens": 36, "scores": 60, "hundreds": 200, "thousands": 2_000}

_WORD = rf"(?:{'|'.join(word for word in (*_SMALL, *_SCALES) if word != 'k')})\b"
_DIGITS = r"\d{1,18}(?:(?:\.\d)?(?:k| dozen| hundred| thousand| million)\b)?"
_NUMBER = rf"(?P<number>{_DIGITS}|(?:half )?(?:an? )?{_WORD}(?:(?:[ -]| and ){_WORD}){{0,8}})"
_ROUGHLY = r"(?:(?:the|some|about|around|roughly|nearly|over|maybe) |~ ?)?"
_OR_SO = r"(?:\+|-?ish|[ -]odd| or so|[ -]strong)?"
_GROUP = (
    "(?:crowd|mob|group|gang|band|squad|pack|swarm|horde|army|team|crew|fleet|platoon|troop|host|herd|flock|company)"
)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_AFTER_SCORES = re.compile(r"(?i)(?P<rest>.*\b[0-5] [0-5] [1-5]),? (?:[x×*] ?(?P<number>\d{1,18}))")

# In the order in which they are tried. `name` is what the crowd is called, and `number` its headcount.
_CERTAIN = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:an? |the )?{_GROUP} of {_ROUGHLY}{_NUMBER}{_OR_SO} (?P<name>.+)",
        rf"(?:an? )?(?P<name>(?:.+ )?{_GROUP}) of {_ROUGHLY}{_NUMBER}{_OR_SO}",
        rf"{_NUMBER} ?(?:x |[×*] ?)(?P<name>.+)",
        rf"[x×] ?{_NUMBER} (?P<name>.+)",
        rf"(?P<name>.+?)(?: x| ?[×*]) ?{_NUMBER}",
        rf"(?P<name>.+?) {_NUMBER} ?[x×]",
        rf"(?P<name>.+?) ?[(\[](?:[x×] ?)?{_ROUGHLY}{_NUMBER}{_OR_SO}(?: ?[x×]| of them)?[)\]]",
    )
]
_LEADING = re.compile(rf"(?i)(?:an? (?=\d))?{_ROUGHLY}{_NUMBER}{_OR_SO} (?P<of>of (?:the )?)?(?P<name>.+)")
_LEADING_VAGUE = re.compile(rf"(?i)(?:a )?(?P<number>{'|'.join(_VAGUE)}) (?:of )?(?P<name>.+)")
_TRAILING = re.compile(rf"(?i)(?P<name>.+?)(?:[,:]| -)? {_NUMBER}{_OR_SO}(?: of them)?")
_ANYWHERE = re.compile(r"(?P<before>.+? )(?P<number>\d{1,18}) (?P<name>\D+)")


@dataclass(frozen=True)
class Crowd:
    """It isn't `certain` where the number may be part of one person's name, as in `Unit 7` or `Seven of Nine`."""

    name: str
    headcount: int
    certain: bool = True


def without_separators(typed: str) -> str:
    """The text with "1,000" as "1000", so that its comma isn't taken to end a name."""
    return _THOUSANDS.sub("", typed)


def split_multiplier(typed: str) -> tuple[str, int | None]:
    """`Rioters 2 1 2 x40` as the text before the multiplier, and its number. It would be read as a fourth score."""
    found = _AFTER_SCORES.fullmatch(typed)
    return (found["rest"], int(found["number"])) if found else (typed, None)


def read_crowd(name: str) -> Crowd | None:
    """The crowd that a name stands for, if it has a number in it. The name has had its scores taken off."""
    for pattern in _CERTAIN:
        if found := pattern.fullmatch(name):
            return _crowd(found, certain=True)
    if found := _LEADING.fullmatch(name):
        in_digits, rest = found["number"][0].isdigit(), found["name"]
        # A number in words before a capital letter may be a nickname: Two Face.
        certain = rest[:2].isalpha() if in_digits else rest[0].islower() and not found["of"]
        return _crowd(found, certain=certain)
    found = _LEADING_VAGUE.fullmatch(name) or _TRAILING.fullmatch(name) or _ANYWHERE.fullmatch(name)
    return _crowd(found, certain=False) if found else None


def _crowd(found: re.Match[str], *, certain: bool) -> Crowd | None:
    headcount, name = _value(found["number"].lower()), found.groupdict().get("before", "") + found["name"]
    if headcount < 2 and not certain:
        return None
    return Crowd(name=name[0].upper() + name[1:], headcount=headcount, certain=certain)


def _value(number: str) -> int:
    """The number that digits or words make: `1.5k`, `two hundred and five`, `half a dozen`."""
    if number in _VAGUE:
        return _VAGUE[number]
    if number.isdecimal():
        return int(number)
    thousands = rest = 0.0
    for word in re.findall(r"[\d.]+|[a-z]+", number):
        if word[0].isdigit():
            rest = float(word)
        elif word not in _SCALES:
            rest += _SMALL.get(word, 0)
        elif _SCALES[word] < 1_000:
            rest = (rest or 1) * _SCALES[word]
        else:
            thousands, rest = thousands + (rest or 1) * _SCALES[word], 0
    return round((thousands + rest) / (2 if number.startswith("half") else 1))
