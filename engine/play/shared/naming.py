"""Which character, or which line of a sheet, someone means."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from engine.play import limits
from engine.play.refusals import Gone
from engine.play.shared.table import Table
from engine.records.rows import Character
from engine.rules import Rating, Sheet, Theme
from engine.rules.names import Choice, matches, name_key, pick
from engine.rules.refusals import NotFound, NotNow
from engine.store import cast

T = TypeVar("T")
PARTY = "party"
_VALUE = re.compile("id:([0-9a-f]{12})")
_NPC_LABEL = re.compile(r" \((hidden )?npc\)$")
# Not the commas inside "Guard 3, 2, 4".
_SEPARATOR = re.compile(r";|,(?!\s*\d+\s*(?:[,;]|$))")


def by_id(thing: T, row_id: str, name: str, label: str | None = None) -> Choice[T]:
    """Autocomplete sends the id, so that a pick means this very thing, and nothing in another game."""
    return Choice(thing, name, shorten(label or name), value_of(row_id))


def value_of(row_id: str) -> str:
    """How a button names a row to a use case that also takes typed names."""
    return f"id:{row_id}"


def shorten(label: str) -> str:
    """To what a choice can show, so that the label pasted back still matches."""
    return label if len(label) <= 100 else label[:99].rstrip() + "…"


def picked_id(typed: str) -> str | None:
    found = _VALUE.fullmatch(typed.strip())
    return found[1] if found else None


def loaded(table: Table, character_ids: Iterable[str | None]) -> dict[str, Character]:
    """By id, with any of these that the table didn't have yet fetched in one trip."""
    if missing := {key for key in character_ids if key and not table.ledger.peek(Character, key)}:
        table.ledger.find(Character, id=sorted(missing))
    return {character.id: character for character in table.ledger.known(Character)}


def player_choices(characters: Iterable[Character]) -> list[Choice[str]]:
    return [by_id(character.id, character.id, character.name) for character in characters]


def npc_choices(table: Table, key: str, *, most: int = 25, anywhere: bool = False) -> list[Choice[str]]:
    found = cast.names(table.ledger, key, most=most, anywhere=anywhere)
    return [_npc_choice(npc_id, name, hidden) for npc_id, name, hidden in found]


def _npc_choice(npc_id: str, name: str, hidden: bool) -> Choice[str]:
    return by_id(npc_id, npc_id, name, f"{name} ({'hidden NPC' if hidden else 'NPC'})")


def candidates(table: Table, typed: str, *, players: bool = True) -> list[Choice[str]]:
    """The characters that `typed` could name, found without reading the whole cast."""
    found = player_choices(table.characters) if players else []
    if row_id := picked_id(typed):
        character = table.ledger.get(Character, row_id)
        return (
            [*found, _npc_choice(character.id, character.name, character.hidden)]
            if character and character.npc
            else found
        )
    return found + npc_choices(table, _NPC_LABEL.sub("", name_key(typed)))


def _pick_character(typed: str, choices: list[Choice[str]], what: str, way_on: str) -> str:
    if picked_id(typed) and not matches(typed, choices):
        raise Gone("character")
    return pick(typed, choices, what, way_on)


def anyone(table: Table, typed: str, *, players: bool = True) -> Character:
    """A player's character or an NPC. A hidden NPC doesn't exist for a player, or for `table.public`."""
    choices = candidates(table, typed, players=players)
    if not matches(typed, choices):
        choices = player_choices(table.characters) if players else []
        choices += npc_choices(table, "", most=limits.NPCS)
    what, way_on = ("character", "`/character create` makes one.") if players else ("NPC", "`/npc create` makes one.")
    return table.need(Character, _pick_character(typed, choices, what, way_on))


def player_character(table: Table, typed: str | None) -> Character:
    """The one named, or the caller's active one."""
    if typed and name_key(typed):
        found = _pick_character(
            typed, player_choices(table.characters), "player character", "`/character create` makes one."
        )
        return table.need(Character, found)
    if active := table.active:
        return active
    if table.is_gm:
        raise NotFound("You have no character of your own here. Use the `character` option to name a player's.")
    raise NotNow(
        "You have no character in this game yet. Get one with `/character pick`, `/character build` "
        "or `/character create`."
    )


def past_or_present(table: Table, typed: str, present: Callable[[], Character]) -> Character:
    """For looking things up, where a retired character counts too, unless the name fits one who is `present`."""
    try:
        return present()
    except (NotFound, Gone):
        found = matches(typed, player_choices(table.ledger.find(Character, npc=False, retired=True)))
        if len(found) != 1:
            raise
        return table.need(Character, found[0].thing)


def on_record(table: Table, typed: str) -> Character:
    return past_or_present(table, typed, lambda: anyone(table, typed))


def acting(table: Table, typed: str | None) -> Character:
    """The character that the caller plays now: their own, or for a GM anyone's."""
    character = player_character(table, typed)
    table.require_control(character)
    return character


def pieces(table: Table, typed: str) -> list[str]:
    """The names in a list, unless the whole is one name with a comma in it."""
    parts = [part.strip() for part in _SEPARATOR.split(typed) if name_key(part)]
    if len(parts) < 2 or matches(typed, candidates(table, typed)):
        return [typed]
    return parts


def several(table: Table, typed: str, *, npcs: bool = False, party: list[Character] | None = None) -> list[Character]:
    """One character, a list of them, or the party: those in this scene, unless `party` is given. For the GM."""
    found: list[Character] = []
    for piece in pieces(table, typed):
        if name_key(piece) == PARTY:
            found += party or table.party_here
        else:
            found.append(anyone(table, piece) if npcs else player_character(table, piece))
    if not found:
        raise NotNow("Nobody has a character yet. `/character create` makes one.")
    return list({character.id: character for character in found}.values())


def rating_choices(ratings: Iterable[Rating]) -> list[Choice[Rating]]:
    return [Choice(rating, rating.name, f"{rating.name} {rating.score}", rating.name) for rating in ratings]


def profession_choices(sheet: Sheet) -> list[Choice[Rating]]:
    return rating_choices(Rating(rating.name, sheet.profession(rating.name)) for rating in sheet.professions)


def theme_choices(sheet: Sheet) -> list[Choice[Theme]]:
    return [Choice(theme, theme.name, str(theme), str(theme)) for theme in sheet.themes]


def focus_choices(sheet: Sheet) -> list[Choice[str]]:
    """What a Plot Immunity can be focused through."""
    named = [
        *((theme.name, str(theme)) for theme in sheet.themes),
        *((rating.name, f"{rating.name} (Capability)") for rating in sheet.capabilities),
        *((rating.name, f"{rating.name} (Profession)") for rating in sheet.professions),
    ]
    return [
        Choice(label if place < len(sheet.themes) else name, name, label, label)
        for place, (name, label) in enumerate(named)
    ]


def _by_descriptor(character: Character, typed: str, choices: Sequence[Choice[T]]) -> str:
    """Players know a Theme by its descriptor as much as by its name."""
    described = [Choice(str(theme), theme.descriptor, theme.descriptor, str(theme)) for theme in character.sheet.themes]
    found = [] if matches(typed, choices) else matches(typed, described)
    return found[0].thing if len(found) == 1 else typed


def theme(character: Character, typed: str) -> Theme:
    choices = theme_choices(character.sheet)
    return pick(
        _by_descriptor(character, typed, choices), choices, "Theme on this sheet", "Add Themes with `/character edit`."
    )


def core_value(character: Character, typed: str) -> Rating:
    choices = rating_choices(character.sheet.core_values)
    return pick(typed, choices, "Core Value on this sheet", "Add Core Values with `/character edit`.")


def focus(character: Character, typed: str) -> str:
    choices = focus_choices(character.sheet)
    return pick(_by_descriptor(character, typed, choices), choices, "Theme, Capability or Profession on this sheet")
