"""A game as a whole: its channels, GMs and settings, its export and import, and its deletion."""

from engine.play.games.setting_up import (
    Overview,
    add_gm,
    ask_to_delete,
    change_settings,
    check_room,
    chosen,
    create,
    delete,
    drop_channel,
    free_place,
    link,
    linked_channels,
    overview,
    own_games,
    remove_gm,
    unlink,
)

__all__ = [
    "Overview",
    "add_gm",
    "ask_to_delete",
    "change_settings",
    "check_room",
    "chosen",
    "create",
    "delete",
    "drop_channel",
    "free_place",
    "link",
    "linked_channels",
    "overview",
    "own_games",
    "remove_gm",
    "unlink",
]
