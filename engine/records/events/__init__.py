"""What can happen in a game. Receipts, the log and the recap all render these."""

from engine.records.events.base import *
from engine.records.events.board import *
from engine.records.events.characters import *
from engine.records.events.conflicts import *
from engine.records.events.cutscenes import *
from engine.records.events.effects import *
from engine.records.events.games import *
from engine.records.events.history import *
from engine.records.events.npcs import *
from engine.records.events.plots import *
from engine.records.events.scenes import *
from engine.records.events.sessions import *
from engine.records.events.twists import *
