"""Finding the character whom someone has named. Every command and form reads names here."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from engine.formats import markup
from engine.play import limits
from engine.play.refusals import Gone
from engine.play.shared.table import Table
from engine.records.rows import Character, Seat
from engine.rules.names import Choice, ambiguous, fits, is_outright, matches, name_key, nearest, pick, search_key
from engine.rules.refusals import NotFound, NotNow
from engine.store import cast

T = TypeVar("T")
PARTY = "party"
THE_PARTY = (PARTY, f"the {PARTY}", f"the whole {PARTY}")
# These may also be a character's name, or the start of one, which then comes first.
_LIKE_THE_PARTY = re.compile(r"every(one|body)|all|(all of )?us|(all )?(the )?(whole )?(players|pcs|group|team)")
_ME = ("me", "myself", "my character")
_MENTION = re.compile(r"<@!?(\d{1,20})>")
_VALUE = re.compile("id:([0-9a-f]{12})")
_NPC_LABEL = re.compile(r" \((hidden )?npc\)$")
# Names are separated by commas, but not by those inside "Guard 3, 2, 4".
_SEPARATOR = re.compile(r";|,(?!\s*\d+\s*(?:[,;.)\]]|$))")
_AND = re.compile("(?i)(?:^| )(?:and|&) ")


def by_id(thing: T, row_id: str, name: str, label: str | None = None) -> Choice[T]:
    """A choice whose value is its row's id, so that a pick means this very thing, and nothing in another game."""
    return Choice(thing, name, shorten(label or name), value_of(row_id))


def value_of(row_id: str) -> str:
    """The text by which a button or a pick names a row, to a use case that also takes typed names."""
    return f"id:{row_id}"


def shorten(label: str) -> str:
    """A label as autocomplete can show it: short, and plain. Some phones send the label back, and it must match."""
    return markup.shorten(markup.without_markup(label), 100)


def picked_id(typed: str) -> str | None:
    found = _VALUE.fullmatch(typed.strip())
    return found[1] if found else None


def is_mention(typed: str) -> bool:
    return bool(_MENTION.fullmatch(typed.strip()))


def loaded(table: Table, character_ids: Iterable[str | None]) -> dict[str, Character]:
    """All loaded characters by id, once those of `character_ids` that were missing are fetched in one query."""
    found = {character.id: character for character in table.ledger.at_hand(Character)}
    if missing := {key for key in character_ids if key and key not in found}:
        found |= {character.id: character for character in table.ledger.find(Character, id=sorted(missing))}
    return found


def player_choices(characters: Iterable[Character]) -> list[Choice[str]]:
    return [by_id(character.id, character.id, character.name) for character in characters]


def npc_choices(table: Table, key: str, *, most: int = 25, anywhere: bool = False) -> list[Choice[str]]:
    found = cast.names(table.ledger, key, most=most, anywhere=anywhere)
    return [npc_choice(npc_id, name, hidden) for npc_id, name, hidden in found]


def npc_choice(npc_id: str, name: str, hidden: bool) -> Choice[str]:
    return by_id(npc_id, npc_id, name, f"{name} ({'hidden NPC' if hidden else 'NPC'})")


def _players(table: Table, typed: str) -> list[Choice[str]]:
    """The players' characters among whom to look for `typed`. A pick or a whole name spares loading the party."""
    row_id = picked_id(typed)
    field, value = ("id", row_id) if row_id else ("name_key", name_key(typed))

    def named() -> list[Character]:
        return [one for one in table.characters_at_hand if getattr(one, field) == value]

    if not named():
        table.ledger.keep_all(table.ledger.party.player_of(field, value))
    return player_choices(named() or ([] if row_id else table.characters))


def candidates(table: Table, typed: str, *, players: bool = True) -> list[Choice[str]]:
    """The characters whom `typed` is likely to mean. It doesn't read the whole cast."""
    found = _players(table, typed) if players else []
    if row_id := picked_id(typed):
        character = table.ledger.get(Character, row_id)
        if character and character.npc:
            found.append(npc_choice(character.id, character.name, character.hidden))
        return found
    return found + npc_choices(table, _NPC_LABEL.sub("", name_key(typed)))


def everyone(table: Table, *, players: bool = True, npcs: bool = True) -> list[Choice[str]]:
    """All the characters in play whom the caller may know."""
    found = player_choices(table.characters) if players else []
    return found + (npc_choices(table, "", most=limits.NPCS) if npcs else [])


def fitting(
    table: Table, typed: str, *, players: bool = True, npcs: bool = True, me: Character | None = None
) -> list[Choice[str]]:
    """The characters in play whom `typed` may mean: by their name, by their player's name or mention, or as `me`.

    That word means the caller's active character, unless `me` gives another.
    """
    likely = candidates(table, typed, players=players) if npcs else _players(table, typed)
    found = matches(typed, likely)
    if picked_id(typed) or any(is_outright(typed, choice) for choice in found):
        return found
    if players and name_key(typed) in _ME:
        return player_choices([me or _own(table)])
    if players and (mention := _MENTION.fullmatch(typed.strip())):
        return player_choices([_played_by(table, table.seat_of(int(mention[1])))])
    found = fits(typed, everyone(table, players=players, npcs=npcs))
    if not players:
        return found
    # A player's whole name counts as much as part of a character's. Part of it yields even to a retired one's.
    name = typed.strip().removeprefix("@")
    playing = [by_id(character, character.id, table.player(character).name) for character in table.party]
    players_meant = fits(name, playing)
    if players_meant and (found or out_of_play(table, typed)):
        players_meant = [choice for choice in players_meant if is_outright(name, choice)]
    named = [choice.thing for choice in players_meant]
    return list(dict.fromkeys([*found, *player_choices(named)]))


def _own(table: Table) -> Character:
    if active := table.active:
        return active
    if table.is_gm:
        raise NotFound("You have no character of your own here. Use the `character` option to name a player's.")
    raise NotNow(
        "You have no character in this game yet. Get one with `/character pick`, `/character build` "
        "or `/character create`."
    )


def _played_by(table: Table, seat: Seat | None) -> Character:
    if character := table.ledger.peek(Character, seat.active_id if seat else None):
        return character
    raise NotFound("{} has no character in this game.", seat.name if seat else "That person")


def out_of_play(table: Table, typed: str) -> list[Choice[str]]:
    """The retired characters whom `typed` may mean, and the ready-made ones that nobody has claimed."""
    return fits(typed, player_choices(table.ledger.find(Character, npc=False, retired=True)))


def _one(
    table: Table, typed: str, *, players: bool, npcs: bool, me: Character | None = None, advice: str = ""
) -> Character:
    what = "character" if players and npcs else "player character" if players else "NPC"
    found = fitting(table, typed, players=players, npcs=npcs, me=me)
    if len(found) > 1:
        raise ambiguous(typed, found, what)
    if found:
        return table.need(Character, found[0].thing)
    _refuse_the_wrong_kind(table, typed, players=players)
    if picked_id(typed):
        raise Gone("character")
    way_on = "`/character create` makes one." if players else "`/npc create` makes one."
    known = everyone(table, players=players, npcs=npcs)
    if advice and not nearest(typed, (choice.name for choice in known)):
        known, way_on = [], advice
    return table.need(Character, pick(typed, known, what, way_on))


def _refuse_the_wrong_kind(table: Table, typed: str, *, players: bool) -> None:
    """Say why a name that the game does know is of no use here."""
    if others := fitting(table, typed):
        kind = "an NPC, and this takes a player's character" if players else "a player's character, and not an NPC"
        raise NotFound(f"{{}} is {kind}.", others[0].name)
    if not players or picked_id(typed):
        return
    if absent := out_of_play(table, typed):
        if table.need(Character, absent[0].thing).offered:
            raise NotFound("Nobody has claimed {} yet. A player can, with `/character pick`.", absent[0].name)
        raise NotFound("{} is retired. `/character give` brings them back.", absent[0].name)
    for seat in table.seats:
        if search_key(seat.name) == search_key(typed).removeprefix("@"):
            raise NotFound("{} has no character in this game.", seat.name)
    if sounds_like_party(typed):
        raise NotFound("This takes one character, and not the whole party.")


def anyone(
    table: Table, typed: str, *, players: bool = True, me: Character | None = None, advice: str = ""
) -> Character:
    """A player's character or an NPC. A hidden NPC doesn't exist for a player, or for `table.public`.

    If no name is even close, the refusal gives the `advice` in place of a list.
    """
    return _one(table, typed, players=players, npcs=True, me=me, advice=advice)


def player_character(table: Table, typed: str | None) -> Character:
    """The one named, or the caller's active one."""
    return _one(table, typed, players=True, npcs=False) if typed and name_key(typed) else _own(table)


def past_or_present(table: Table, typed: str, present: Callable[[], Character]) -> Character:
    """The character that `present` finds, or else one who is out of play. A whole name wins over part of another."""
    try:
        character = present()
    except (NotFound, Gone):
        absent = out_of_play(table, typed)
        if not absent or fitting(table, typed, npcs=False):
            raise
        if len(absent) > 1:
            raise ambiguous(typed, absent, "character") from None
        return table.need(Character, absent[0].thing)
    if picked_id(typed) or search_key(typed) in ("", search_key(character.name)):
        return character
    namesakes = (choice for choice in out_of_play(table, typed) if is_outright(typed, choice))
    return next((table.need(Character, choice.thing) for choice in namesakes), character)


def on_record(table: Table, typed: str) -> Character:
    """Anyone whom the game has a record of, the retired too. It is for looking things up."""
    return past_or_present(table, typed, lambda: anyone(table, typed))


def acting(table: Table, typed: str | None) -> Character:
    """The character that the caller acts for: one of their own, or for a GM any player's."""
    character = player_character(table, typed)
    table.require_control(character)
    return character


def is_party(typed: str) -> bool:
    return name_key(typed) in THE_PARTY


def sounds_like_party(typed: str) -> bool:
    return is_party(typed) or bool(_LIKE_THE_PARTY.fullmatch(name_key(typed)))


def pieces(table: Table, typed: str) -> list[str]:
    """The names in a list such as `Ada, Bo and Cy`, unless the whole is one name with a comma in it."""
    parts = [part.strip() for part in _SEPARATOR.split(typed) if name_key(part)]
    if len(parts) < 2 or matches(typed, candidates(table, typed)):
        parts = [typed]
    return [name for part in parts for name in _joined_by_and(table, part)]


def _joined_by_and(table: Table, typed: str) -> list[str]:
    """`Ada and Bo` is two names if the game knows both, or if both end in scores. `Smoke and Mirrors` is one."""
    names = [name.strip() for name in _AND.split(typed) if name_key(name)]
    if not _AND.search(typed) or not names or fitting(table, typed):
        return [typed]
    apart = len(names) == 1 or all(name[-1].isdigit() or is_party(name) or fitting(table, name) for name in names)
    return names if apart else [typed]


def several(table: Table, typed: str, *, npcs: bool = False, party: list[Character] | None = None) -> list[Character]:
    """One character, a list of them, or the party. That is `Table.party_here`, unless `party` is given."""
    found: list[Character] = []
    for piece in pieces(table, typed):
        if is_party(piece) or (sounds_like_party(piece) and not fitting(table, piece)):
            found += party or table.party_here
        else:
            found.append(anyone(table, piece) if npcs else player_character(table, piece))
    if not found:
        raise empty_party(table)
    return list({character.id: character for character in found}.values())


def empty_party(table: Table) -> NotNow:
    if table.party:
        return NotNow("Every player here is away, so the party is empty. A character can still be named.")
    return NotNow("Nobody has a character yet. `/character create` makes one.")
