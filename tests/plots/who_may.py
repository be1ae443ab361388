from bot.cogs.plots import PlotAction
from bot.ui import CustomId

# Any player may propose a Plot.
OPEN_PRESSES = {PlotAction.NEW}
FORM = {"price": "5", "outcome": "A free port"}


async def presses(table):
    proposal = CustomId.read((await table.alice.does("plot start", name="Exodus")).controls[0]["custom_id"])
    gms = (PlotAction.PRICE, PlotAction.VETO, PlotAction.OUTCOME, PlotAction.MANAGE, PlotAction.EDIT, PlotAction.GIVE)
    return [*(CustomId(action, proposal.ref) for action in gms), CustomId(PlotAction.DECIDE, proposal.ref, "", "veto")]
