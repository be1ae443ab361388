"""The event of time passing in the story."""

from engine.records.base import Words
from engine.records.events.base import Event
from engine.records.events.effects import EffectNote
from engine.records.events.projects import ProjectNote


class TimePassed(Event):
    """Only Effects that the table knew of are here. Those that `stepped` down have their new level."""

    time: Words
    ended: tuple[EffectNote, ...] = ()
    stepped: tuple[EffectNote, ...] = ()
    finished: tuple[ProjectNote, ...] = ()
