"""How much each thing matters to the story, on the scale of Effects' prices: Minor 3, Major 7 and Critical 9."""

from typing import Final

# A death, a completed Plot, or something that lapsed.
CLIMAX: Final = 16
# A conflict's goals and outcome come before any Effect, and before the session's last event of note.
CONFLICT: Final = 14
TURNING_POINT: Final = 8
NOTABLE: Final = 6
SLIGHT: Final = 2
ONLY_IN_THE_FILE: Final = 0
