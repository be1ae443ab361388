from bot.cogs.effects import EffectAction
from bot.ui import CustomId
from engine.records.rows import Effect


async def presses(table):
    given = await table.gm.does(
        "gm effect", character="Ada", level="minor", kind="advantage", description="A patron", secret=True
    )
    secret = next(row.id for row in (await table.stored()).rows if isinstance(row, Effect) and row.secret)
    return [
        CustomId(EffectAction.ADD),
        CustomId(EffectAction.REVEAL, secret),
        CustomId.read(given.button("Reveal")["custom_id"]),
    ]
