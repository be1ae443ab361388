from bot.cogs.sessions import SessionAction
from bot.ui import CustomId

OPEN_PRESSES = {SessionAction.RECAP, SessionAction.CHRONICLE}


async def presses(table):
    return [CustomId(SessionAction.END, "1")]
