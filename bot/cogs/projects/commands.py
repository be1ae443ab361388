"""`/project`"""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.cogs.projects import cards, wording
from bot.cogs.shared import options
from bot.cogs.shared.options import OneOf, described
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer, answer_error
from engine.play import projects
from engine.rules.projects import USUAL_RATING, Difficulty, Group, ProjectType, Terms
from engine.rules.refusals import BadInput

TypeOption = Transform[ProjectType, OneOf(ProjectType, wording.type_label)]
DifficultyOption = Transform[Difficulty, OneOf(Difficulty, str.title)]
GroupOption = Transform[Group, OneOf(Group, wording.GROUPS.__getitem__)]


class Projects(commands.Cog):
    @app_commands.command()
    @described(
        name="What is to be made. Leave it out to list the Projects.",
        type="How big it is, which gives the time that it starts from.",
        capability="The Capability that it needs.",
        minimum="The least of that Capability that will do.",
        profession="The Profession that it needs.",
        resources="Outside resources help, such as the infosphere: 1 step quicker.",
        difficulty="Simple is 1 step quicker, and complex is 1 slower.",
        affects="A whole group that it affects: 2 steps slower for each level of Infrastructure.",
        rating=f"The Profession rating that the GM asks for, if not {USUAL_RATING}.",
    )
    async def project(
        self,
        interaction: Interaction,
        name: options.Title | None = None,
        type: TypeOption | None = None,
        capability: options.Capability | None = None,
        minimum: Range[int, 1, 5] | None = None,
        profession: options.Profession | None = None,
        resources: bool = False,
        difficulty: DifficultyOption = Difficulty.USUAL,
        affects: GroupOption = Group.NONE,
        rating: Range[int, 0, 3] = USUAL_RATING,
        character: options.Mine | None = None,
    ) -> None:
        """Propose a Project, which makes something that lasts and costs time. Or list them."""
        needed = {"name": name, "type": type, "capability": capability, "minimum": minimum, "profession": profession}
        if name and type and capability and minimum and profession:
            terms = Terms(
                type=type, minimum=minimum, rating=rating, resources=resources, difficulty=difficulty, group=affects
            )
            await answer(interaction, projects.propose(name, terms, capability, profession, character), cards.proposed)
        elif any(needed.values()):
            missing = ", ".join(f"`{option}`" for option, value in needed.items() if not value)
            way_on = "With no options, `/project` has a form that asks for them all."
            await answer_error(interaction, BadInput(f"A proposal also needs {missing}. {way_on}"))
        else:
            await answer(interaction, projects.listing(), cards.listing)
