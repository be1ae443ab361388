"""Autocomplete for a game's name."""

from engine.play.games import setting_up
from engine.play.runner import Transaction, reads
from engine.play.shared.suggestions import MOST, Choices
from engine.rules.names import suggest


@reads
def own_games(transaction: Transaction, typed: str) -> Choices:
    return suggest(typed, setting_up.own_games(transaction))[:MOST]
