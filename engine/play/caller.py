"""Who is asking, where, and when."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Person:
    user_id: int
    name: str


@dataclass(frozen=True, slots=True)
class Caller:
    """`guild_id` is None wherever no game can be. `parent_id` is a thread's channel or forum.

    With `ask_first`, what may be a slip raises `AskFirst`, for a caller who can put the question to someone.
    """

    person: Person
    guild_id: int | None
    channel_id: int
    at: datetime
    parent_id: int | None = None
    manager: bool = False
    interaction_id: int | None = None
    ask_first: bool = False
