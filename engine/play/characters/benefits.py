"""Keeps a sheet's benefits tied to the Theme, Capability or Profession that each is for, as the sheet is changed."""

from dataclasses import dataclass, replace
from enum import StrEnum

from engine.rules import Sheet
from engine.rules.names import name_key, nearest
from engine.rules.review import RESPELT
from engine.rules.sheet import CAPABILITIES


class _Kind(StrEnum):
    TWISTS = "Bonus Twists for"
    RESERVE = "Bonus Reserve for"
    ADVANTAGE = "Competitive Advantage in"


@dataclass(frozen=True)
class _Benefit:
    kind: _Kind
    entry: str

    @property
    def from_civilization(self) -> bool:
        return self.kind is _Kind.TWISTS or (self.kind is _Kind.ADVANTAGE and self.entry in CAPABILITIES)


def carried_over(old: Sheet, new: Sheet) -> Sheet:
    """The new sheet, where a benefit has followed an entry that was respelt, or gone with one that was removed."""
    advantages = (_entry_now(_Benefit(_Kind.ADVANTAGE, name), old, new) for name in new.competitive_advantages)
    return replace(
        new,
        bonus_twists=_entry_now(_Benefit(_Kind.TWISTS, new.bonus_twists), old, new),
        bonus_reserve=_entry_now(_Benefit(_Kind.RESERVE, new.bonus_reserve), old, new),
        competitive_advantages=tuple(dict.fromkeys(filter(None, advantages))),
    )


def lost(old: Sheet, new: Sheet) -> list[str]:
    """The benefits that a change takes away, in words. One that is swapped for another of its origin isn't lost."""
    found = []
    for civilization in (True, False):
        before = [benefit for benefit in _working(old) if benefit.from_civilization == civilization]
        after = [benefit for benefit in _working(new) if benefit.from_civilization == civilization]
        if len(after) < len(before):
            found += [f"the {benefit.kind} {benefit.entry}" for benefit in before if benefit not in after]
    return found


def _entries(sheet: Sheet, kind: _Kind) -> dict[str, str]:
    """The names that this kind of benefit can be for, by their keys."""
    if kind is _Kind.TWISTS:
        names = [theme.name for theme in sheet.themes]
    elif kind is _Kind.RESERVE:
        names = [rating.name for rating in sheet.professions]
    else:
        names = [rating.name for rating in (*sheet.capabilities, *sheet.professions)]
    return {name_key(name): name for name in names if name}


def _working(sheet: Sheet) -> list[_Benefit]:
    held = [
        _Benefit(_Kind.TWISTS, sheet.bonus_twists),
        _Benefit(_Kind.RESERVE, sheet.bonus_reserve),
        *(_Benefit(_Kind.ADVANTAGE, name) for name in sheet.competitive_advantages),
    ]
    return [benefit for benefit in held if name_key(benefit.entry) in _entries(sheet, benefit.kind)]


def _entry_now(benefit: _Benefit, old: Sheet, new: Sheet) -> str:
    """What the benefit's entry is called on the new sheet, or an empty string if it was removed."""
    before, after = _entries(old, benefit.kind), _entries(new, benefit.kind)
    key = name_key(benefit.entry)
    if key in after or key not in before:
        return after.get(key, benefit.entry)
    # The Capabilities' names are alike, but they are fixed, so one is never a respelling of another.
    if benefit.entry in CAPABILITIES:
        return ""
    added = [name for other, name in after.items() if other not in before and name not in CAPABILITIES]
    return next(iter(nearest(benefit.entry, added, RESPELT)), "")
