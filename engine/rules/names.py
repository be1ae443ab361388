"""Cleaning what people type, comparing names, and finding the one thing that a name means."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from engine.rules.refusals import NotFound

T = TypeVar("T")

# Control characters, lone surrogates, and marks that hide or reorder text. Joiners stay: emoji and scripts need them.
_UNSAFE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2060-\u2069\ufeff]")
_INVISIBLE = re.compile("[\xad\u034f\u115f\u1160\u180e\u200c-\u200f\u2800\ufe00-\ufe0f]")
_PLAIN = str.maketrans("‘’‚‛ʼ′“”„‟″‐‑‒–—−", "''''''\"\"\"\"\"------")
# The accents of the Latin, Greek and Cyrillic alphabets. In other scripts a mark makes another letter.
_ACCENTS = re.compile("[\u0300-\u036f]")
_BARRED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_BETWEEN_WORDS = re.compile(r'[ \-"(),:/]+')


def clean(text: str) -> str:
    """One line, with single spaces and nothing that a database or a reader would trip on."""
    return " ".join(_UNSAFE.sub("", text).split())


def clean_lines(text: str) -> str:
    return "\n".join(map(clean, text.splitlines())).strip()


def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    if name.isascii():
        return clean(name.lower())
    return clean(_INVISIBLE.sub("", unicodedata.normalize("NFKC", name.translate(_PLAIN)).casefold()))


def search_key(name: str) -> str:
    """`name_key` without accents, for finding a name. Two that differ only in accents are still two names."""
    if name.isascii():
        return name_key(name)
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", name_key(name)))
    return unicodedata.normalize("NFC", bare).translate(_BARRED)


def nearest(typed: str, names: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """Up to five names that `typed` may have meant."""
    key, by_key = search_key(typed), {search_key(name): name for name in names}
    close = difflib.get_close_matches(key, by_key, 5, cutoff)
    close += [other for other in by_key if f" {key} " in f" {other} " and other not in close]
    return [by_key[other] for other in close[:5]]


@dataclass(frozen=True, slots=True)
class Choice(Generic[T]):
    """A thing that can be named: by its name, by the label that autocomplete shows, or by the value that it sends."""

    thing: T
    name: str
    label: str
    value: str


def matches(typed: str, choices: Sequence[Choice[T]]) -> list[Choice[T]]:
    """The choices that `typed` names outright or, failing that, begins."""
    if not (key := search_key(typed)):
        return []
    exact, loose = name_key(typed), key.replace("-", " ")
    return (
        [choice for choice in choices if choice.value == typed.strip()]
        or [choice for choice in choices if exact in (name_key(choice.name), name_key(choice.label))]
        or [choice for choice in choices if key in (search_key(choice.name), search_key(choice.label))]
        or [choice for choice in choices if name_key(choice.label).startswith(exact) and exact != key]
        or [choice for choice in choices if search_key(choice.label).startswith(key)]
        or [choice for choice in choices if search_key(choice.name).replace("-", " ").startswith(loose)]
    )


def fits(typed: str, choices: Sequence[Choice[T]]) -> list[Choice[T]]:
    """All that `typed` may mean: what it names outright, else what it begins or is a word of, else a word's start."""
    found = matches(typed, choices)
    if not (key := _spaced(typed)) or any(is_outright(typed, choice) for choice in found):
        return found
    # Tables call people by their surname, and a scene “the embassy”.
    names = [(choice, f" {_spaced(choice.name)} ") for choice in choices]
    # A first name is preferred to a surname. Part of a first name is no better than a whole surname.
    if not any(name.startswith(f" {key} ") for _, name in names):
        found += [choice for choice, name in names if f" {key} " in name and choice not in found]
    found = found or [choice for choice, name in names if f" {key}" in name]
    return fits(key.removeprefix("the "), choices) if not found and key.startswith("the ") else found


def is_outright(typed: str, choice: Choice[T]) -> bool:
    """Whether `typed` is the whole of the choice's name, label or value."""
    return typed.strip() == choice.value or search_key(typed) in (search_key(choice.name), search_key(choice.label))


def _spaced(name: str) -> str:
    return _BETWEEN_WORDS.sub(" ", search_key(name)).strip()


def pick(typed: str, choices: Sequence[Choice[T]], what: str, otherwise: str = "") -> T:
    """The one thing that `typed` fits.

    A refusal calls the thing `what`. If there is nothing to choose from, it ends with the advice in `otherwise`.
    """
    found = fits(typed, choices)
    if len(found) == 1:
        return found[0].thing
    if found:
        raise ambiguous(typed, found, what)
    if near := nearest(typed, (choice.name for choice in choices)):
        raise NotFound(f"There is no {what} called “{{}}”. Did you mean {{}}?", typed, " or ".join(near))
    if choices:
        names = first_few([choice.name for choice in choices], 10)
        raise NotFound(f"There is no {what} called “{{}}”. Choose from: {{}}.", typed, names)
    raise NotFound(f"There is no {what} called “{{}}”. {otherwise}".strip(), typed)


def ambiguous(typed: str, found: Sequence[Choice[T]], what: str) -> NotFound:
    labels = first_few([choice.label for choice in found], 5)
    return NotFound(f"“{{}}” fits more than one {what}: {{}}. Pick one from the list.", typed, labels)


def first_few(names: Sequence[str], most: int) -> str:
    """For a refusal or a question: `Ada, Bo and 3 more`."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def suggest(typed: str, choices: Iterable[Choice[T]]) -> list[Choice[T]]:
    """For autocomplete: the choices that contain `typed`, those that begin with it first."""
    key = search_key(typed)
    keyed = [(search_key(choice.label), choice) for choice in choices]
    keyed.sort(key=lambda pair: not pair[0].startswith(key))
    return [choice for label, choice in keyed if key in label]
