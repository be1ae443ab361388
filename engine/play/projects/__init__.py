"""Projects: a player proposes one, and the GM names its time and later finishes it."""

from engine.play.projects.proposing import Proposed, change, propose, to_change, to_propose
from engine.play.projects.ruling import abandon, decline, finish, name_time, to_finish, to_time, withdraw
from engine.play.projects.views import ProjectList, ProjectView, listing, proposals, show, unfinished, view

__all__ = [
    "ProjectList",
    "ProjectView",
    "Proposed",
    "abandon",
    "change",
    "decline",
    "finish",
    "listing",
    "name_time",
    "proposals",
    "propose",
    "show",
    "to_change",
    "to_finish",
    "to_propose",
    "to_time",
    "unfinished",
    "view",
    "withdraw",
]
