"""Starting and ending sessions."""

from dataclasses import dataclass, replace

from engine.play import limits, recap
from engine.play.caller import Caller
from engine.play.receipt import Receipt
from engine.play.runner import Runner, action, multi_step
from engine.play.scenes import next_scene as next_scene
from engine.play.shared import purses
from engine.play.shared.table import Table
from engine.records.events import SessionEnded, SessionStarted
from engine.records.rows import Scene, Session
from engine.rules.refusals import NotNow


class StillRunning(NotNow):
    """Starting a session would end this one, so the GM is asked first."""

    def __init__(self, number: int, title: str | None) -> None:
        super().__init__(
            "Session {} is still running. Starting the next ends it, and its Twists don't carry over.", number
        )
        self.number, self.title = number, title


@dataclass(frozen=True)
class Ended:
    receipt: Receipt[SessionEnded]
    recap: recap.Recap


@action
def start(table: Table, title: str | None, ending: int | None = None) -> Receipt[SessionStarted]:
    """`ending` is the running session that the GM has agreed to end."""
    table.require_gm("start a session")
    running = table.session
    if ending is not None:
        table.ledger.update(replace(table.require_same_session(ending, "question"), ended_at=table.caller.at))
    elif running:
        raise StillRunning(running.number, title)
    number = 1 + max((last.number for last in table.ledger.find(Session, newest=1)), default=0)
    session = table.ledger.add(Session(number, table.any_words(title, "title", limits.TITLE), table.caller.at))
    table.ledger.add(Scene(number, 1))
    dealt = tuple(filter(None, [purses.deal(table, character) for character in table.party]))
    return table.record(SessionStarted(number, session.title, dealt))


@multi_step
async def restart(
    runner: Runner, caller: Caller, title: str | None, ending: int
) -> tuple[recap.Recap, Receipt[SessionStarted]]:
    receipt = await start(title, ending)(runner, caller)
    return await recap.recap(ending)(runner, caller), receipt


@multi_step
async def end(runner: Runner, caller: Caller) -> Ended:
    receipt = await _end()(runner, caller)
    return Ended(receipt, await recap.recap(receipt.event.number)(runner, caller))


@action
def _end(table: Table) -> Receipt[SessionEnded]:
    table.require_gm("end a session")
    session, scene = table.session, table.scene
    if session is None:
        raise NotNow("No session is running. `/session start` begins one, and `/session recap` shows the last.")
    table.ledger.update(replace(session, ended_at=table.caller.at))
    return table.record(SessionEnded(session.number), scene=scene)
