"""The `/conflict` command and its options."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.conflicts.opening import open_conflict
from bot.cogs.shared import options
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from engine.play.conflicts import suggestions
from engine.play.conflicts.approaches import Picks
from engine.play.conflicts.options import Options, SideOptions, Whose
from engine.rules.conflict import ADJUST_RANGE, HEADCOUNT_RANGE, SUBTLE_PENALTY
from engine.rules.sheet import INFRASTRUCTURE_RANGE

Adjust = app_commands.Range[int, ADJUST_RANGE[0], ADJUST_RANGE[-1]]
Group = app_commands.Range[int, HEADCOUNT_RANGE[0], HEADCOUNT_RANGE[-1]]
Infrastructure = app_commands.Range[int, INFRASTRUCTURE_RANGE[0], INFRASTRUCTURE_RANGE[-1]]
Combatant = app_commands.Transform[str, options.Suggested(suggestions.fighters)]
Opponents = app_commands.Transform[str, options.Suggested(suggestions.opponents, 1_000)]
WhoseOption = app_commands.Transform[Whose, options.OneOf(Whose)]


class Conflicts(commands.Cog):
    @app_commands.command()
    @options.anywhere
    @options.described(
        against="Their three scores (Guard 3 2 4) or a crowd's (40 rioters 2 1 2). In a game, also names or party.",
        goal="What you want out of it.",
        title="What to call it in the story.",
        character="Who you are, if not your active character. For the GM, all that against takes.",
        core_value="Yours: a number, or in a game a name from your sheet.",
        profession="Yours: a number, or in a game a name from your sheet.",
        capability="Yours: a number, or in a game a name from your sheet.",
        group="Your side's headcount.",
        their_group="Their side's headcount.",
        adjust="The GM's adjustment to your Profession.",
        their_adjust="The GM's adjustment to their Profession.",
        competitive_advantage="Who has a Competitive Advantage in this.",
        subtle=f"Who takes the −{SUBTLE_PENALTY} Capability of a subtle conflict.",
        escalate="Who escalates.",
        infrastructure="Your level of Infrastructure.",
        their_infrastructure="Their level of Infrastructure.",
        parallel="Whether the conflict is highly parallel, which favours Infrastructure.",
        preview="Know your fate: work it out in private, as far as you can read them, and store nothing.",
        team="Which side fights as one: a lead, the rest helping, and one total.",
    )
    async def conflict(
        self,
        interaction: Interaction,
        against: Opponents,
        goal: options.Phrase | None = None,
        title: options.Title | None = None,
        character: Combatant | None = None,
        core_value: options.CoreValue | None = None,
        profession: options.Profession | None = None,
        capability: options.Capability | None = None,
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
        team: WhoseOption | None = None,
    ) -> None:
        """Run a conflict: totals, outcome, and what each side suffers."""

        def side(whose: Whose, headcount: int | None, adjustment: int, level: int | None) -> SideOptions:
            ours = (whose, Whose.BOTH)
            return SideOptions(
                group=headcount,
                adjust=adjustment,
                infrastructure=level,
                competitive_advantage=competitive_advantage in ours,
                subtle=subtle in ours,
                escalates=escalate in ours,
                team=team in ours,
            )

        given = Options(
            against=against,
            picks=Picks(core_value, profession, capability),
            mine=side(Whose.ME, group, adjust, infrastructure),
            theirs=side(Whose.THEM, their_group, their_adjust, their_infrastructure),
            goal=goal,
            title=title,
            character=character,
            parallel=parallel,
            preview=preview,
        )
        await answer(interaction, *open_conflict(given))
