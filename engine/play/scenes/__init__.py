"""Scenes, for the whole party or for a part of it."""

from engine.play.scenes.moving import choices, next_scene, scene_names

__all__ = ["choices", "next_scene", "scene_names"]
