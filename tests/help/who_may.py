from bot.cogs.help import HelpAction

# These pages hold nothing of any game.
OPEN_PRESSES = {HelpAction.GUIDE, HelpAction.RULES}
