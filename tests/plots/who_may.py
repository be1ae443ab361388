from bot.cogs.plots import PlotAction
from bot.ui import CustomId

FORM = {"price": "5", "outcome": "A free port"}


async def presses(table):
    proposal = CustomId.read((await table.alice.does("plot start", name="Exodus")).controls[0]["custom_id"])
    return [CustomId(action, proposal.ref) for action in (PlotAction.PRICE, PlotAction.VETO, PlotAction.OUTCOME)]
