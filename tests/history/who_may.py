from bot.cogs.history import HistoryAction
from bot.ui import CustomId

# Any player may keep a note. test_notes.py shows that nobody else can.
OPEN = {"note"}
OPEN_PRESSES = {HistoryAction.NOTE, HistoryAction.NOTES_PAGE}
FORM = {"text": "x"}


async def presses(table):
    await table.alice.does("note", text="A hunch", private=True)
    await table.alice.does("note", text="A clue")
    private, public = (action.id for action in (await table.stored()).actions[-2:])
    return [
        CustomId(HistoryAction.SHOW_NOTE, private),
        CustomId(HistoryAction.REVEAL_NOTE, private),
        CustomId(HistoryAction.EDIT_NOTE, public),
        CustomId(HistoryAction.REMOVE_NOTE, public),
    ]
