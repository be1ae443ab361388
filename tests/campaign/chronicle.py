"""Writing the campaign's chronicle, and what it must and mustn't hold."""

import re

from bot.cogs.sessions.routes import retell_campaign
from engine.records.events import Noted
from engine.records.events.downtime import TimePassed
from engine.records.rows import Plot, Session
from tests.campaign import secrecy


def write_the_chronicle(w):
    """It is public, so even a GM's holds no secret."""
    w.pick([w.model.session] if w.model.session else [])
    card = w.call(min(w.model.gms), retell_campaign(2**23)[0])
    book = card.file[1].decode()
    secrecy.assert_none_in(w, "\n".join([*card.text, book]))
    chapters = re.findall(r"^## Session (\d+)", book, re.MULTILINE)
    assert chapters == [str(number) for number in range(1, w.model.session + 1)]
    undone = {action.undoes for action in w.game.actions}
    last_began = max(session.started_at for session in w.rows(Session))
    for action in w.game.actions:
        words = _to_tell(action.event)
        if words and not action.secret and "(erased)" not in words:
            assert (words in book) == (action.id not in undone), action
            between_two = action.session is None and action.at < last_began
            w.tally["between sessions in the chronicle"] += between_two and action.id not in undone
    for plot in w.rows(Plot):
        if plot.outcome and not plot.hidden and "(erased)" not in plot.outcome.text:
            assert plot.outcome.text in book
    w.tally["chronicle"] += 1


def _to_tell(event):
    if isinstance(event, Noted):
        return event.text.text
    return event.time.text if isinstance(event, TimePassed) else None
