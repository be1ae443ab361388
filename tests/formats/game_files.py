"""What the tests of a game's file start from."""

from pathlib import Path

V1 = (Path(__file__).parent / "games/v1.json").read_bytes()
TEXT = V1.decode()
# The start of a file, up to its first section.
HEAD = b'{"format": "twistkeeper-game", "version": 1, "audience": "gm", '
