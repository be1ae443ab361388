"""Starting, ending and retelling sessions."""

from engine.play.scenes.moving import next_scene
from engine.play.sessions.lifecycle import Ended, StillRunning, StillUnanswered, end, restart, start

__all__ = ["Ended", "StillRunning", "StillUnanswered", "end", "next_scene", "restart", "start"]
