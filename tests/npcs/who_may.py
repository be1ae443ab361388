from bot.cogs.npcs import NpcAction
from bot.ui import CustomId
from engine.records.rows import Character

OPEN = {"npc list"}
OPEN_PRESSES = {NpcAction.PAGE, NpcAction.SEARCH}


async def presses(table):
    known = next(
        row for row in (await table.stored()).rows if isinstance(row, Character) and row.npc and not row.hidden
    )
    return [CustomId(NpcAction.SHOW, who=known.id), CustomId(NpcAction.INTRODUCE, known.id)]
