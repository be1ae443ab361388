"""Notices as their readers meet them."""

import asyncio
import re

ADAS = {"core_value": "Curiosity", "profession": "Researcher", "capability": "Cognitech"}
BOS = {"core_value": "Loyalty", "profession": "Soldier", "capability": "Biotech"}
# It stands for any notice that no longer asks, whatever that was for.
OVER = "(over)"


def said(table, notice):
    """Its words, with each mention as a name and without the link."""
    if re.fullmatch(r"✓ This request .+ is over\.|↪️ This request .+ has a newer notice\.", notice.text):
        return OVER
    names = {str(user.id): user.name for user in table.env.backend.users.values()}
    return re.sub(r"<@(\d+)>", lambda found: f"@{names[found[1]]}", notice.text).replace(" Open", "")


def told(table, channel=None):
    return [said(table, notice) for notice in table.notices(channel)]


async def pass_hours(table, hours):
    """Move Discord's clock on. The bot's loops would tick through every second of it, so they rest meanwhile."""
    bot = table.env.bot
    await table.flush()
    for loop in (bot.outbox.loop, bot.live.loop, bot.upkeep.hourly, bot.upkeep.daily):
        loop.cancel()
    await table.env.settle()
    table.env.backend.advance_clock(hours * 3_600)
    with table.env.time_context():
        await bot.outbox.search()
        await asyncio.gather(*(task for _, task in bot.outbox.workers.values()))
    await table.env.settle()
