"""The words that the table has never been shown, for checking whatever the whole table sees."""

from engine.records.conflicts import Conflict
from engine.records.events import Noted
from engine.records.prepared_conflicts import PreparedConflict
from engine.records.rows import Character, Effect, Plot
from tests.campaign.checks import invariant


def _words(w):
    """Each name or text that can be kept from the table, and whether it is now."""
    found = [(row.name, row.hidden) for row in w.rows(Character)]
    found += [(words, row.hidden) for row in w.rows(Plot) for words in (row.name, row.outcome)]
    found += [(row.description, row.secret) for row in w.rows(Effect)]
    found += [(words, True) for row in w.rows(PreparedConflict) for words in (row.title, row.opponents.goal)]
    for row in w.rows(Conflict):
        found += [(words, row.secret) for words in (row.title, row.narration, *(one.goal for one in row.participants))]
    found += [(action.event.text, action.private) for action in w.game.actions if isinstance(action.event, Noted)]
    return [(str(words), secret) for words, secret in found if words and str(words) not in ("", "(erased)")]


@invariant
def note_what_the_table_knows(w):
    words = _words(w)
    w.once_public |= {text for text, secret in words if not secret}
    w.secrets = {text for text, _ in words} - w.once_public


def assert_none_in(w, text):
    assert not [secret for secret in w.secrets if secret in text], text
