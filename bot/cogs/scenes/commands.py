"""`/scene`"""

from discord import app_commands
from discord.ext import commands

from bot.cogs.shared import receipts
from bot.cogs.shared.options import Players, Suggested, Title, described
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from engine.play import scenes

SceneName = app_commands.Transform[str, Suggested(scenes.scene_names)]


class Scenes(commands.Cog):
    @app_commands.command()
    @described(
        title="What to call it.",
        who="Who goes to a scene of their own, here. `party` brings everyone together.",
        join="Move them to this scene instead. With nobody named, it is played here from now on.",
    )
    async def scene(
        self,
        interaction: Interaction,
        title: Title | None = None,
        who: Players | None = None,
        join: SceneName | None = None,
    ) -> None:
        """GM: open the next scene, which brings back the free Effect, or split the party."""
        await answer(interaction, scenes.next_scene(title, who, join), receipts.card)
