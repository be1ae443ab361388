"""Plots, in which players pool Twists across sessions."""

from engine.play.plots.finding import PlotView, choices, listing, plot_names, progress, proposed, unfinished, views
from engine.play.plots.funding import Payer, Untied, add, bonus, pay, to_pay
from engine.play.plots.managing import Decision, answer_proposal, gms, manage, start, to_price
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
    "gms",
    "listing",
    "manage",
    "pay",
    "plot_names",
    "progress",
    "proposed",
    "start",
    "to_conclude",
    "to_pay",
    "to_price",
    "unanswered",
    "unfinished",
    "views",
]
