"""`/session`"""

from discord import app_commands

from bot.cogs.sessions import routes
from bot.cogs.shared.options import Title, described
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer

session = app_commands.Group(name="session", description="Start, end and retell sessions, and let time pass.")


@session.command()
@described(title="What to call it.")
async def start(interaction: Interaction, title: Title | None = None) -> None:
    """GM: deal Twists, refill Reserve and open scene 1."""
    await answer(interaction, *routes.start(title, upload_limit=interaction.filesize_limit))


@session.command()
async def end(interaction: Interaction) -> None:
    """GM: end the session and post its recap."""
    await answer(interaction, *routes.end(upload_limit=interaction.filesize_limit))


@session.command()
@described(number="Which session, if not the latest.", campaign="The chronicle of the whole campaign instead.")
async def recap(interaction: Interaction, number: int | None = None, campaign: bool = False) -> None:
    """Retell a session scene by scene, or the whole campaign."""
    limit = interaction.filesize_limit
    await answer(interaction, *(routes.retell_campaign(limit, number) if campaign else routes.retell(number, limit)))
