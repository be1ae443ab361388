"""Storing a player's character: a new one, a changed sheet, or another player for it."""

from contextlib import suppress
from dataclasses import dataclass, replace

from engine.formats.sheets import SHEET_LENGTH, SheetMistakes, read_text, write_text
from engine.play.receipt import Receipt
from engine.play.shared import purses
from engine.play.shared.roster import SheetView, from_sheet, sheet_view
from engine.play.shared.table import Table
from engine.play.shared.typists import credited, texts_of
from engine.records.base import new_id
from engine.records.events import CharacterCreated, CharacterOffered, Rescored, SheetEdited
from engine.records.rows import Character, Seat
from engine.rules import Change, Rating, Sheet
from engine.rules.names import name_key
from engine.rules.refusals import BadInput, NotNow
from engine.rules.review import mistakes, remarks


@dataclass(frozen=True)
class SheetSaved:
    receipt: Receipt[CharacterCreated | CharacterOffered | SheetEdited]
    view: SheetView
    remarks: tuple[str, ...]
    outdated: tuple[tuple[str, str], ...] = ()  # the open conflicts, and participants, that have its old scores


def require_sound(sheet: Sheet) -> None:
    """For a sheet that didn't come through the reader: it must be possible, and read back as it is."""
    if found := mistakes(sheet, npc=False):
        raise BadInput("{}", found[0].text)
    if len(text := write_text([sheet])) > SHEET_LENGTH:
        raise BadInput(f"The sheet is longer than {SHEET_LENGTH:,} characters. Shorten it, the Notes first.")
    with suppress(SheetMistakes):
        if read_text(text, npc=False).sheets == (sheet,):
            return
    raise BadInput("A name here has one of a sheet's labels in it, such as “Tech:”, and would be misread. Reword it.")


def namesake(table: Table, sheet: Sheet, seat: Seat | None, but: Character | None = None) -> Character | None:
    """This seat's character of the same name. Anyone else's is a refusal."""
    for same in table.ledger.find(Character, npc=False, name_key=name_key(sheet.name)):
        if but and same.id == but.id:
            return None
        if seat is None or same.seat_id != seat.id:
            raise NotNow("The name {} is taken by {}'s character. Choose another.", same.name, table.player(same).name)
        if but:
            raise NotNow("The name {} is taken by another of this player's characters.", same.name)
        return same
    return None


def store(table: Table, old: Character | None, seat_id: str, sheet: Sheet, **state: bool | str | None) -> Character:
    """Every sheet goes in by here, so that each of its texts has an author for an erasure to find."""
    typist = table.sit(table.caller.person).id
    new = from_sheet(old.id if old else new_id(), seat_id, sheet, npc=False)
    new = credited(replace(new, **{"ready_made": old.ready_made if old else None} | state), old, typist)  # type: ignore[arg-type]
    if table.is_gm:
        # The whole table can read a player character's sheet.
        table.typed += [new.words(text) for text in sorted(texts_of(sheet) - (texts_of(old.sheet) if old else set()))]
    if old:
        return table.ledger.update(new)
    return table.ledger.add(new)


def create(
    table: Table, seat: Seat, sheet: Sheet, skipped: tuple[str, ...] = (), *, offered: bool = False
) -> SheetSaved:
    """A retired character of the same name comes back. One that is `offered` stays out of play until claimed."""
    same = namesake(table, sheet, seat)
    if same and not same.retired:
        raise NotNow("{} already exists. Change the name, or use `/character edit`.", same.name)
    character = store(table, same, seat.id, sheet, retired=offered, offered=offered)
    notes = (*skipped, *remarks(sheet))
    if offered:
        return SheetSaved(table.record(CharacterOffered(character.who, True)), sheet_view(table, character), notes)
    return join(table, character, notes)


def join(table: Table, character: Character, notes: tuple[str, ...] = ()) -> SheetSaved:
    """Bring a character into play, as its player's active one."""
    table.ledger.update(replace(table.player(character), active_id=character.id))
    dealt = purses.deal(table, character)
    receipt = table.record(
        CharacterCreated(character.who, dealt.change.after if dealt else None, dealt.change.bound if dealt else 0),
        character,
    )
    return SheetSaved(receipt, sheet_view(table, character), notes)


def new_remarks(old: Sheet, sheet: Sheet) -> list[str]:
    made = remarks(old)
    return [remark for remark in remarks(sheet) if remark not in made]


def update(table: Table, old: Character, sheet: Sheet, skipped: tuple[str, ...] = ()) -> SheetSaved:
    namesake(table, sheet, table.player(old), but=old)
    if sheet == old.sheet:
        raise NotNow("That is the same as {}'s sheet already, so nothing changed. {}", old.name, " ".join(skipped))
    new = store(table, old, old.seat_id, sheet)
    removed = tuple(map(old.words, _lacking(old.sheet, sheet)))
    added = tuple(map(new.words, _lacking(sheet, old.sheet)))
    before = _scores(old.sheet)
    rescored = tuple(
        Rescored(new.words(key[1]), Change(before[key], score))
        for key, score in _scores(sheet).items()
        if before.get(key, score) != score
    )
    receipt = table.record(SheetEdited(new.who, removed, added, rescored), new)
    return SheetSaved(receipt, sheet_view(table, new), (*skipped, *new_remarks(old.sheet, sheet)))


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
