from bot.cogs.characters import CharacterAction
from bot.ui import CustomId
from engine.records.rows import Character
from tests.support.sheets import sheet

GUARDED = {"character build": {"character": "Ada"}}
OPEN = {"character pick"}
# `test_giving.py` has who may give.
WITH_PEOPLE = {"character give"}
OPEN_PRESSES = {CharacterAction.PICK, CharacterAction.CLAIM, CharacterAction.SHEET}


async def presses(table):
    await table.gm.imports(sheet("Prepared"), ready_made=True)
    ids = {row.name: row.id for row in (await table.stored()).rows if isinstance(row, Character)}
    ada = ids["Ada Voss"]
    return [
        CustomId(CharacterAction.BUILD, ada),
        CustomId(CharacterAction.STEP, ada, detail="value:1"),
        CustomId(CharacterAction.FINISH, ada),
        CustomId(CharacterAction.DISCARD, ada),
        CustomId(CharacterAction.OFFER),
        CustomId(CharacterAction.WITHDRAW, who=ids["Prepared"]),
    ]
