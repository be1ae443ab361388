"""The one line that tells people of what only changed a card further up."""

from bot.cogs.shared import call_up_button, receipts
from bot.cogs.shared.event_text import event_text
from bot.cogs.shared.live import draw, link
from bot.ui import Card, dots
from engine.play.board.turns import Notice
from engine.play.shared.waits import Need

_TURNS = {
    Need.APPROACH: "your approach is next",
    Need.RESOLVE: "the stakes are ready",
    Need.GOAL: "your new goal is next",
    Need.READY: "the stakes are ready",
}


@draw.register
def card(notice: Notice) -> Card:
    wording = event_text(notice.receipt.event, notice.receipt)
    said = f"{wording.icon} {wording.headline}{f', and {_TURNS[notice.need]}' if notice.need else ''}"
    line = dots(said, link("card", notice.guild_id, notice.card) if notice.card else "")
    call_up = [] if notice.card else [call_up_button(notice.subject)]
    return Card([line], wording.tone, [call_up], pings=notice.user_ids, shows=receipts.subject(notice.receipt))
