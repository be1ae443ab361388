"""The lines that a search matched, where an entry of the log leaves them out."""

from bot.cogs.sessions.downtime import events as downtime
from bot.cogs.shared.event_text import AnyReceipt, EventText
from bot.ui import text
from engine.play.history.log_pages import found_in
from engine.records.base import Words, parts
from engine.records.events.downtime import TimePassed

_MOST_LINES, _ROOM = 3, 1_100


def lines(receipt: AnyReceipt, wording: EventText, shown: str, search: str) -> list[str]:
    """Lines with the words that aren't `shown` yet. The event's own lines come before bare quotes of its text."""
    missing = set(search.split()) - found_in(shown, search)
    if not missing:
        return []
    event = receipt.event
    own = map(downtime.line, downtime.changes(event)) if isinstance(event, TimePassed) else wording.story
    quotes = map(text.quote, parts((event, receipt.action.typed), Words))
    found: list[str] = []
    for candidates in (own, quotes):
        matched = {line: words for line in candidates if (words := missing & found_in(line, search))}
        most = max(map(len, matched.values()), default=0)
        # A line that has all the words makes those that have only some of them needless.
        found += [line for line, words in matched.items() if words == missing or most < len(missing)]
        missing = missing.difference(*matched.values())
    return text.fit(found, _ROOM, first=_MOST_LINES)
