"""Projects: `/project`, a Project's live card, and the list of them."""

from bot.ui import ComponentAction


class ProjectAction(ComponentAction):
    LIST = "projects"
    SHOW = "projects.show"
    NEW = "projects.new"
    TERMS = "project.terms"
    MODIFIERS = "project.modifiers"
    TIME = "project.time"
    DECLINE = "project.decline"
    WITHDRAW = "project.withdraw"
    FINISH = "project.finish"
    ABANDON = "project.abandon"
