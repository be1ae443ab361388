"""Scenes, for the whole party or for a part of it."""
