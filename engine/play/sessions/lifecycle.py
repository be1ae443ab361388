"""Starting and ending sessions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.play import limits
from engine.play.caller import Caller
from engine.play.receipt import Receipt
from engine.play.runner import Runner, action, multi_step
from engine.play.sessions import recap
from engine.play.shared import purses
from engine.play.shared.table import Table
from engine.records.events import SessionEnded, SessionStarted
from engine.records.rows import Scene, Session
from engine.rules.refusals import NotNow


class StillRunning(NotNow):
    """Starting a session would end this one, so the GM is asked first."""

    def __init__(self, number: int, title: str | None, waiting: Sequence[recap.Unanswered] = ()) -> None:
        super().__init__(
            "Session {} is still running. Starting the next ends it, and its Twists don't carry over.", number
        )
        self.number, self.title, self.waiting = number, title, list(waiting)


class StillUnanswered(NotNow):
    """Ending the session would let a cutscene or an offer lapse, so the GM is asked first."""

    def __init__(self, number: int, waiting: list[recap.Unanswered]) -> None:
        super().__init__("If session {} ends now, what is unanswered lapses:", number)
        self.number, self.waiting = number, waiting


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
        raise StillRunning(running.number, title, recap.unanswered(table, running.number))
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
    return await recap.recap(ending, just_ended=True)(runner, caller), receipt


@multi_step
async def end(runner: Runner, caller: Caller, ask: bool = False, ending: int | None = None) -> Ended:
    """With `ask`, it refuses while anything is unanswered. `ending` is the session that the GM has agreed to end."""
    receipt = await _end(ask, ending)(runner, caller)
    return Ended(receipt, await recap.recap(receipt.event.number)(runner, caller))


@action
def _end(table: Table, ask: bool, ending: int | None) -> Receipt[SessionEnded]:
    table.require_gm("end a session")
    session, scene = table.session, table.scene
    if session is None:
        raise NotNow("No session is running. `/session start` begins one, and `/session recap` shows the last.")
    if ending is not None:
        table.require_same_session(ending, "question")
    if ask and (waiting := recap.unanswered(table, session.number)):
        raise StillUnanswered(session.number, waiting)
    table.ledger.update(replace(session, ended_at=table.caller.at))
    return table.record(SessionEnded(session.number), scene=scene)
