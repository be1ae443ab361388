from bot.cogs.history import HistoryAction

# Any player may keep a note. test_notes.py shows that nobody else can.
OPEN = {"note"}
OPEN_PRESSES = {HistoryAction.NOTE}
