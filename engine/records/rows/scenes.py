"""Scenes, and who is in which."""

from dataclasses import dataclass

from engine.records.base import Id, Row, Snowflake, Words
from engine.records.declarations import Public, Stored


@dataclass(frozen=True, slots=True)
class Scene(Row):
    """One scene of a session. `channel_id` is where it is played, which matters only while the party is split."""

    STORED = Stored("scene")
    PUBLIC = Public()
    KEY = ("session", "number")
    REFERENCES = {"session": "Session"}
    session: int
    number: int
    title: Words | None = None
    channel_id: Snowflake | None = None


@dataclass(frozen=True, slots=True)
class Presence(Row):
    """This player is in this scene. One with no such row is in the scene that the `Session` names."""

    STORED = Stored("presence")
    PUBLIC = Public()
    KEY = ("session", "seat_id")
    REFERENCES = {"session": "Session", "seat_id": "Seat"}
    session: int
    seat_id: Id
    scene: int


@dataclass(frozen=True, slots=True)
class LeftBehind(Row):
    """This character was handed to a player in another scene, and stays in this one until they are played."""

    STORED = Stored("left_behind")
    PUBLIC = Public()
    KEY = ("session", "character_id")
    REFERENCES = {"session": "Session", "character_id": "Character"}
    session: int
    character_id: Id
    scene: int
