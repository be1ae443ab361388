"""Plots."""

from bot.ui import ComponentAction


class PlotAction(ComponentAction):
    BONUS = "bonus"
    TIES = "ties"
    PRICE = "plot.price"
    VETO = "plot.veto"
    OUTCOME = "plot.outcome"
    PAGE = "plot.page"
    NEW = "plot.new"
    MANAGE = "plot.manage"
    DECIDE = "plot.decide"
    EDIT = "plot.edit"
    GIVE = "plot.give"
