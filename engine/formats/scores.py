"""Reading a whole number, or an opponent's name and three scores, from an option or a form."""

import re
from itertools import pairwise

from engine.formats.quoting import quote
from engine.rules.conflict import Scores
from engine.rules.names import clean
from engine.rules.refusals import BadInput

_ORDER = "Give three scores in the order Core Value, Profession, Capability, such as `3 2 4` or `Guard 3+2x4`."
# Each character becomes one other, so that a position in the plain text is the same in what was typed.
_PLAIN = str.maketrans("−–—‐‑‒－＋＊／，、；：．（）＝✕✖⨯·⋅∗", "-------+*/,,;:.()=××××××")
_WHOLE = re.compile(r"([+-]?) ?(\d{1,18}|\d{1,3}(?:,\d{3}){1,5}|\d{1,3}(?: \d{3}){1,5})")

_BETWEEN = r"[ +*×/,;:|()\[\]`-]"
# Matched against the reversed text: looking for a suffix from the left would take quadratic time.
_SCORES_REVERSED = re.compile(rf"(?:\d|{_BETWEEN}|(?<=\d)\.(?=\d)|[xX](?=[ )\]]{{0,3}}\d))*+")
_NUMBER = re.compile(r"(?:(?<![\d)\]])-)?\d+(?:\.\d+)?")
_STATED_TOTAL = re.compile(r" ?= ?(\d{1,4})$")
_LABELLED = re.compile(r"(?i)\b(cv|core value|prof(?:ession)?|cap(?:ability)?)[ :=]{0,3}(-?\d{1,9})\b[ ,;/+x×*)]{0,3}")
_STRAY_SCORES = re.compile(r"\b\d{1,2}(?:[ +x×*/,)]{1,4}\d){2}\b")
_MULTIPLIED_FIRST = re.compile(r"\d ?[xX×*] ?\(?\d ?\+ ?\d\)?$")
_PLACES = {"cv": 0, "co": 0, "pr": 1, "ca": 2}


def read_number(text: str) -> int | None:
    """The whole number that `text` is, or None."""
    found = _WHOLE.fullmatch(clean(text).translate(_PLAIN))
    return int(found[1] + re.sub("[, ]", "", found[2])) if found else None


def are_only_scores(text: str) -> bool:
    """Whether `text` is three numbers, and no name."""
    plain = clean(text).translate(_PLAIN)
    if len(_LABELLED.findall(plain)) == 3:
        return not _LABELLED.sub("", plain).strip()
    return bool(_SCORES_REVERSED.fullmatch(plain[::-1])) and len(_NUMBER.findall(plain)) == 3


def read_opponent(text: str) -> tuple[str, Scores | None]:
    """An opponent's name, which may be empty, and their scores, if any were given."""
    typed = clean(text)
    if not typed:
        raise BadInput(f"Name an opponent or give their scores. {_ORDER}")
    plain = typed.translate(_PLAIN).rstrip(".!")
    if total := _STATED_TOTAL.search(plain):
        plain = plain[: total.start()]
    found = _labelled(typed, plain) or _trailing(typed, plain) or _leading(typed, plain)
    name, numbers = found or (typed, [])
    if _STRAY_SCORES.search(name):
        raise BadInput(f"Scores go last, after the name, and for one opponent only. {_ORDER}")
    if not numbers:
        return typed, None
    if _MULTIPLIED_FIRST.search(plain):
        raise BadInput(f"{{}} multiplies before it adds, and the Capability goes last. {_ORDER}", quote(typed))
    scores = _scores(typed, numbers)
    worked_out = (scores.core_value + scores.profession) * scores.capability
    if total and int(total[1]) != worked_out:
        raise BadInput(f"Those scores make {{}}, not {{}}. {_ORDER}", worked_out, total[1])
    return _tidy(name), scores


def _labelled(typed: str, plain: str) -> tuple[str, list[str]] | None:
    """The name and the numbers of `Guard CV 3, Prof 2, Cap 4`, whose labels may come in any order."""
    found = list(_LABELLED.finditer(plain))
    if len(found) < 2:
        return None
    places = [_PLACES[match[1][:2].lower()] for match in found]
    if len(set(places)) < len(places) or _LABELLED.sub("", plain[found[0].start() :]).strip():
        raise BadInput(f"{{}} can't be read as scores. {_ORDER}", quote(typed))
    return typed[: found[0].start()], [number for _, number in sorted(zip(places, (m[2] for m in found), strict=True))]


def _trailing(typed: str, plain: str) -> tuple[str, list[str]] | None:
    """The name and the numbers of `Guard 3 2 4`."""
    tail = _SCORES_REVERSED.match(plain[::-1])
    start = len(plain) - (tail.end() if tail else 0)
    numbers = list(_NUMBER.finditer(plain, start))
    named = bool(_tidy(plain[: numbers[0].start()])) if numbers else True
    if numbers and named and _ends_a_name(plain, numbers):
        del numbers[0]
    if not numbers:
        return None
    return typed[: numbers[0].start()], [number[0] for number in numbers]


def _ends_a_name(plain: str, numbers: list[re.Match[str]]) -> bool:
    """Whether the first number belongs to the name, as in `Unit 7`, `R2-D2 3 2 4` and `Guard 2: 3 2 4`."""
    first = numbers[0]
    before, after = plain[: first.start()], plain[first.end() : first.end() + 2]
    if len(numbers) == 1 or (after.startswith(":") and ":" not in plain[first.end() + 1 :]):
        return True
    if len(numbers) == 4:
        if before.endswith((" x", "×")):
            return True
        # Of four numbers, the first is in the name if a space, or other punctuation than the rest have, sets it apart.
        gaps = [plain[left.end() : right.start()] for left, right in pairwise(numbers)]
        stands_apart = gaps[0] == " " or (gaps[0] != gaps[1] and after.startswith((" ", ", ", ": ", "(", ")")))
        return stands_apart and not before.rstrip().endswith(":")
    return (before[-1].isalpha() and after.startswith(" ")) or before.endswith("#")


def _leading(typed: str, plain: str) -> tuple[str, list[str]] | None:
    """The name and the numbers of `3 2 4 Guard`. One number alone is a headcount, as in `40 rioters`."""
    head = re.match(rf"(?:\d|{_BETWEEN}|[.xX](?= ?\d))*+", plain)
    end = head.end() if head else 0
    numbers = _NUMBER.findall(re.sub(r"(?<=\d),(?=\d{3})", "", plain[:end]))
    if len(numbers) < 2 or plain[end - 1].isdigit() or any(len(number) > 1 for number in numbers[:2]):
        return None
    return typed[end:], numbers


def _scores(typed: str, numbers: list[str]) -> Scores:
    if len(numbers) != 3:
        count = "only one number" if len(numbers) == 1 else f"{len(numbers)} numbers"
        raise BadInput(f"{{}} has {count}. {_ORDER}", quote(typed))
    whole = []
    for number in numbers:
        if (value := read_number(number)) is None:
            raise BadInput(f"Scores are small whole numbers, and {{}} isn't one. {_ORDER}", quote(number))
        whole.append(value)
    try:
        return Scores(*whole)
    except BadInput as refusal:
        raise BadInput(f"{refusal.template} {_ORDER}", *refusal.values) from None


def _tidy(name: str) -> str:
    """A name without the punctuation that led on to its scores."""
    return f" {name}".removesuffix(" `").rstrip(" :：,，;=([（/|-–—").strip()
