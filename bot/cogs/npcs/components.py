"""Answers the form that enters or edits an NPC, and the buttons on an NPC's sheet."""

from bot.cogs.npcs import NpcAction, cards
from bot.cogs.shared import receipts
from bot.runtime.routing import on_click, on_submit
from engine.play import npcs
from engine.play.shared.naming import value_of

on_click(NpcAction.NEW, lambda click: (npcs.may_enter(), lambda _: cards.new_npc()))
on_submit(NpcAction.NEW, lambda click, form: (npcs.enter(form["sheet"]), cards.cast_saved))
on_click(
    NpcAction.EDIT,
    lambda click: (npcs.show(value_of(click.ref)), lambda view: cards.edit(view, click.detail)),
)
on_submit(
    NpcAction.EDIT,
    lambda click, form: (npcs.enter(form["sheet"], value_of(click.ref), click.detail), cards.cast_saved),
)
on_click(NpcAction.REVEAL, lambda click: (npcs.reveal(value_of(click.ref)), receipts.card))
on_click(NpcAction.INTRODUCE, lambda click: (npcs.introduce(value_of(click.ref)), receipts.card))
