"""Saves a player's character, new or changed, whether it came from the builder, a form, a file or a claim."""

from contextlib import suppress
from dataclasses import dataclass, replace

from engine.formats.sheets import SHEET_LENGTH, SheetMistakes, read_text, write_text
from engine.play.characters import benefits, differences
from engine.play.receipt import Receipt
from engine.play.shared import purses
from engine.play.shared.questions import AskFirst, ask
from engine.play.shared.roster import SheetView, from_sheet, sheet_view
from engine.play.shared.table import Table
from engine.play.shared.typists import credited, texts_of
from engine.records.base import new_id
from engine.records.events import (
    CharacterCreated,
    CharacterGiven,
    CharacterOffered,
    CharacterRetired,
    CharacterSwitched,
    SheetEdited,
)
from engine.records.rows import Character, Seat
from engine.rules import Sheet
from engine.rules.names import name_key
from engine.rules.refusals import BadInput, NotNow
from engine.rules.review import benefit_remarks, mistakes, remarks
from engine.store import log

# The log has these about a character who has never been in the story.
_NOT_PLAY = (CharacterCreated, CharacterGiven, CharacterOffered, CharacterRetired, CharacterSwitched, SheetEdited)
_EARLY_ACTIONS = 50


@dataclass(frozen=True)
class SheetSaved:
    receipt: Receipt[CharacterCreated | CharacterOffered | SheetEdited]
    view: SheetView
    remarks: tuple[str, ...]
    outdated: tuple[tuple[str, str], ...] = ()  # the open conflicts, and participants, that have its old scores


def require_sound(sheet: Sheet) -> None:
    """Refuses a sheet that is impossible, or that its own text wouldn't give back. The reader checks those it reads."""
    if found := mistakes(sheet, npc=False):
        raise BadInput("{}", found[0].text)
    if len(text := write_text([sheet])) > SHEET_LENGTH:
        raise BadInput(f"The sheet is longer than {SHEET_LENGTH:,} characters. Shorten it, the Notes first.")
    with suppress(SheetMistakes):
        if read_text(text, npc=False).sheets == (sheet,):
            return
    raise BadInput("A name here has one of a sheet's labels in it, such as “Tech:”, and would be misread. Reword it.")


def namesake(table: Table, sheet: Sheet, seat: Seat | None, but: Character | None = None) -> Character | None:
    """The seat's character of this name. It refuses another player's name, or any `but` the edited character's."""
    for same in table.ledger.find(Character, npc=False, name_key=name_key(sheet.name)):
        if but and same.id == but.id:
            return None
        if seat is None or same.seat_id != seat.id:
            raise NotNow("The name {} is taken by {}'s character. Choose another.", same.name, table.player(same).name)
        if but:
            raise NotNow("The name {} is taken by another of this player's characters.", same.name)
        return same
    return None


def store(
    table: Table,
    old: Character | None,
    seat_id: str,
    sheet: Sheet,
    *,
    retired: bool = False,
    offered: bool = False,
    ready_made: str | None = None,
) -> Character:
    """Writes a player character's row, so that each of its texts has an author for an erasure to find."""
    new = replace(
        from_sheet(old.id if old else new_id(), seat_id, sheet, npc=False),
        retired=retired,
        offered=offered,
        ready_made=old.ready_made if old else ready_made,
    )
    new = credited(new, old, table.sit(table.caller.person).id)
    if table.is_gm:
        # The whole table can read a player character's sheet, so what a GM adds is checked for hidden names.
        table.typed += [new.words(text) for text in sorted(texts_of(sheet) - (texts_of(old.sheet) if old else set()))]
    return table.ledger.update(new) if old else table.ledger.add(new)


def create(
    table: Table, seat: Seat, sheet: Sheet, skipped: tuple[str, ...] = (), *, offered: bool = False
) -> SheetSaved:
    """Saves a new character, or brings back a retired namesake. One that is `offered` waits to be claimed."""
    same = namesake(table, sheet, seat)
    if same and not same.retired:
        raise NotNow("{} already exists. Change the name, or use `/character edit`.", same.name)
    if same:
        _ask_before_replacing(table, same, sheet, offered=offered)
    notes = (*skipped, *remarks_on(table, sheet, same))
    character = store(table, same, seat.id, sheet, retired=offered, offered=offered)
    if offered:
        return SheetSaved(table.record(CharacterOffered(character.who, True)), sheet_view(table, character), notes)
    return join(table, character, notes)


def _ask_before_replacing(table: Table, same: Character, sheet: Sheet, *, offered: bool) -> None:
    if sheet == same.sheet and offered == same.offered:
        return
    if same.offered:
        consequence, answer = "is on offer as a ready-made character. This sheet would replace that one.", "Replace it"
    else:
        consequence = "is a retired character. This sheet would replace theirs, and take on their Effects and history."
        answer = "Replace their sheet"
    ask(table.caller, AskFirst(f"{{}} {consequence} Someone new needs another name.", same.name, answers={answer: {}}))


def join(table: Table, character: Character, notes: tuple[str, ...] = ()) -> SheetSaved:
    """Brings a character into play, as its player's active one."""
    table.ledger.update(replace(table.player(character), active_id=character.id))
    dealt = purses.deal(table, character)
    receipt = table.record(
        CharacterCreated(character.who, dealt.change.after if dealt else None, dealt.change.bound if dealt else 0),
        character,
    )
    return SheetSaved(receipt, sheet_view(table, character), notes)


def remarks_on(table: Table, sheet: Sheet, old: Character | None) -> list[str]:
    """The remarks that the old sheet didn't draw. A character who has played isn't held to what a new one gets."""
    if old is None:
        return remarks(sheet)
    review = benefit_remarks if _has_played(table, old) else remarks
    already_made = review(old.sheet)
    return [remark for remark in review(sheet) if remark not in already_made]


def _has_played(table: Table, character: Character) -> bool:
    earliest = log.page(table.ledger, _EARLY_ACTIONS, newer=True, character_id=character.id)
    return any(
        found.action.session and not found.undone and not isinstance(found.action.event, _NOT_PLAY)
        for found in earliest
    )


def update(
    table: Table, old: Character, sheet: Sheet, skipped: tuple[str, ...] = (), *, from_file: bool = False
) -> SheetSaved:
    """Saves a changed sheet. It asks first if that loses a benefit, or if a file leaves out a whole part."""
    namesake(table, sheet, table.player(old), but=old)
    carried = benefits.carried_over(old.sheet, sheet)
    if carried != sheet:
        require_sound(carried)
    if carried == old.sheet:
        raise NotNow("That is the same as {}'s sheet already, so nothing changed. {}", old.name, " ".join(skipped))
    losses = benefits.lost(old.sheet, carried)
    if from_file:
        losses += [f"the {part}" for part in differences.emptied(old.sheet, carried)]
    if losses:
        ask(table.caller, AskFirst("{} would lose {}.", old.name, ", and ".join(losses), answers={"Save anyway": {}}))
    notes = (*skipped, *remarks_on(table, carried, old))
    new = store(table, old, old.seat_id, carried, retired=old.retired, offered=old.offered)
    return SheetSaved(table.record(differences.edited(old, new), new), sheet_view(table, new), notes)
