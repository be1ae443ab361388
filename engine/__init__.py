"""The game, and nothing of Discord."""
