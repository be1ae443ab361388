"""Confirming that a session ends."""

from bot.cogs.sessions import SessionAction, routes
from bot.runtime.routing import on_click

on_click(SessionAction.NEXT, lambda click: routes.start(click.typed["title"], int(click.ref)))
on_click(SessionAction.END, lambda click: routes.end(int(click.ref)))
