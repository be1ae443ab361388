"""The way in for secrets: whether an action is public, and the check on what a GM is about to tell the table."""

import re
from collections.abc import Sequence

from engine.play import limits
from engine.play.caller import Caller
from engine.play.shared.questions import AskFirst, ask
from engine.records.base import Row, Who, Words, parts
from engine.records.events import Event
from engine.records.rows import Character, Plot
from engine.records.secrecy import has_secret_parts
from engine.rules.names import search_key
from engine.store import cast
from engine.store.ledger import Ledger

_TELLING_WORD = re.compile(r"\b(?!(?:the|and|for|with|from)\b)[^\W\d_]{3,}")
_GIVES_AWAY = "The table will read this, and it may give away {}, who is hidden."
_GIVES_AWAY_PLOT = "The table will read this, and it names the hidden Plot “{}”."


def is_public(ledger: Ledger, event: Event, *, publish: bool) -> bool:
    """An action is public if it changed some rows and all of them are, or if it says to `publish` it."""
    named = (ledger.with_secrets.peek(Character, who.id) for who in parts(event, Who))
    names_a_secret = any(character and character.hidden for character in named)
    if publish and names_a_secret:
        raise RuntimeError(f"{type(event).__name__} names a hidden NPC, and so can't be published.")
    if publish:
        return True
    touched = [row for change in ledger.changes for row in change.versions]
    return bool(touched) and not names_a_secret and all(_is_wholly_public(ledger, row) for row in touched)


def _is_wholly_public(ledger: Ledger, row: Row) -> bool:
    return ledger.public.may_know(row) and not has_secret_parts(row)


def telling_words(text: object) -> set[str]:
    """The words by which a name could be recognised."""
    return set(_TELLING_WORD.findall(search_key(str(text))))


def check_hidden_names(ledger: Ledger, caller: Caller, typed: Sequence[Words]) -> None:
    """Ask a GM before a public action shows words of theirs that name something hidden."""
    texts = _newly_public(ledger, typed) if caller.ask_first else set()
    if not texts:
        return
    secrets = ledger.with_secrets
    said = {word for text in texts for word in telling_words(text)}
    npcs = [
        name for _, name, hidden in cast.names(secrets, "", most=limits.NPCS) if hidden and said & telling_words(name)
    ]
    if npcs:
        ask(caller, AskFirst(_GIVES_AWAY, " or ".join(npcs[:3])))
    for plot in secrets.find(Plot, hidden=True):
        if (name := telling_words(plot.name)) and name <= said:
            ask(caller, AskFirst(_GIVES_AWAY_PLOT, plot.name))


def _newly_public(ledger: Ledger, typed: Sequence[Words]) -> set[str]:
    """What was typed, and the words of any secret row that is being revealed, less what the table had already."""
    public = ledger.public
    texts = {words.text for words in typed}
    old_rows = [change.before for change in ledger.changes if change.before]
    for change in ledger.changes:
        revealed = change.before and change.after and not public.may_know(change.before)
        # A revealed NPC's sheet stays secret, but a conflict that is shown brings its title and goals with it.
        if revealed and change.after and public.may_know(change.after) and not isinstance(change.after, Character):
            texts.update(words.text for words in parts(change.after, Words))
    # Where a row was first written without logging, the logged "before" has the new words already.
    earliest = {(type(row), row.key): row for row in reversed([*ledger.overwritten, *old_rows])}
    known = (row for row in earliest.values() if public.may_know(row))
    return texts - {words.text for row in known for words in parts(row, Words)}
