"""What is measured. Each part's docstring is its help and its heading."""

from scripts.benchmark.parts.at_a_distance import felt
from scripts.benchmark.parts.footprint import memory, servers, start
from scripts.benchmark.parts.growth import ceilings, crowd, scale
from scripts.benchmark.parts.live_cards import board
from scripts.benchmark.parts.long_jobs import bulk
from scripts.benchmark.parts.speed import autocomplete, postgres, rush, spend, twists

_IN_ORDER = (
    spend,
    rush,
    twists,
    board,
    felt,
    autocomplete,
    scale,
    ceilings,
    crowd,
    bulk,
    memory,
    start,
    servers,
    postgres,
)
PARTS = {part.__name__: part for part in _IN_ORDER}
