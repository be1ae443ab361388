from bot.cogs.sessions import SessionAction
from bot.ui import CustomId


async def presses(table):
    return [CustomId(SessionAction.END, "1")]
