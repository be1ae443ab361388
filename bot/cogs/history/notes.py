"""Making a note of a message, and a note's receipt."""

import discord
from discord import app_commands

from bot.cogs.history import HistoryAction
from bot.cogs.shared import receipts
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from bot.runtime.routing import Route, on_click, on_submit
from bot.ui import Answers, CustomId, Form, Option, SelectField, TextField, Tone, esc, small
from engine.play import limits
from engine.play.history import notes
from engine.play.receipt import Receipt
from engine.records import events

_TABLE, _ME = "table", "me"


def _form(custom_id: CustomId, said: str = "") -> Form:
    hint = f"The message was cut to a note's {limits.NARRATION:,} characters." if len(said) > limits.NARRATION else ""
    readers = [Option(_TABLE, "The table", "In the log and the recap"), Option(_ME, "Only me", "In your own log")]
    note = TextField("text", "Note", limits.NARRATION, said[: limits.NARRATION], hint, long=True)
    return Form("Make a note", custom_id, [note, SelectField("readers", "Who sees it", readers, [_TABLE])])


@app_commands.context_menu(name="Make a note")
async def make_a_note(interaction: Interaction, message: discord.Message) -> None:
    custom_id = CustomId(HistoryAction.NOTE, str(message.id), str(message.author.id))
    await answer(interaction, notes.may_note(), lambda _: _form(custom_id, message.clean_content))


def _keep(click: CustomId, form: Answers) -> Route[Receipt[events.Noted]]:
    # Only a plain choice of the table makes it public.
    private = form["readers"] != _TABLE
    return notes.note(form["text"], private, notes.Said(int(click.ref), int(click.who))), receipts.card


on_click(HistoryAction.NOTE, lambda click: (notes.may_note(), lambda _: _form(click)))
on_submit(HistoryAction.NOTE, _keep)


@event_text.register
def _noted(event: events.Noted, receipt: AnyReceipt) -> EventText:
    action, link, source = receipt.action, event.link, ""
    if link:
        whose = f"{esc(receipt.name(event.speaker_id), 40)}'s" if event.speaker_id else "the"
        source = (
            f"[from {whose} message](https://discord.com/channels/{link.guild_id}/{link.channel_id}/{link.message_id})"
        )
    where = "" if action.session else "It is in `/log`. No session is running, so it is in no recap."
    if action.private:
        where = "Only you see it, in `/log`."
    headline = f"{esc(receipt.name(action.seat_id))} makes a {'private ' * action.private}note"
    return EventText("📝", headline, event.text, [source] if source else [], [small(where)], tone=Tone.STORY)
