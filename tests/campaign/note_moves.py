"""Editing, removing and revealing notes."""

from engine.play.history import notes
from engine.records.events import Noted
from tests.campaign.model import need
from tests.campaign.moves import move


def _a_note(w, *, private):
    """A note as it now stands, someone who tries to change it, and whether they may."""
    stored = {action.id: action for action in w.game.actions if isinstance(action.event, Noted)}
    made = [deed for deed in w.deeds if deed.action.id in stored and private in (None, deed.action.private)]
    deed = w.pick(made, lambda deed: stored[deed.action.id].event.has_words and not deed.undone)
    note, user = stored[deed.action.id], w.pick(w.users, lambda user: user == deed.user)
    return note, user, user == deed.user and note.event.has_words and not deed.undone


def _now(w, note):
    return next(action.event for action in w.game.actions if action.id == note.id)


@move(weight=0.3)
def edit_note(w):
    note, user, allowed = _a_note(w, private=None)
    if w.attempt(user, allowed, notes.edit(note.id, w.text(user)), lambda m: 0):
        assert _now(w, note).text.text == w.text(user)


@move(weight=0.3)
def remove_note(w):
    note, user, allowed = _a_note(w, private=None)
    if w.attempt(user, allowed, notes.remove(note.id), lambda m: 0):
        assert _now(w, note).text.text == ""


@move(weight=0.3)
def reveal_note(w):
    note, user, allowed = _a_note(w, private=True)
    plays = user in w.model.gms or user in w.model.active
    if w.attempt(user, allowed, notes.reveal(note.id), lambda m: need(plays, "no part in the game")):
        assert (w.game.actions[-1].event.text, w.game.actions[-1].secret) == (note.event.text, False)
