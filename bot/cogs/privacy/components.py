"""The buttons that download and erase someone's data."""

from typing import Any

from bot.cogs.privacy import PrivacyAction
from bot.cogs.privacy.cards import ask_to_erase, downloaded, erased
from bot.runtime.routing import Click, Route, on_click
from engine.play import privacy


def _erase(click: Click) -> Route[Any]:
    if click.detail == "yes":
        return (privacy.erase(), erased)
    return privacy.overview(), ask_to_erase


on_click(PrivacyAction.DOWNLOAD, lambda click: (privacy.download(click.interaction.filesize_limit), downloaded))
on_click(PrivacyAction.ERASE, _erase)
