from bot.cogs.conflicts import ConflictAction
from bot.cogs.conflicts.prepared_buttons import PreparedAction
from bot.cogs.effects import EffectAction
from bot.runtime.questions import QuestionAction
from bot.ui import CustomId
from engine.records.conflicts import Conflict
from engine.records.prepared_conflicts import PreparedConflict
from engine.records.rows import Effect

TABLE_PRESSES = {ConflictAction.MORE}


async def presses(table):
    question = await table.gm("conflict", against="Ada", character="Wardn Okoro")
    await table.gm.click(await table.gm("conflict", against="Thug 3 2 4", preview=True), "Keep for later")
    rows = (await table.stored()).rows
    limp = next(row.id for row in rows if isinstance(row, Effect) and row.willing)
    kept = next(row.id for row in rows if isinstance(row, PreparedConflict))
    return [
        *(CustomId(action, who=kept) for action in PreparedAction),
        CustomId(QuestionAction.ANSWER, CustomId.read(question.controls[0]["custom_id"]).ref),
        CustomId(EffectAction.OPEN, limp, limp),
        CustomId(EffectAction.STEP, limp, detail="major"),
        CustomId(EffectAction.REWORD, limp),
        CustomId(EffectAction.CLEAR_CONFLICT, next(row.id for row in rows if isinstance(row, Conflict))),
    ]
