"""A game's rows, in a module for each feature. A row's `turn` is the number of the action that made it."""

from engine.records.rows.characters import *
from engine.records.rows.cutscenes import *
from engine.records.rows.effects import *
from engine.records.rows.games import *
from engine.records.rows.plots import *
from engine.records.rows.scenes import *
from engine.records.rows.sessions import *
from engine.records.rows.twists import *
