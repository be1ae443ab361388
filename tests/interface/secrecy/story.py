"""One evening's play, through real commands. It is played twice, and the second time the GM has secrets."""

import hashlib
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from discord import app_commands

from engine.records.actions import Archive
from tests.conflicts.fights import ADAS, BOS
from tests.interface.secrecy.requests import takes_text, values_for
from tests.projects.moves import ATLAS, propose, under_way
from tests.support.sheets import npc, sheet

# Every secret's words have this in them, so it must never reach a player.
MARK = "zeph"
HIDDEN_NPC, HIDDEN_PLOT, SECRET_WORDS = "Zephyr", "Zephian coup", "Zephite poison"
# The commands that would be refused with the first value that each required option suggests.
USUAL_OPTIONS = {
    "/conflict": {"against": "Guard 3 2 4"},
    "/project": ATLAS | {"name": "A telescope", "minimum": 1, "profession": "Locality"},
}
_SECRET_FLAGS = {"secret", "hidden", "private"}


class Ids:
    """Stands in for the random source of ids, so that the same public thing has the same id in both games."""

    def __init__(self):
        self.restart("public")
        self._secret_numbers = count()
        self.secret_ids = []

    def restart(self, seed):
        self._seed, self._numbers = seed, count()

    def token_hex(self, size):
        made = hashlib.sha256(f"{self._seed}{next(self._numbers)}".encode()).hexdigest()[: 2 * size]
        if self._seed == "secret":
            self.secret_ids.append(made)
        return made

    @contextmanager
    def apart(self):
        """What is made meanwhile takes none of the public things' ids."""
        before = self._seed, self._numbers
        self._seed, self._numbers = "secret", self._secret_numbers
        yield
        self._seed, self._numbers = before


@dataclass
class Game:
    """A game as the evening left it. `seen` is all that the players were sent on the way."""

    ids: Ids
    commands: list
    channel: object
    gm: object
    # Bo's scores are too low to read anyone, so nothing of an NPC's sheet is his to know. Ada's are high enough.
    player: object
    reader: object
    seen: list
    gms_cards: list
    stored: Archive

    @property
    def slash_commands(self):
        return [one for one in self.commands if isinstance(one, app_commands.Command)]

    def names_a_secret(self, request):
        sent = repr(request).lower()
        return MARK in sent or any(secret_id in sent for secret_id in self.ids.secret_ids)


async def _keep_secrets(table):
    """One of every secret, and the GM's private cards that lead to them. A new kind of secret goes here."""
    gm = table.gm
    agents = [npc(f"Zeph Agent {letter}", more="Hidden: yes") for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    await gm.imports("\n".join([npc(HIDDEN_NPC, more="Hidden: yes"), *agents]), "npc")
    await gm.does("plot start", name=HIDDEN_PLOT, price=9, hidden=True)
    await gm.does("plot add", plot=HIDDEN_PLOT, amount=2)
    await gm.does("plot start", name="Zephless dawn", price=1, hidden=True)
    complete = await gm.does("plot add", plot="Zephless dawn")
    await gm.does("gm reserve", character="Warden (NPC)", amount=-1)
    conflict = await gm.does("conflict", character=HIDDEN_NPC, against="Zeph Agent A", goal=SECRET_WORDS)
    return [complete, conflict, *await _add_secret_effects(table)]


async def _keep_secrets_about_bo(table):
    """These come last, where they could stand in the way of his undo."""
    raid = {"character": "Bo", "against": "Thugs 3 2 4", "title": f"{HIDDEN_NPC}'s raid"}
    await table.gm.click(await table.gm.does("conflict", preview=True, **raid), "Keep for later")
    await table.carol.does("note", text=SECRET_WORDS, private=True)
    await table.carol.does("read", target="Bo")
    return await _add_secret_effects(table)


async def _add_secret_effects(table):
    """They come between the public actions too, where they could leave a gap in a list or a count."""
    effect = {"level": "minor", "kind": "complication", "description": SECRET_WORDS}
    return [
        await table.gm.does("gm effect", character="party, the world, Warden (NPC)", secret=True, **effect),
        await table.gm.does("gm effect", character=HIDDEN_NPC, **effect),
    ]


async def _use_each_secret_flag(table):
    """The GM uses every command that has an option such as `secret`, so most new secrets need no line here."""
    for command in _slash_commands(table):
        for flag in _SECRET_FLAGS & {option.name for option in command.parameters}:
            required = [option for option in command.parameters if option.required]
            options = {option.display_name: await _value_of(option, table.gm) for option in required}
            await table.gm(command.qualified_name, **options | {flag: True})


async def _value_of(option, gm):
    if option.autocomplete:
        suggested = await gm.suggestions(option.command.qualified_name, option.display_name)
        return next(iter(suggested.values()), SECRET_WORDS)
    return SECRET_WORDS if takes_text(option) else values_for(option)[0]


def _slash_commands(table):
    return [one for one in table.env.bot.tree.walk_commands() if isinstance(one, app_commands.Command)]


async def play(table, ids, *, secrets):
    gm, alice, bob = table.gm, table.alice, table.bob
    table.carol = await table.player("carol", sheet("Cy", "Biotech 2, Cognitech 3, Metatech 3, Nanotech 3"))
    seen, gms_cards = [], []

    async def meanwhile(move):
        if secrets:
            with ids.apart():
                gms_cards.extend(await move(table) or ())

    # Both approaches total 24, which is public. Nothing else of these two NPCs' sheets is, nor who is masked.
    masked, value, capability = ("Zephmask", "Zephood", "Biotech") if secrets else ("Mask", "Order", "Metatech")
    scores = (f"{capability} 3", f"{value} 5", "Police 3, Zephing 4") if secrets else ("Metatech 4", "Order 4")
    cast = [npc("Warden", *scores, more=f"Notes: {value}"), npc(masked, *scores, more="Hidden: yes")]
    await gm.imports("\n".join(cast), "npc")
    picks = {"core_value": value, "profession": "Police", "capability": capability}
    await meanwhile(_keep_secrets)

    seen.append(await bob.does("take-complication", level="minor", description="A limp"))
    seen.append(await alice.does("theme", theme="Wonder", description="Dawn", level="minor"))
    fight = (await gm.does("conflict", against="Bo", character=masked, **picks)).followup()
    seen.append(await bob.fill(fight, "Approach", **BOS))
    await gm.fill(fight, "Resolve")
    await gm.click(await gm.does("scene", title="The docks"), "Clear Minors")
    await gm.does("session end")
    await gm.does("session start")
    await meanwhile(_add_secret_effects)

    seen.append(await bob.does("status"))
    await gm.does("plot start", name="Revolution", price=9)
    await gm.does("plot start", name="Free port", price=1)
    await gm.does("plot add", plot="Free port")
    seen += [await bob.does("plot start", name="Exodus"), await propose(alice), await under_way(table, name="A dock")]
    await gm.imports(sheet("Prepared"), ready_made=True)
    await gm.does("gm bad-luck", character="Bo", level="minor", description="A storm")
    await gm.does("gm cutscene", character="Bo", hazard="A flood")
    seen.append(await bob.does("note", text="A clue"))
    seen.append(await bob.does("note", text="A hunch", private=True))
    seen.append(await bob.does("take-complication", level="moderate", description="A debt"))
    seen.append(await alice.does("conflict", against="Guard 3 2 4", **ADAS))
    await gm.does("conflict", against="Bo, Ada", character=masked, **picks)
    fight = (await gm.does("conflict", against="Bo", character="Warden (NPC)", **picks)).followup()
    seen.append(await bob.fill(fight, "Approach", **BOS))
    seen.append(await bob.does("theme", theme="Action", description="A second wind"))
    seen.append(await bob.imports(sheet("Bo Reyes", more="Notes: Hums")))
    await meanwhile(_keep_secrets_about_bo)
    await meanwhile(_use_each_secret_flag)

    await table.flush()
    menus = [one for one in table.env.bot.tree.get_commands() if isinstance(one, app_commands.ContextMenu)]
    return Game(
        ids=ids,
        commands=_slash_commands(table) + menus,
        channel=table.channel,
        gm=gm.member,
        player=bob.member,
        reader=alice.member,
        seen=[(one.message.content, one.message.components) for one in (*seen, *table.posted(), *table.notices())],
        gms_cards=[one.message.components for one in gms_cards],
        stored=await table.stored(),
    )
