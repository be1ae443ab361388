"""The NPC form, and the cast's buttons."""

from bot.cogs.npcs import NpcAction, cards
from bot.cogs.shared import receipts
from bot.runtime.routing import on_click, on_submit
from bot.ui import here
from engine.play import npcs
from engine.play.shared.naming import value_of

on_click(NpcAction.PAGE, lambda click: (npcs.listing(), lambda found: here(cards.cast(found, click.page))))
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
