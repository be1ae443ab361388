"""How far someone has got in this channel's game, which decides what `/help` tells them."""

from enum import Enum, auto

from engine.play.runner import Transaction, reads


class Standing(Enum):
    """Where someone is, for `/help`."""

    NO_SERVER = auto()
    NO_GAME = auto()
    NO_CHARACTER = auto()
    NO_SESSION = auto()
    PLAYING = auto()
    GM_BETWEEN_SESSIONS = auto()
    GM = auto()


@reads
def standing(transaction: Transaction) -> Standing:
    table = transaction.find_table()
    if table is None:
        return Standing.NO_GAME if transaction.caller.guild_id else Standing.NO_SERVER
    if table.is_gm:
        return Standing.GM if table.session else Standing.GM_BETWEEN_SESSIONS
    if not table.active:
        return Standing.NO_CHARACTER
    return Standing.PLAYING if table.session else Standing.NO_SESSION
