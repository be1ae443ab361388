"""Downtime: `/session downtime`, the GM's private page, and the receipt that tells the table."""

from bot.ui import ComponentAction


class DowntimeAction(ComponentAction):
    """On the page, an id's `ref` is the plan, `who` is a fate for Effects, and `detail` is the page's number."""

    BEGIN = "down"
    PAGE = "down.page"
    CHOOSE = "down.choose"
    PROJECTS = "down.projects"
    TIME = "down.time"
    PASS = "down.pass"
    # The same, by way of a form that asks how much time passes.
    ASK_AND_PASS = "down.ask"
    DETAILS = "down.details"
