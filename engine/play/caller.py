"""Who is asking, where, and when."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Person:
    user_id: int
    name: str


# Someone with no seat in any game, who therefore sees what the whole table does.
NOBODY = Person(0, "")


@dataclass(frozen=True, slots=True)
class Caller:
    """`guild_id` is None wherever no game can be. `parent_id` is a thread's channel or forum.

    A caller who can put a question to the user sets `ask_first`. What may be a mistake then raises `AskFirst`.
    """

    person: Person
    guild_id: int | None
    channel_id: int
    at: datetime
    parent_id: int | None = None
    manager: bool = False
    interaction_id: int | None = None
    ask_first: bool = False
    # The key of each question that they have answered for this request, and the label of their answer.
    answered: tuple[tuple[str, str], ...] = ()
    in_private_thread: bool = False
    # False for someone whom Discord doesn't allow to send messages here. The bot mustn't post for them.
    may_post: bool = True
