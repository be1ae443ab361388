from bot.cogs.board import BoardAction
from bot.cogs.shared import SharedAction
from bot.ui import CustomId
from engine.records.rows import Character

# These show what is public, or act for the presser's own character.
OPEN_PRESSES = {BoardAction.PLAYERS, BoardAction.MORE, BoardAction.PLOTS, SharedAction.CALL_UP, BoardAction.SHEET}
OPEN_PRESSES |= {BoardAction.CONFLICT, BoardAction.RESERVE, BoardAction.READ, BoardAction.PAY_PLOT}
FORM = {"character": "Ada", "amount": "1"}


async def presses(table):
    ada = next(row for row in (await table.stored()).rows if isinstance(row, Character) and row.name == "Ada Voss")
    gms = (BoardAction.SCENE, BoardAction.GIFT, BoardAction.BAD_LUCK, BoardAction.CUTSCENE, BoardAction.START)
    return [
        CustomId(BoardAction.ME, ada.id),
        CustomId(BoardAction.END),
        CustomId(BoardAction.WHO_IS_AWAY),
        CustomId(BoardAction.AWAY, who=f"away.{ada.seat_id}"),
        *map(CustomId, gms),
    ]
