"""The GM's cast. All of it is secret but a reveal."""

from dataclasses import dataclass, replace

from engine.formats.sheets import Reading
from engine.play import limits
from engine.play.caller import Caller
from engine.play.conflicts import steps
from engine.play.receipt import Receipt
from engine.play.runner import Runner, action, multi_step, query
from engine.play.shared import naming, open_effects
from engine.play.shared.roster import (
    SheetView,
    from_sheet,
    require_out_of_conflict,
    require_unchanged,
    sheet_view,
    unhide,
)
from engine.play.shared.table import Table
from engine.play.shared.typists import credited
from engine.play.uploads import Upload, read_sheets
from engine.records.base import Who, new_id
from engine.records.events import CastChanged, NpcDeleted, NpcRevealed
from engine.records.rows import Character, Effect, EffectState, Reserve
from engine.rules.names import name_key
from engine.rules.refusals import BadInput, NotNow
from engine.store import cast


@dataclass(frozen=True)
class CastSaved:
    receipt: Receipt[CastChanged]
    only: SheetView | None
    revealed: tuple[Who, ...]
    skipped: tuple[str, ...]
    outdated: tuple[tuple[str, str], ...] = ()


def _require_gm(table: Table) -> None:
    table.require_gm("see or change the cast")


def _npc(table: Table, typed: str) -> Character:
    _require_gm(table)
    return naming.anyone(table, typed, players=False)


may_enter = query(_require_gm)


@query
def show(table: Table, npc: str) -> SheetView:
    return sheet_view(table, _npc(table, npc))


@query
def with_effects(table: Table, npc: str) -> tuple[SheetView, list[open_effects.EffectView]]:
    character = _npc(table, npc)
    return sheet_view(table, character), open_effects.on(table, [character.id])


@query
def listing(table: Table) -> list[tuple[str, bool]]:
    """Each name, and whether it is hidden."""
    _require_gm(table)
    return [(name, hidden) for _, name, hidden in cast.names(table.ledger, "", most=limits.NPCS)]


@multi_step
async def enter(
    runner: Runner, caller: Caller, source: str | Upload, editing: str | None = None, seen: str = ""
) -> CastSaved:
    """New NPCs, or the one being edited. A file also updates those whose names it repeats."""
    await may_enter()(runner, caller)
    reading = await read_sheets(source, npc=True)
    return await _save(reading, editing, seen, updating=isinstance(source, Upload))(runner, caller)


@action
def _save(table: Table, reading: Reading, editing: str | None, seen: str, *, updating: bool) -> CastSaved:
    _require_gm(table)
    sheets = {name_key(sheet.name): sheet for sheet in reading.sheets}
    old = {character.name_key: character for character in table.ledger.find(Character, npc=True, name_key=list(sheets))}
    edited = _npc(table, editing) if editing else None
    if not updating and (taken := [character.name for character in old.values() if character != edited]):
        raise NotNow("The cast already has {}. Change the name, or use `/npc edit`.", ", ".join(taken))
    if edited:
        if len(sheets) > 1:
            raise BadInput(
                "That holds {} sheets, and this form edits one NPC. Add others with `/npc create`.", len(sheets)
            )
        require_unchanged(table, edited, seen)
        old = dict.fromkeys(sheets, edited)
    for key, character in old.items():
        # Only a sheet that says `Hidden: no` reveals.
        if character.hidden and key not in reading.hidden_stated:
            sheets[key] = replace(sheets[key], hidden=True)
    author = table.sit(table.caller.person).id
    added = [from_sheet(new_id(), author, sheet, npc=True) for key, sheet in sheets.items() if key not in old]
    table.ledger.add_all(added)
    updated = {
        character: table.ledger.update(
            credited(from_sheet(character.id, character.seat_id, sheets[key], npc=True), character, author)
        )
        for key, character in old.items()
    }
    extras = [new.id for character, new in updated.items() if new.sheet.extras and not character.sheet.extras]
    for view in open_effects.on(table, extras):
        table.ledger.update(replace(view.effect, state=EffectState.OVER))
    revealed = tuple(new.who for character, new in updated.items() if character.hidden and not new.hidden)
    saved = [*added, *updated.values()]
    event = CastChanged(tuple(character.who for character in saved[:10]), len(added), len(updated))
    receipt = table.record(event, final=bool(revealed))
    only = sheet_view(table, saved[0]) if len(saved) == 1 else None
    return CastSaved(receipt, only, revealed, reading.skipped, steps.outdated(table, *updated.values()))


@action
def delete(table: Table, npc: str) -> Receipt[NpcDeleted]:
    leaving = _npc(table, npc)
    require_out_of_conflict(table, leaving)
    for row in (
        *table.ledger.find(Effect, character_id=leaving.id),
        *table.ledger.find(Reserve, character_id=leaving.id),
    ):
        table.ledger.remove(row)
    table.ledger.remove(leaving)
    return table.record(NpcDeleted(leaving.who))


@action
def reveal(table: Table, npc: str) -> Receipt[NpcRevealed]:
    return unhide(table, _npc(table, npc))
