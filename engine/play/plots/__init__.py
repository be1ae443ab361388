"""Plots, in which players pool Twists across sessions."""

from engine.play.plots.finding import PlotView, choices, listing, plot_names, progress, proposed, unfinished, views
from engine.play.plots.funding import Payer, Untied, add, bonus, give, pay, to_pay
from engine.play.plots.managing import Decision, answer_proposal, gms, manage, start, to_manage, to_price, to_start
from engine.play.plots.outcomes import conclude, to_conclude, unanswered

__all__ = [
    "Decision",
    "Payer",
    "PlotView",
    "Untied",
    "add",
    "answer_proposal",
    "bonus",
    "choices",
    "conclude",
    "give",
    "gms",
    "listing",
    "manage",
    "pay",
    "plot_names",
    "progress",
    "proposed",
    "start",
    "to_conclude",
    "to_manage",
    "to_pay",
    "to_price",
    "to_start",
    "unanswered",
    "unfinished",
    "views",
]
