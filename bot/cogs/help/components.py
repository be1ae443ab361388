"""The buttons and menus that move between the pages of `/help` and `/rules`."""

from bot.cogs.help import HelpAction, guide, rulebook
from bot.runtime.routing import Click, Route, on_click
from bot.ui import Card, here
from engine.play.caller import Caller
from engine.play.runner import Runner


def _turn_to(card: Card) -> Route[Card]:
    """These pages need no game, so there is nothing to load."""

    async def drawn(runner: Runner, caller: Caller) -> Card:
        return card

    return drawn, here


def _guide(click: Click) -> Route[Card]:
    return _turn_to(guide.page(click.ref, missing_access=None))


on_click(HelpAction.GUIDE, _guide)
on_click(HelpAction.RULES, lambda click: _turn_to(rulebook.look_up(click.who)))
