"""The use cases of `/character`: entering, showing, editing, switching, retiring and handing on a character."""

from dataclasses import replace

from engine.play.caller import Caller, Person
from engine.play.characters import saving
from engine.play.characters.saving import SheetSaved
from engine.play.conflicts import steps
from engine.play.receipt import Receipt
from engine.play.refusals import Gone
from engine.play.runner import Runner, action, multi_step, query
from engine.play.shared import naming, purses, suggestions
from engine.play.shared.roster import (
    SheetView,
    require_out_of_conflict,
    require_unchanged,
    sheet_view,
    view_with_effects,
)
from engine.play.shared.table import Table
from engine.play.uploads import Upload, read_sheets
from engine.records.events import CharacterGiven, CharacterRetired, CharacterSwitched
from engine.records.rows import Character
from engine.rules import Sheet
from engine.rules.names import Choice, pick, suggest
from engine.rules.refusals import BadInput, NotFound, NotNow


def _check_entering(table: Table, player: Person | None, offered: bool = False) -> None:
    if offered:
        table.require_gm("prepare a ready-made character")
        if player:
            raise BadInput("A ready-made character is for whoever claims it. Leave out `player`, or `ready-made`.")
    if player and player.user_id != table.caller.person.user_id:
        table.require_gm("enter a sheet for someone else")


may_enter = query(_check_entering)


def _past_or_present(table: Table, character: str | None) -> Character:
    return naming.past_or_present(table, character or "", lambda: naming.player_character(table, character))


def editable(table: Table, character: str | None) -> Character:
    """A character whose sheet the caller may change: one in play or, for a GM, one that is offered as ready-made."""
    try:
        return naming.acting(table, character)
    except (NotFound, Gone):
        offered = naming.player_choices(_offered(table))
        if not (character and any(choice.value == character or suggest(character, [choice]) for choice in offered)):
            raise
        return table.need(Character, pick(character, offered, "ready-made character"))


def _offered(table: Table) -> list[Character]:
    return table.ledger.find(Character, npc=False, offered=True) if table.is_gm else []


def editable_names(table: Table, typed: str, _: str | None) -> list[Choice[str]]:
    """Autocomplete's choices for `editable`."""
    return suggestions.controlled(table, typed, None) + suggest(typed, naming.player_choices(_offered(table)))


@query
def show(table: Table, character: str | None, *, shared: bool = False) -> SheetView:
    """A sheet with its open Effects. One that is `shared` with the table has only those that everyone may know."""
    return view_with_effects(table.public if shared else table, _past_or_present(table, character))


@query
def to_edit(table: Table, character: str | None) -> SheetView:
    return sheet_view(table, editable(table, character))


async def _read_one(source: str | Upload) -> tuple[Sheet, tuple[str, ...]]:
    reading = await read_sheets(source, npc=False)
    if len(reading.sheets) > 1:
        raise BadInput(
            "That holds {} sheets. Enter one character at a time, or a cast with `/npc import`.", len(reading.sheets)
        )
    return reading.sheets[0], reading.skipped


@multi_step
async def enter(
    runner: Runner, caller: Caller, source: str | Upload, player: Person | None, offered: bool = False
) -> SheetSaved:
    """Saves a new character, which may be `offered` as ready-made. A file can also update one of the player's own."""
    await may_enter(player, offered)(runner, caller)
    updating = isinstance(source, Upload) and not offered
    return await _enter(*await _read_one(source), player, offered=offered, updating=updating)(runner, caller)


@action
def _enter(
    table: Table, sheet: Sheet, skipped: tuple[str, ...], player: Person | None, *, offered: bool, updating: bool
) -> SheetSaved:
    _check_entering(table, player, offered)
    seat = table.sit(player or table.caller.person)
    if updating and (same := saving.namesake(table, sheet, seat)) and not same.retired:
        return save_change(table, same, sheet, skipped, from_file=True)
    return saving.create(table, seat, sheet, skipped, offered=offered)


def save_change(
    table: Table, old: Character, sheet: Sheet, skipped: tuple[str, ...] = (), *, from_file: bool = False
) -> SheetSaved:
    """Saves a changed sheet, and finds the open conflicts that still use its old scores."""
    saved = saving.update(table, old, sheet, skipped, from_file=from_file)
    return replace(saved, outdated=steps.outdated(table, table.need(Character, old.id)))


@multi_step
async def edit(runner: Runner, caller: Caller, character: str, text: str, seen: str = "") -> SheetSaved:
    """`seen` is the version of the sheet that `text` was written over."""
    return await _edit(character, *await _read_one(text), seen)(runner, caller)


@action
def _edit(table: Table, character: str, sheet: Sheet, skipped: tuple[str, ...], seen: str) -> SheetSaved:
    old = editable(table, character)
    if sheet != old.sheet:
        require_unchanged(table, old, seen)
    return save_change(table, old, sheet, skipped)


@action
def switch(table: Table, character: str) -> Receipt[CharacterSwitched]:
    chosen = naming.acting(table, character)
    seat = table.player(chosen)
    if seat.active_id == chosen.id:
        raise NotNow("{} is already the active character.", chosen.name)
    table.ledger.update(replace(seat, active_id=chosen.id))
    return table.record(CharacterSwitched(chosen.who), chosen)


def _leave(table: Table, leaving: Character) -> Character | None:
    """Stops a player playing this character, and returns the one that they play instead."""
    require_out_of_conflict(table, leaving)
    seat, successor = table.player(leaving), None
    if seat.active_id == leaving.id:
        successor = next((other for other in table.characters if other.seat_id == seat.id and other != leaving), None)
        seat = replace(seat, active_id=successor.id if successor else None)
    # The seat is logged even if it is unchanged, so that this can't be undone once its active character has left too.
    table.ledger.update(seat)
    return successor


@action
def retire(table: Table, character: str | None) -> Receipt[CharacterRetired]:
    leaving = naming.acting(table, character)
    successor = _leave(table, leaving)
    table.ledger.update(replace(leaving, retired=True))
    return table.record(CharacterRetired(leaving.who, successor.who if successor else None), leaving)


@action
def give(table: Table, character: str, player: Person) -> Receipt[CharacterGiven]:
    """Effects, Reserve and history go with the character. Twists stay with each player."""
    old = _past_or_present(table, character)
    table.require_control(old)
    seat = table.sit(player)
    if seat.id == old.seat_id and not old.retired:
        raise NotNow("{} already plays {}.", seat.name, old.name)
    successor = _leave(table, old)
    given = saving.store(table, old, seat.id, old.sheet)
    table.ledger.update(replace(seat, active_id=seat.active_id or given.id))
    dealt = None if seat.active_id else purses.deal(table, given)
    event = CharacterGiven(
        given.who,
        old.seat_id,
        seat.id,
        active=not seat.active_id,
        successor=successor.who if successor else None,
        dealt=dealt.change.after if dealt else None,
        bound=dealt.change.bound if dealt else 0,
    )
    return table.record(event, old)


def givable(table: Table, typed: str, _: str | None) -> list[Choice[str]]:
    """Autocomplete's choices for `give`: the characters in play, and then the retired."""
    everyone = sorted(table.ledger.find(Character, npc=False), key=lambda found: (found.retired, found.name_key))
    return suggest(
        typed, naming.player_choices(character for character in everyone if table.is_gm or table.owns(character))
    )
