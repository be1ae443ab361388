"""Conflicts: the quick answer from scores, and the card that a whole table works on."""
