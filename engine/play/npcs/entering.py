"""Saves NPCs from a form or a file: new ones, and changes to those that the cast has."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine.formats.sheets import SHEET_LENGTH, Reading, write_text
from engine.play.caller import Caller
from engine.play.characters import benefits, differences
from engine.play.conflicts import steps
from engine.play.npcs.cast import may_enter, named, require_gm
from engine.play.receipt import Receipt
from engine.play.runner import Runner, action, multi_step
from engine.play.shared import open_effects
from engine.play.shared.questions import AskFirst, ask
from engine.play.shared.roster import SheetView, from_sheet, require_unchanged, sheet_view
from engine.play.shared.table import Table
from engine.play.shared.typists import credited
from engine.play.uploads import Upload, read_sheets
from engine.records.base import Who, new_id
from engine.records.events import CastChanged
from engine.records.rows import Character, EffectState
from engine.rules import Sheet
from engine.rules.names import name_key
from engine.rules.refusals import BadInput, NotNow
from engine.rules.review import benefit_remarks

# How many NPCs the log's entry names, and how many a question or a refusal does.
_LOGGED_NAMES = 10
_QUOTED_NAMES = 3


@dataclass(frozen=True)
class CastSaved:
    """`only` is the sheet, if just one was saved. `unscored` and `unhidden` are among the new NPCs."""

    receipt: Receipt[CastChanged]
    only: SheetView | None
    revealed: tuple[Who, ...]
    skipped: tuple[str, ...]
    outdated: tuple[tuple[str, str], ...] = ()
    unscored: tuple[Who, ...] = ()
    unhidden: tuple[Who, ...] = ()


@multi_step
async def enter(
    runner: Runner, caller: Caller, source: str | Upload, editing: str | None = None, seen: str = ""
) -> CastSaved:
    """Saves new NPCs, or the one being edited. A file also updates those whose names it repeats."""
    await may_enter()(runner, caller)
    reading = await read_sheets(source, npc=True)
    return await _save(reading, editing, seen, from_file=isinstance(source, Upload))(runner, caller)


@action
def _save(table: Table, reading: Reading, editing: str | None, seen: str, *, from_file: bool) -> CastSaved:
    require_gm(table)
    sheets = {name_key(sheet.name): sheet for sheet in reading.sheets}
    old = _being_replaced(table, list(sheets), editing, seen, from_file=from_file)
    changes = {npc: sheets[key] for key, npc in old.items()}
    if from_file:
        changes = _with_omitted_parts(table, changes)
    changes = _with_benefits_carried_over(table, changes)

    author = table.sit(table.caller.person).id
    added = [from_sheet(new_id(), author, sheet, npc=True) for key, sheet in sheets.items() if key not in old]
    table.ledger.add_all(added)
    updated = {}
    for npc, sheet in changes.items():
        # Only a sheet that says `Hidden: no` reveals.
        hidden = sheet.hidden if name_key(sheet.name) in reading.hidden_stated else npc.hidden
        new = from_sheet(npc.id, npc.seat_id, replace(sheet, hidden=hidden), npc=True)
        updated[npc] = table.ledger.update(credited(new, npc, author))
    extras = [new.id for npc, new in updated.items() if new.sheet.extras and not npc.sheet.extras]
    for view in open_effects.on(table, extras):
        table.ledger.update(replace(view.effect, state=EffectState.OVER))

    revealed = tuple(new.who for npc, new in updated.items() if npc.hidden and not new.hidden)
    saved = [*added, *updated.values()]
    event = CastChanged(tuple(npc.who for npc in saved[:_LOGGED_NAMES]), len(added), len(updated))
    return CastSaved(
        receipt=table.record(event, final=bool(revealed)),
        only=sheet_view(table, saved[0]) if len(saved) == 1 else None,
        revealed=revealed,
        skipped=(*_remarks(saved), *reading.skipped),
        outdated=steps.outdated(table, *updated.values()),
        unscored=tuple(npc.who for npc in added if not npc.sheet.scored),
        unhidden=tuple(npc.who for npc in added if not npc.hidden),
    )


def _being_replaced(
    table: Table, keys: list[str], editing: str | None, seen: str, *, from_file: bool
) -> dict[str, Character]:
    """The NPCs that the sheets are for, by the sheets' name keys. A form can't take another NPC's name."""
    namesakes = {npc.name_key: npc for npc in table.ledger.find(Character, npc=True, name_key=keys)}
    edited = named(table, editing) if editing else None
    if not from_file and (taken := [npc.name for npc in namesakes.values() if npc != edited]):
        raise NotNow("The cast already has {}. Change the name, or use `/npc edit`.", _some(taken, ", "))
    if edited is None:
        return namesakes
    if len(keys) > 1:
        raise BadInput("That holds {} sheets, and this form edits one NPC. Add others with `/npc create`.", len(keys))
    require_unchanged(table, edited, seen)
    return {keys[0]: edited}


def _with_omitted_parts(table: Table, changes: dict[Character, Sheet]) -> dict[Character, Sheet]:
    """Asks whether to keep what a file leaves out, such as the scores that an NPC was given in a conflict."""
    omitted = [
        f"{npc.name}'s {part}" for npc, sheet in changes.items() for part in differences.emptied(npc.sheet, sheet)
    ]
    if not omitted:
        return changes
    question = AskFirst(
        "The file leaves out {}.", _some(omitted, ", "), answers={"Keep those": {"keep": True}, "Remove them": {}}
    )
    if not ask(table.caller, question):
        return changes
    kept = {npc: differences.refilled(npc.sheet, sheet) for npc, sheet in changes.items()}
    for npc, sheet in kept.items():
        if sheet != changes[npc] and len(write_text([sheet])) > SHEET_LENGTH:
            raise BadInput(
                f"{{}}'s sheet would be longer than {SHEET_LENGTH:,} characters. Shorten the Notes.", npc.name
            )
    return kept


def _with_benefits_carried_over(table: Table, changes: dict[Character, Sheet]) -> dict[Character, Sheet]:
    carried = {npc: benefits.carried_over(npc.sheet, sheet) for npc, sheet in changes.items()}
    losses = [
        f"{npc.name} would lose {lost}" for npc, sheet in carried.items() for lost in benefits.lost(npc.sheet, sheet)
    ]
    if losses:
        ask(table.caller, AskFirst("{}.", _some(losses, "; "), answers={"Save anyway": {}}))
    return carried


def _remarks(saved: Iterable[Character]) -> list[str]:
    return [f"{npc.name}: {remark}" for npc in saved for remark in benefit_remarks(npc.sheet)]


def _some(items: Sequence[str], separator: str) -> str:
    more = len(items) - _QUOTED_NAMES
    return separator.join(items[:_QUOTED_NAMES]) + (f" and {more:,} more" if more > 0 else "")
