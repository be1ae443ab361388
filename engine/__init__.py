"""The game, and nothing of Discord."""

import sys

from engine._aliases import AliasImporter

sys.meta_path.append(AliasImporter())
