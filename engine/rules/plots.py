"""Plots: Twists pooled across sessions."""

from engine.rules.refusals import PlotLimit

FOLLOWER_LIMIT = PLOT_BONUS = 1


def leads(paid_this_session: int) -> bool:
    """Whether a player who has paid this much into a Plot is its lead, which only one player can be in a session."""
    return paid_this_session > FOLLOWER_LIMIT


def plot_payment(offered: int, missing: int, paid_this_session: int, *, another_leads: bool) -> int:
    """What a player pays of the Twists that they offer: never more than is still missing."""
    amount = min(offered, missing)
    if another_leads and leads(paid_this_session + amount):
        raise PlotLimit(
            "Another player leads this Plot this session, so you can put in {} Twist in all, and you have put in {}.",
            FOLLOWER_LIMIT,
            paid_this_session,
        )
    return amount
