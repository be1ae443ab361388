"""The players' characters."""

from dataclasses import dataclass, replace

from engine.formats.sheets import write_text
from engine.play import limits, naming, purses
from engine.play.caller import Caller, Person
from engine.play.receipt import Receipt
from engine.play.runner import Runner, action, errand, question
from engine.play.table import Table
from engine.play.uploads import Upload, read_sheets
from engine.records.base import new_id
from engine.records.conflicts import Conflict, ConflictState
from engine.records.events import CharacterCreated, CharacterRetired, CharacterSwitched, SheetEdited
from engine.records.rows import Character, Seat
from engine.rules import Sheet
from engine.rules.names import name_key
from engine.rules.refusals import BadInput, NotNow
from engine.rules.review import remarks


@dataclass(frozen=True)
class SheetView:
    """`player` is None for an NPC, whose sheet only a GM ever gets."""

    id: str
    sheet: Sheet
    text: str
    player: str | None


@dataclass(frozen=True)
class SheetSaved:
    receipt: Receipt[CharacterCreated | SheetEdited]
    view: SheetView
    remarks: tuple[str, ...]


def view(table: Table, character: Character) -> SheetView:
    player = None if character.npc else table.player(character).name
    return SheetView(character.id, character.sheet, write_text([character.sheet]), player)


def from_sheet(character_id: str, seat_id: str, sheet: Sheet, *, npc: bool) -> Character:
    return Character(character_id, seat_id, npc, sheet.name, name_key(sheet.name), sheet.hidden, sheet)


def require_out_of_conflict(table: Table, character: Character) -> None:
    if any(character.id in one.mentions for one in table.ledger.find(Conflict, state=ConflictState.OPEN)):
        raise NotNow(
            "{} is in an open conflict. Resolve or cancel it first: `/status` calls its card up.", character.name
        )
    table.ledger.relied_on.add(departure(character.id))


def departure(character_id: str) -> str:
    """The mark of retiring or deleting someone, which stops an undo from putting them back into a conflict."""
    return f"Left/{character_id}"


def _check_entering(table: Table, player: Person | None) -> None:
    if player and player.user_id != table.caller.person.user_id:
        table.require_gm("enter a sheet for someone else")


may_enter = question(_check_entering)


@question
def show(table: Table, character: str | None) -> SheetView:
    return view(
        table, naming.past_or_present(table, character or "", lambda: naming.player_character(table, character))
    )


@question
def to_edit(table: Table, character: str | None) -> SheetView:
    return view(table, naming.acting(table, character))


async def _read_one(source: str | Upload) -> tuple[Sheet, tuple[str, ...]]:
    reading = await read_sheets(source, npc=False)
    if len(reading.sheets) > 1:
        raise BadInput(
            "That holds {} sheets. Enter one character at a time, or a cast with `/npc import`.", len(reading.sheets)
        )
    return reading.sheets[0], (*reading.skipped, *remarks(reading.sheets[0]))


@errand
async def enter(runner: Runner, caller: Caller, source: str | Upload, player: Person | None) -> SheetSaved:
    """A new character. A file with the name of one of the player's own updates that one."""
    await may_enter(player)(runner, caller)
    sheet, notes = await _read_one(source)
    return await _enter(sheet, notes, player, updating=isinstance(source, Upload))(runner, caller)


@action
def _enter(table: Table, sheet: Sheet, notes: tuple[str, ...], player: Person | None, *, updating: bool) -> SheetSaved:
    _check_entering(table, player)
    seat = table.sit(player or table.caller.person)
    same = _namesake(table, sheet, seat)
    if same and not same.retired:
        if not updating:
            raise NotNow("{} already exists. Change the name, or use `/character edit`.", same.name)
        return _update(table, same, sheet, notes)
    if same is None:
        count = table.ledger.count(Character, npc=False) + 1
        limits.check(count, limits.PLAYER_CHARACTERS, "player characters in a game", "`/character edit` can reuse one.")
    character = table.ledger.put(from_sheet(same.id if same else new_id(), seat.id, sheet, npc=False))
    table.ledger.put(replace(seat, active_id=character.id))
    dealt = purses.deal(table, character)
    receipt = table.record(CharacterCreated(character.who, dealt.change.after if dealt else None), character)
    return SheetSaved(receipt, view(table, character), notes)


@errand
async def edit(runner: Runner, caller: Caller, character: str, text: str) -> SheetSaved:
    return await _edit(character, *await _read_one(text))(runner, caller)


@action
def _edit(table: Table, character: str, sheet: Sheet, notes: tuple[str, ...]) -> SheetSaved:
    old = naming.acting(table, character)
    if (same := _namesake(table, sheet, table.player(old))) and same.id != old.id:
        raise NotNow("The name {} is taken by another of this player's characters.", same.name)
    return _update(table, old, sheet, notes)


def _namesake(table: Table, sheet: Sheet, seat: Seat) -> Character | None:
    for same in table.ledger.find(Character, npc=False, name_key=name_key(sheet.name)):
        if same.seat_id != seat.id:
            raise NotNow("The name {} is taken by {}'s character. Choose another.", same.name, table.player(same).name)
        return same
    return None


def _facts(sheet: Sheet) -> list[str]:
    """A sheet in its smallest parts, so that a difference shows only what changed."""
    ratings = (*sheet.capabilities, *sheet.core_values, *sheet.professions)
    rest = write_text([replace(sheet, capabilities=(), core_values=(), professions=(), themes=())]).splitlines()
    derived = (f"Tech {sheet.tech}", f"Import {sheet.import_}", f"Reserve {sheet.most_reserve}")
    return [*(f"{one.name} {one.score}" for one in ratings), *map(str, sheet.themes), *rest, *derived]


def _update(table: Table, old: Character, sheet: Sheet, notes: tuple[str, ...]) -> SheetSaved:
    if sheet == old.sheet:
        raise NotNow("That is the same as {}'s sheet already, so nothing changed. {}", old.name, " ".join(notes))
    new = table.ledger.put(from_sheet(old.id, old.seat_id, sheet, npc=False))
    before, after = _facts(old.sheet), _facts(sheet)
    removed = tuple(new.words(line) for line in before if line not in after)
    added = tuple(new.words(line) for line in after if line not in before)
    return SheetSaved(table.record(SheetEdited(new.who, removed, added), new), view(table, new), notes)


@action
def switch(table: Table, character: str) -> Receipt[CharacterSwitched]:
    chosen = naming.acting(table, character)
    seat = table.player(chosen)
    if seat.active_id == chosen.id:
        raise NotNow("{} is already the active character.", chosen.name)
    table.ledger.put(replace(seat, active_id=chosen.id))
    return table.record(CharacterSwitched(chosen.who), chosen)


@action
def retire(table: Table, character: str | None) -> Receipt[CharacterRetired]:
    leaving = naming.acting(table, character)
    require_out_of_conflict(table, leaving)
    table.ledger.put(replace(leaving, retired=True))
    seat, successor = table.player(leaving), None
    if seat.active_id == leaving.id:
        successor = next((one for one in table.characters if one.seat_id == seat.id), None)
        seat = replace(seat, active_id=successor.id if successor else None)
    # Logged even if unchanged: undoing this after the active character has retired too would leave none active.
    table.ledger.put(seat)
    return table.record(CharacterRetired(leaving.who, successor.who if successor else None), leaving)
