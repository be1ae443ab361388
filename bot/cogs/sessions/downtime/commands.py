"""`/session downtime`"""

from bot.cogs.sessions.commands import session
from bot.cogs.sessions.downtime import page
from bot.cogs.shared.options import Title, described
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from engine.play.sessions import downtime


@session.command(name="downtime")
@described(time="How much time passes, in your own words: a month.")
async def open_downtime(interaction: Interaction, time: Title | None = None) -> None:
    """GM: let time pass. Choose in private which Effects fade and which Projects finish."""
    await answer(interaction, downtime.begin(time), page.card)
