"""The buttons on a cutscene's card, and the form that saves someone."""

from bot.cogs.cutscenes import CutsceneAction
from bot.cogs.cutscenes.cards import settled
from bot.cogs.cutscenes.forms import escape_form
from bot.runtime.routing import on_click, on_submit
from engine.play import cutscenes

on_click(CutsceneAction.SAVE, lambda click: (cutscenes.escape(click.ref, click.who), escape_form))
on_submit(
    CutsceneAction.SAVE,
    lambda click, form: (
        cutscenes.save(click.ref, form["whom"] or click.who, form["how"], form["description"]),
        settled,
    ),
)
on_click(CutsceneAction.FATE, lambda click: (cutscenes.accept_fate(click.ref, click.who), settled))
