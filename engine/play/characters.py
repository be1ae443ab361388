"""The players' characters."""

from dataclasses import dataclass, replace

from engine.formats.sheets import write_text
from engine.play import limits
from engine.play.caller import Caller, Person
from engine.play.receipt import Receipt
from engine.play.runner import Runner, action, multi_step, query
from engine.play.shared import naming, purses
from engine.play.shared.authorship import credited
from engine.play.shared.roster import SheetView, from_sheet, require_out_of_conflict, sheet_view
from engine.play.shared.table import Table
from engine.play.uploads import Upload, read_sheets
from engine.records.base import new_id
from engine.records.events import CharacterCreated, CharacterRetired, CharacterSwitched, Rescored, SheetEdited
from engine.records.rows import Character, Seat
from engine.rules import Change, Rating, Sheet
from engine.rules.names import name_key
from engine.rules.refusals import BadInput, NotNow
from engine.rules.review import remarks


@dataclass(frozen=True)
class SheetSaved:
    receipt: Receipt[CharacterCreated | SheetEdited]
    view: SheetView
    remarks: tuple[str, ...]


def _check_entering(table: Table, player: Person | None) -> None:
    if player and player.user_id != table.caller.person.user_id:
        table.require_gm("enter a sheet for someone else")


may_enter = query(_check_entering)


@query
def show(table: Table, character: str | None) -> SheetView:
    return sheet_view(
        table, naming.past_or_present(table, character or "", lambda: naming.player_character(table, character))
    )


@query
def to_edit(table: Table, character: str | None) -> SheetView:
    return sheet_view(table, naming.acting(table, character))


async def _read_one(source: str | Upload) -> tuple[Sheet, tuple[str, ...]]:
    reading = await read_sheets(source, npc=False)
    if len(reading.sheets) > 1:
        raise BadInput(
            "That holds {} sheets. Enter one character at a time, or a cast with `/npc import`.", len(reading.sheets)
        )
    return reading.sheets[0], (*reading.skipped, *remarks(reading.sheets[0]))


@multi_step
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
    character = (table.ledger.update if same else table.ledger.add)(
        credited(
            from_sheet(same.id if same else new_id(), seat.id, sheet, npc=False),
            same,
            table.sit(table.caller.person).id,
        )
    )
    table.ledger.update(replace(seat, active_id=character.id))
    dealt = purses.deal(table, character)
    receipt = table.record(CharacterCreated(character.who, dealt.change.after if dealt else None), character)
    return SheetSaved(receipt, sheet_view(table, character), notes)


@multi_step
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


def _scores(sheet: Sheet) -> dict[tuple[str, str], int]:
    parts = {"capability": sheet.capabilities, "core value": sheet.core_values, "profession": sheet.professions}
    parts["derived"] = (
        Rating("Tech", sheet.tech),
        Rating("Import", sheet.import_),
        Rating("Reserve", sheet.most_reserve),
    )
    return {(part, rating.name): rating.score for part, ratings in parts.items() for rating in ratings}


def _lacking(sheet: Sheet, other: Sheet) -> list[str]:
    """What `sheet` has and `other` doesn't, a changed score aside."""

    def rest(whole: Sheet) -> list[str]:
        unrated = replace(whole, capabilities=(), core_values=(), professions=(), themes=())
        return [*map(str, whole.themes), *write_text([unrated]).splitlines()]

    ratings = [f"{key[1]} {score}" for key, score in _scores(sheet).items() if key not in _scores(other)]
    return ratings + [line for line in rest(sheet) if line not in rest(other)]


def _update(table: Table, old: Character, sheet: Sheet, notes: tuple[str, ...]) -> SheetSaved:
    if sheet == old.sheet:
        raise NotNow("That is the same as {}'s sheet already, so nothing changed. {}", old.name, " ".join(notes))
    new = table.ledger.update(
        credited(from_sheet(old.id, old.seat_id, sheet, npc=False), old, table.sit(table.caller.person).id)
    )
    removed = tuple(map(old.words, _lacking(old.sheet, sheet)))
    added = tuple(map(new.words, _lacking(sheet, old.sheet)))
    before = _scores(old.sheet)
    rescored = tuple(
        Rescored(new.words(key[1]), Change(before[key], score))
        for key, score in _scores(sheet).items()
        if before.get(key, score) != score
    )
    return SheetSaved(table.record(SheetEdited(new.who, removed, added, rescored), new), sheet_view(table, new), notes)


@action
def switch(table: Table, character: str) -> Receipt[CharacterSwitched]:
    chosen = naming.acting(table, character)
    seat = table.player(chosen)
    if seat.active_id == chosen.id:
        raise NotNow("{} is already the active character.", chosen.name)
    table.ledger.update(replace(seat, active_id=chosen.id))
    return table.record(CharacterSwitched(chosen.who), chosen)


@action
def retire(table: Table, character: str | None) -> Receipt[CharacterRetired]:
    leaving = naming.acting(table, character)
    require_out_of_conflict(table, leaving)
    table.ledger.update(replace(leaving, retired=True))
    seat, successor = table.player(leaving), None
    if seat.active_id == leaving.id:
        successor = next((character for character in table.characters if character.seat_id == seat.id), None)
        seat = replace(seat, active_id=successor.id if successor else None)
    # Logged even if unchanged: undoing this after the active character has retired too would leave none active.
    table.ledger.update(seat)
    return table.record(CharacterRetired(leaving.who, successor.who if successor else None), leaving)
