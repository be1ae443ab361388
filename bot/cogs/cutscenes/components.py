"""The buttons on a cutscene's card, and the forms that save someone."""

from typing import Any

from bot.cogs.cutscenes import BY_IMMUNITY, CutsceneAction, forms
from bot.cogs.cutscenes.cards import settled
from bot.runtime.routing import Click, Route, on_click, on_submit
from bot.ui import Answers
from engine.play import cutscenes


def _choose_a_way(click: Click) -> Route[Any]:
    form = forms.immunity_form if click.detail == BY_IMMUNITY else forms.escape_form
    return cutscenes.escape(click.ref, click.who), form


def _save(click: Click, form: Answers) -> Route[Any]:
    return cutscenes.save(click.ref, form["whom"] or click.who, form["how"], form["description"]), settled


on_click(CutsceneAction.SAVE, _choose_a_way)
on_submit(CutsceneAction.SAVE, _save)
on_click(CutsceneAction.FATE, lambda click: (cutscenes.accept_fate(click.ref, click.who), settled))
