"""An invented campaign, played through the real use cases."""

import time
from datetime import UTC, datetime
from itertools import count, cycle, islice, product
from typing import TypeVar

from engine.play import characters, effects, games, limits, npcs, plots, projects, sessions
from engine.play.caller import Caller, Person
from engine.play.conflicts import opening, prepared, resolving
from engine.play.conflicts.approaches import Picks
from engine.play.conflicts.options import Options, SideOptions
from engine.play.conflicts.view import ConflictView
from engine.play.history import notes
from engine.play.runner import Runner, UseCase
from engine.play.twists import complications, gifts, themes
from engine.play.uploads import Upload
from engine.records.prepared_conflicts import PREPARED_CONFLICTS
from engine.records.rows.projects import OPEN_PROJECTS
from engine.rules import Kind, Level
from engine.rules.projects import ProjectType, Terms

T = TypeVar("T")
GM = Person(100, "gina")
PLAYERS = tuple(Person(101 + n, name) for n, name in enumerate(("alice", "bob", "carol", "dave")))
HEROES = ("Ada Voss", "Bo Reyes", "Cyr Okafor", "Dee Marsh")
TABLE = 1 + len(PLAYERS)
SERVERS = 50
SCENES = 4
# How many Projects, prepared conflicts and notes a campaign has, unless it is full.
FEW = 3
# Notes have no ceiling.
MANY_NOTES = 1_000
TROUBLE = "The customs drone has a very good memory for faces, and it has just been transferred to this dock."
LUCK = "The station's archivist turns out to owe us a favour, and knows which door was left off the plans."
CLUE = "The harbourmaster signs with her left hand, and the manifest was signed with a right."
_GIVEN = "Arno Bel Cass Dov Esme Finn Gale Hale Ines Joss Kit Lior Mara Nico Orla Pax Quin Rhea Sol Tam"
_FAMILY = (
    "Abara Brandt Castell Dunmore Eze Farrow Greaves Holt Ibarra Jansen Kovac Lindqvist Moreau "
    "Nakamura Osei Petrov Quill Rao Sandoval Thorne Ueda Vance Whitlock Xu Yilmaz"
)
NPCS = tuple(f"{given} {family}" for family, given in product(_FAMILY.split(), _GIVEN.split()))
# Tech 2, so a Moderate Complication pays the 3 Twists that a Minor Effect costs.
_SHEET = """Name: {}
Capabilities: Biotech 2, Cognitech 4, Metatech 3, Nanotech 3, Stringtech 1
Core Values: Self-Preservation 4, Curiosity 5, Freedom 3, Order 2
Professions: Locality 2, Researcher 3, Engineer 2, Diplomat 1
Themes: Comprehension (Logical), Intrigue (Digital), Wonder (Scenic Vistas)
"""
_NPC_SHEET = "Name: {}\nCapabilities: Cognitech 3, Metatech 4\nCore Values: Order 3, Duty 2\nProfessions: Police 2\n"
_interactions = count(time.time_ns())


def server_of(channel_id: int) -> int:
    """The id of a channel's server. Neighbouring channels are in different servers, and on different shards."""
    return (1 + channel_id % SERVERS) << 22


def upload(data: bytes) -> Upload:
    async def download() -> bytes:
        return data

    return Upload(len(data), download)


class Campaign:
    """A GM and four players. A session is four scenes and 51 actions."""

    def __init__(self, runner: Runner, channel_id: int) -> None:
        self.runner, self.channel_id = runner, channel_id

    async def do(self, person: Person, use_case: UseCase[T]) -> T:
        place = (server_of(self.channel_id), self.channel_id)
        return await use_case(
            self.runner, Caller(person, *place, datetime.now(UTC), interaction_id=next(_interactions))
        )

    async def play(self, session_count: int, npc_count: int, people: int = TABLE, *, full: bool = False) -> None:
        """Play so many sessions, and stop in the middle of one more.

        Every player then has 5 Twists, an open Complication, and no free Effect left.
        """
        await self.do(GM, games.create("Tides of the Long Now", False))
        for player, name in zip(PLAYERS, HEROES, strict=True):
            await self.do(player, characters.enter(_SHEET.format(name), None))
        cast = NPCS[:npc_count]
        await self.do(GM, npcs.enter(upload("\n".join(map(_NPC_SHEET.format, cast)).encode())))
        await self.do(GM, plots.start("Wake the sleeping ship", 30))
        if session_count and not full:
            await self._keep(project_count=FEW, prepared_count=FEW, note_count=FEW)
        for number in range(session_count):
            await self._session(cast[number % npc_count])
        if full:
            await self._fill(npc_count, people)
        await self.welcome(range(TABLE, people))
        await self.do(GM, sessions.start("The present"))
        for player in PLAYERS:
            await self.do(player, themes.use_theme("Intrigue", LUCK))
            await self.do(player, complications.take(Level.MINOR, "An old debt comes due."))
        await self.do(GM, gifts.give_twists("party", -4, None))

    async def _fill(self, npc_count: int, people: int) -> None:
        """Reach every ceiling of what is in play, with room for 10 more Effects and for so many people."""
        await self.do(GM, sessions.start("Everything at once"))
        extras = [f"Extra {number:03}" for number in range(npc_count, limits.NPCS)]
        await self.do(GM, npcs.enter(upload("\n".join(map(_NPC_SHEET.format, extras)).encode())))
        # A player's list has only those whom the table has met.
        for name in extras:
            await self.do(GM, npcs.introduce(name))
        for number in range(people - 1, limits.PLAYER_CHARACTERS):
            await self.do(GM, characters.enter(_SHEET.format(f"Spare {number}"), None, offered=True))
        await self._keep(OPEN_PROJECTS.most, PREPARED_CONFLICTS.most, MANY_NOTES)
        for number in range(1, limits.OPEN_PLOTS):
            await self.do(GM, plots.start(f"Plot {number}", 30))
        for number in range(limits.OPEN_CONFLICTS):
            await self._open(PLAYERS[number % len(PLAYERS)], NPCS[number % npc_count])
        holders = cycle((*HEROES, *NPCS[:npc_count]))
        for holder in islice(holders, limits.OPEN_EFFECTS - 10):
            await self.do(GM, effects.add(holder, Level.MINOR, Kind.COMPLICATION, "A wound that is slow to close."))
        await self.do(GM, sessions.end())

    async def _keep(self, project_count: int, prepared_count: int, note_count: int) -> None:
        """Add what outlasts a session. One Project in three still waits for the GM to name its time."""
        for number, player in zip(range(project_count), cycle(PLAYERS)):
            terms = Terms(ProjectType.MINOR, minimum=3)
            proposed = await self.do(player, projects.propose(f"Star chart {number}", terms, "Cognitech", "Researcher"))
            if number % 3:
                await self.do(GM, projects.name_time(proposed.view.project.id, "A month"))
        opponents = ", ".join(NPCS[:3])
        for number in range(prepared_count):
            forecast = await self.do(GM, prepared.against_the_party(opponents, f"Ambush {number}", "Seize the cargo"))
            await self.do(GM, prepared.keep(forecast.to_keep))
        for player in islice(cycle(PLAYERS), note_count):
            await self.do(player, notes.note(CLUE))

    async def welcome(self, numbers: range) -> None:
        """Add more players, each with a character."""
        for number in numbers:
            await self.do(
                Person(1_000 + number, f"player{number}"), characters.enter(_SHEET.format(f"Hero {number}"), None)
            )

    async def _session(self, villain: str) -> None:
        await self.do(GM, sessions.start("Another day on the docks"))
        for scene in range(SCENES):
            players = PLAYERS[scene:] + PLAYERS[:scene]
            for player in players[:3]:
                await self.do(player, themes.use_theme("Intrigue", LUCK, Level.MINOR))
                await self.do(player, complications.take(Level.MODERATE, TROUBLE))
            for player in (players[0], players[3], players[3]):
                await self.do(player, themes.use_theme("Wonder", LUCK))
            await self._conflict(players[0], villain)
            await self.do(GM, sessions.next_scene(None))
        still_open = await self.do(GM, effects.listing(None))
        await self.do(GM, effects.clear([listed.effect.id for listed in still_open.effects]))
        await self.do(GM, sessions.end())

    async def _open(self, player: Person, villain: str) -> ConflictView:
        picks = Picks("Curiosity", "Researcher", "Cognitech")
        opened = await self.do(
            player, opening.conflict(Options(villain, picks, SideOptions(), SideOptions(), "Get past the checkpoint"))
        )
        assert isinstance(opened, opening.Opened)
        return opened.updated.view

    async def _conflict(self, player: Person, villain: str) -> None:
        view = await self._open(player, villain)
        ruling = resolving.Ruling(Picks("Order", "Police", "Metatech"), "", {}, "", TROUBLE)
        await self.do(GM, resolving.resolve(view.id, view.stakes, ruling))
