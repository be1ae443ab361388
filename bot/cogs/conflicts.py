"""Conflicts, and sizing an opponent up."""

from discord import app_commands
from discord.ext import commands

from bot.answer import answer
from bot.cards import conflict, sheets
from bot.cogs.options import (
    Capability,
    CoreValue,
    Fighter,
    Known,
    Mine,
    OneOf,
    Opponents,
    Phrase,
    Profession,
    anywhere,
    options,
)
from bot.interactions import Interaction
from engine.play import reading
from engine.play.conflicts import opening
from engine.play.conflicts.approaches import Picks
from engine.play.conflicts.options import Options, SideOptions, Whose

Adjust = app_commands.Range[int, -2, 2]
Group = app_commands.Range[int, 1, 1_000_000_000]
Infrastructure = app_commands.Range[int, 0, 3]
WhoseOption = app_commands.Transform[Whose, OneOf(Whose)]


class Conflicts(commands.Cog):
    @app_commands.command()
    @anywhere
    @options(
        against="Their Core Value, Profession and Capability (Guard 3 2 4). In a game, also names or party.",
        core_value="Yours: a number, or in a game a name from your sheet.",
        profession="Yours: a number, or in a game a name from your sheet.",
        capability="Yours: a number, or in a game a name from your sheet.",
        goal="What you want out of it.",
        character="Who you are, if not your active character. For the GM, also an NPC or scores.",
        group="Your side's headcount.",
        their_group="Their side's headcount.",
        adjust="The GM's adjustment to your Profession.",
        their_adjust="The GM's adjustment to their Profession.",
        competitive_advantage="Who has a Competitive Advantage in this.",
        subtle="Who takes the −1 Capability of a subtle conflict.",
        escalate="Who escalates.",
        infrastructure="Your level of Infrastructure.",
        their_infrastructure="Their level of Infrastructure.",
        parallel="Whether the conflict is highly parallel, which favours Infrastructure.",
        preview="Work it out in private, and store nothing.",
    )
    async def conflict(
        self,
        interaction: Interaction,
        against: Opponents,
        core_value: CoreValue | None = None,
        profession: Profession | None = None,
        capability: Capability | None = None,
        goal: Phrase | None = None,
        character: Fighter | None = None,
        group: Group | None = None,
        their_group: Group | None = None,
        adjust: Adjust = 0,
        their_adjust: Adjust = 0,
        competitive_advantage: WhoseOption | None = None,
        subtle: WhoseOption | None = None,
        escalate: WhoseOption | None = None,
        infrastructure: Infrastructure | None = None,
        their_infrastructure: Infrastructure | None = None,
        parallel: bool = False,
        preview: bool = False,
    ) -> None:
        """Run a conflict: totals, outcome, and what each side suffers."""
        switches = (competitive_advantage, subtle, escalate)
        mine = SideOptions(group, adjust, infrastructure, *(one in (Whose.ME, Whose.BOTH) for one in switches))
        theirs = SideOptions(
            their_group, their_adjust, their_infrastructure, *(one in (Whose.THEM, Whose.BOTH) for one in switches)
        )
        given = Options(
            against, Picks(core_value, profession, capability), mine, theirs, goal, character, parallel, preview
        )
        await answer(interaction, opening.conflict(given), conflict.opened)

    @app_commands.command()
    @options(target="Whom to read.")
    async def read(self, interaction: Interaction, target: Known, character: Mine | None = None) -> None:
        """Size someone up in private, as far as your Nanotech and Metatech allow."""
        await answer(interaction, reading.read(target, character), sheets.reading)
