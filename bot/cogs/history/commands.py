"""`/log`, `/note` and `/undo`"""

from discord import app_commands
from discord.ext import commands

from bot.cogs.history import cards, private_threads, undo_cards
from bot.cogs.history.notes import card as note_card
from bot.cogs.shared.options import Anyone, described
from bot.runtime.interactions import Interaction
from bot.runtime.respond import answer
from engine.play import history, limits
from engine.play.history import notes, undo

Search = app_commands.Range[str, 1, history.SEARCH_LENGTH]
NoteText = app_commands.Range[str, 1, limits.NARRATION]


class History(commands.Cog):
    @app_commands.command()
    @described(
        character="Only what concerns this character.",
        session="Only this session, by its number.",
        search="Only entries with these words.",
    )
    async def log(
        self,
        interaction: Interaction,
        character: Anyone | None = None,
        session: int | None = None,
        search: Search | None = None,
    ) -> None:
        """See who did what, and where the Twists went."""
        await answer(interaction, history.page(character, session, search=search), cards.log)

    @app_commands.command()
    @described(text="A clue, or a line of story.", private="For your eyes alone: not even a GM sees it.")
    async def note(self, interaction: Interaction, text: NoteText, private: bool = False) -> None:
        """Keep a note in the log and the recap."""
        await answer(interaction, notes.note(text, private), note_card)

    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back your last action of this scene or, for the GM, the game's last action."""
        await answer(interaction, undo.undo(), undo_cards.taken_back)

    @commands.Cog.listener()
    async def on_app_command_completion(self, interaction: Interaction, command: object) -> None:
        """Play in a thread starts with a command, since only a command brings buttons there."""
        await private_threads.warn_once(interaction)
