from bot.cogs.projects import ProjectAction
from bot.cogs.sessions.downtime import DowntimeAction
from bot.ui import CustomId
from engine.records.rows.projects import Project
from tests.projects.moves import ATLAS, propose, under_way

GUARDED = {"project": ATLAS | {"name": "A telescope", "character": "Ada"}, "session downtime": {}}
OPEN_PRESSES = {ProjectAction.LIST, ProjectAction.SHOW, DowntimeAction.DETAILS}
FORM = {"name": "x", "type": "craft", "minimum": "1", "capability": "Biotech", "profession": "Engineer", "time": "x"}
FORM |= {"difficulty": "simple", "group": "none", "rating": "2", "advantage": "x", "on": "party"}


async def presses(table):
    await propose(table.alice)
    await under_way(table, name="A dock")
    proposal, begun = sorted(
        (row for row in (await table.stored()).rows if isinstance(row, Project)), key=lambda row: row.turn
    )
    plan = CustomId.read((await table.gm("session downtime")).controls[0]["custom_id"]).ref
    on_proposal = (ProjectAction.TERMS, ProjectAction.MODIFIERS, ProjectAction.WITHDRAW, ProjectAction.TIME)
    on_page = set(DowntimeAction) - {DowntimeAction.BEGIN, DowntimeAction.DETAILS}
    return [
        CustomId(ProjectAction.NEW, who=proposal.character_id),
        *(CustomId(action, proposal.id) for action in (*on_proposal, ProjectAction.DECLINE)),
        *(CustomId(action, begun.id) for action in (ProjectAction.FINISH, ProjectAction.ABANDON)),
        CustomId(DowntimeAction.BEGIN),
        *(CustomId(action, plan, "step") for action in sorted(on_page)),
    ]
