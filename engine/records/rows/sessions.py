"""Sessions."""

from dataclasses import dataclass

from pydantic import AwareDatetime

from engine.records.base import Row, Words
from engine.records.declarations import Index, Public, Stored


@dataclass(frozen=True, slots=True)
class Session(Row):
    STORED = Stored("session", indexes=(Index("one_running_session", (), where="ended_at IS NULL", unique=True),))
    PUBLIC = Public()
    KEY = ("number",)
    number: int
    title: Words | None
    started_at: AwareDatetime
    scene: int = 1
    ended_at: AwareDatetime | None = None
