"""`/game`"""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.games import cards
from bot.cogs.scenes.homes import parent_of_thread
from bot.cogs.shared import receipts
from bot.cogs.shared.options import OneOf, Title, described
from bot.runtime.interactions import Interaction, person, upload
from bot.runtime.invite import missing_access
from bot.runtime.respond import answer, complete
from bot.ui import small
from engine.play import games
from engine.play.caller import Person
from engine.play.games import suggestions, transfer
from engine.records.rows import Pace
from engine.rules import ThemeComplications

Setting = app_commands.Transform[ThemeComplications, OneOf(ThemeComplications)]
PaceOption = app_commands.Transform[Pace, OneOf(Pace)]
GameName = app_commands.Range[str, 1, 200]
_ELSEWHERE = "GM or server manager: another of this server's games, such as one whose channel is gone."


class Games(commands.GroupCog, name="game", description="Set up and look after a campaign."):
    @app_commands.command()
    @described(name="The campaign's name.")
    async def create(self, interaction: Interaction, name: Title, only_this_thread: bool = False) -> None:
        """Start a game here, with you as its GM."""
        await answer(
            interaction, games.create(name, only_this_thread), partial(cards.begun, missing_access(interaction))
        )

    @app_commands.command()
    @described(game="A game that you run in this server or, for a server manager, any.")
    async def link(self, interaction: Interaction, game: GameName, only_this_thread: bool = False) -> None:
        """GM or server manager: play a game in this channel too."""
        await answer(interaction, games.link(game, only_this_thread), receipts.card)

    @app_commands.command()
    async def unlink(self, interaction: Interaction) -> None:
        """GM: stop playing the game in this channel. Nothing is deleted."""
        await answer(interaction, games.unlink(), receipts.card)

    @app_commands.command(name="add-gm")
    @described(user="Who becomes a GM, and sees the game's secrets.")
    async def add_gm(self, interaction: Interaction, user: discord.User) -> None:
        """GM or server manager: appoint a GM."""
        await answer(interaction, games.add_gm(person(user)), receipts.card)

    @app_commands.command(name="remove-gm")
    @described(user="Who steps down.")
    async def remove_gm(self, interaction: Interaction, user: discord.User) -> None:
        """GM: remove a GM, or step down."""
        await answer(interaction, games.remove_gm(Person(user.id, user.display_name)), receipts.card)

    @app_commands.command()
    @described(
        theme_complications="GM: whether a Theme's Complication may name an NPC.",
        pings="GM: whether the bot pings whoever must act next.",
        pace="GM: by post, conflicts wait until all are ready, and waits are reminded of after a day.",
    )
    async def settings(
        self,
        interaction: Interaction,
        theme_complications: Setting | None = None,
        pings: bool | None = None,
        pace: PaceOption | None = None,
    ) -> None:
        """See the game's settings or, for the GM, change them."""
        others = pace or pings is not None
        if theme_complications or others:
            # The event has this setting whether or not it was given, so only the command knows to mention it.
            also = small(f"theme-complications: {theme_complications}") if theme_complications and others else ""
            change = games.change_settings(theme_complications, pings, pace)
            await answer(interaction, change, lambda receipt: receipts.card(receipt, also))
        else:
            await answer(interaction, games.overview(), cards.settings)

    @app_commands.command()
    @described(game=_ELSEWHERE)
    async def export(self, interaction: Interaction, game: GameName | None = None) -> None:
        """Download the game: all of it for the GM, and what the table knows for anyone else."""
        await answer(interaction, transfer.export(interaction.filesize_limit, game), cards.exported)

    @app_commands.command(name="import")
    @described(file="A GM's export.")
    async def import_(self, interaction: Interaction, file: discord.Attachment, only_this_thread: bool = False) -> None:
        """Restore an exported game in this empty channel, with you as a GM."""
        await answer(
            interaction,
            transfer.restore(upload(file), only_this_thread, partial(parent_of_thread, interaction)),
            partial(cards.begun, missing_access(interaction)),
        )

    @app_commands.command()
    @described(game=_ELSEWHERE)
    async def delete(self, interaction: Interaction, game: GameName | None = None) -> None:
        """GM or server manager: delete the game for good. It asks first."""
        await answer(interaction, games.ask_to_delete(game), cards.ask_to_delete)

    @export.autocomplete("game")
    @delete.autocomplete("game")
    @link.autocomplete("game")
    async def own_games(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await complete(interaction, suggestions.own_games(typed))
