"""The buttons that end a session, and those that retell one or the campaign."""

from bot.cogs.sessions import SessionAction, routes
from bot.runtime.routing import Click, on_click


def _limit(click: Click) -> int:
    return click.interaction.filesize_limit


on_click(SessionAction.NEXT, lambda click: routes.start(click.typed["title"], int(click.ref), _limit(click)))
on_click(SessionAction.END, lambda click: routes.end(int(click.ref), _limit(click)))
on_click(SessionAction.RECAP, lambda click: routes.retell(None, _limit(click)))
on_click(SessionAction.CHRONICLE, lambda click: routes.retell_campaign(_limit(click)))
