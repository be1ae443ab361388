"""Refusals that carry more than words."""

from collections.abc import Sequence

from engine.rules.refusals import NotAllowed, NotNow, Refusal


class NoGame(NotNow):
    def __init__(self, *, in_server: bool) -> None:
        super().__init__(
            "There is no game here yet. Start one with `/game create`, or bring one here with `/game link`."
            if in_server
            else "Games live in servers that Twistkeeper has joined. Here you can use `/conflict` with scores."
        )


class Gone(NotNow):
    def __init__(self, what: str) -> None:
        super().__init__(f"That {what} is no longer part of this game, so nothing changed. `/status` shows what is.")


class CannotPost(NotAllowed):
    def __init__(self) -> None:
        super().__init__("You can't send messages in this channel, so Twistkeeper won't post for you. Nothing changed.")


class WhichOne(Refusal):
    """A button could be for more than one character or Plot. `options` are their ids and names."""

    def __init__(self, options: Sequence[tuple[str, str]], asking: str = "For whom?") -> None:
        super().__init__(asking)
        self.options = options


class AlreadyDone(Exception):
    """This very interaction has been carried out before."""
