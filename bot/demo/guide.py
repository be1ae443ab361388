"""What the demo tells a visitor. The guide's buttons are the bot's own, which the board's **More** has too."""

from bot.cogs.board import BoardAction
from bot.cogs.conflicts.prepared_buttons import PREPARED
from bot.cogs.effects import EffectAction
from bot.cogs.npcs import cast_button
from bot.cogs.projects import ProjectAction
from bot.cogs.sessions import SessionAction
from bot.cogs.sessions.downtime import DowntimeAction
from bot.demo.past import Landmarks
from bot.demo.stage import Stage
from bot.ui import Button, Card, CustomId, Item, Style, small

IN_THE_TERMINAL = """\
A campaign is two sessions old. Gina is the GM, Priya, Tom and Mei play, and Sam has no character yet.
Switch with "Viewing as", and type / for commands. The last message in the channel is a guide."""

_IN_THE_THREAD = [
    "### Splitting the party",
    "As Gina, run `/scene` here with `who` set to Juniper. She gets a scene of her own, and the others keep theirs.",
]


def _welcome(stage: Stage, landmarks: Landmarks) -> Card:
    def link(words: str, *ids: int) -> str:
        return f"[{words}](https://discord.com/channels/{'/'.join(map(str, (stage.gm.guild.id, *ids)))})"

    here = stage.channel.id
    board = link("the board", here, landmarks.board.id)
    *past, first = [
        link("Previously", here, landmarks.previously.id),
        link("a proposed Project", here, landmarks.proposal.id),
        link("a Downtime", here, landmarks.downtime.id),
        link("sessions 1 and 2", stage.past_channel.id),
    ]
    for_a_player = Item(
        "**As Priya**, a player, see what waits for you, or look back.",
        Button("Me", CustomId(BoardAction.ME), Style.MAIN),
        Button("Chronicle", CustomId(SessionAction.CHRONICLE)),
        Button("Projects", CustomId(ProjectAction.LIST)),
    )
    for_the_gm = Item(
        "**As Gina**, the GM, see the secrets. Switch with “Viewing as”.",
        cast_button(),
        Button("Effects", CustomId(EffectAction.PAGE)),
        PREPARED,
        Button("Downtime", CustomId(DowntimeAction.BEGIN)),
    )
    thread = link("the thread", stage.thread.id)
    lines = [
        "### Welcome to the demo",
        f"Play from {board}. Before it came {', '.join(past)} and {first}.",
        for_a_player,
        for_the_gm,
        "**As Sam**, press **Me** for a character.",
        small(f"Type / for commands. Try `/conflict` against `Guard 3 2 3`, or split the party in {thread}."),
    ]
    return Card(lines)


async def post(stage: Stage, landmarks: Landmarks) -> None:
    for channel, card in ((stage.thread, Card(_IN_THE_THREAD)), (stage.channel, _welcome(stage, landmarks))):
        await stage.bot.get_partial_messageable(channel.id).send(**stage.bot.render(card))
