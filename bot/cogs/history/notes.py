"""Making a note of a message, and the buttons that edit, remove and reveal a note."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from bot.cogs.history import HistoryAction
from bot.cogs.history.message_text import text_of
from bot.cogs.shared import receipts
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import Answers, Card, CustomId, Form, Option, SelectField, TextField, here
from engine.play import limits
from engine.play.history import notes
from engine.play.receipt import Receipt
from engine.records.events import Noted

_TABLE, _ME = "table", "me"


def card(note: Receipt[Noted]) -> Card:
    return _authors_copy(note) if note.action.private else receipts.card(note)


def _authors_copy(note: Receipt[Noted]) -> Card:
    """The note with its buttons, on a private card that follows changes to it."""
    again = CustomId(HistoryAction.SHOW_NOTE, note.action.id)
    return replace(receipts.card(note), private=True, shows=None, again=again)


def _form(custom_id: CustomId, said: str = "", readers: str = _TABLE) -> Form:
    hint = f"The message was cut to a note's {limits.NARRATION:,} characters." if len(said) > limits.NARRATION else ""
    options = [Option(_TABLE, "The table"), Option(_ME, "Only me")]
    note = TextField("text", "Note", limits.NARRATION, said, hint, long=True)
    return Form("Make a note", custom_id, [note, SelectField("readers", "Who sees it", options, [readers])])


@app_commands.context_menu(name="Make a note")
async def make_a_note(interaction: Interaction, message: discord.Message) -> None:
    if message.flags.ephemeral:
        # A private card may hold secrets, and no link can lead to it.
        form = _form(CustomId(HistoryAction.NOTE), text_of(message), _ME)
    else:
        form = _form(CustomId(HistoryAction.NOTE, str(message.id), str(message.author.id)), text_of(message))
    await answer(interaction, notes.may_note(), lambda _: form)


def _keep(click: Click, form: Answers) -> Route[Receipt[Noted]]:
    # Only a plain choice of the table makes it public.
    private = form["readers"] != _TABLE
    said = notes.Said(message_id=int(click.ref), user_id=int(click.who)) if click.ref else None
    return notes.note(form["text"], private, said), card


def _edit_form(note: Receipt[Noted]) -> Form:
    field = TextField("text", "Note", limits.NARRATION, note.event.text.text, long=True)
    return Form("Edit the note", CustomId(HistoryAction.EDIT_NOTE, note.action.id), [field])


def _changed(click: Click, changed: notes.NoteChanged) -> list[Card]:
    """The pressed card is redrawn too, since it may be too old to follow the note by itself."""
    pressed, receipt = click.interaction.message, receipts.card(changed.receipt)
    if pressed is None:
        return [receipt]
    return [here(_authors_copy(changed.note) if pressed.flags.ephemeral else card(changed.note)), receipt]


on_click(HistoryAction.NOTE, lambda click: (notes.may_note(), lambda _: _form(click)))
on_submit(HistoryAction.NOTE, _keep)
on_click(HistoryAction.SHOW_NOTE, lambda click: (notes.show(click.ref or click.who), _authors_copy))
on_click(HistoryAction.EDIT_NOTE, lambda click: (notes.to_edit(click.ref), _edit_form))
on_submit(HistoryAction.EDIT_NOTE, lambda click, form: (notes.edit(click.ref, form["text"]), partial(_changed, click)))
on_click(HistoryAction.REMOVE_NOTE, lambda click: (notes.remove(click.ref), partial(_changed, click)))
on_click(HistoryAction.REVEAL_NOTE, lambda click: (notes.reveal(click.ref), partial(_changed, click)))
