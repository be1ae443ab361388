"""What the tests of conflicts share."""

from datetime import UTC, datetime

from engine.play.caller import Caller, Person
from engine.play.conflicts.waits import in_conflicts
from engine.play.runner import query
from engine.records.conflicts import Conflict
from tests.support.sheets import sheet

ADAS = {"core_value": "Curiosity", "profession": "Researcher", "capability": "Cognitech"}  # 32
BOS = {"core_value": "Loyalty", "profession": "Soldier", "capability": "Biotech"}  # 14
WARDENS = {"core_value": "Order", "profession": "Police", "capability": "Metatech"}


async def behind_more(person, card, label):
    return await person.click(await person.click(card, "More"), label)


async def details(person, card):
    return await behind_more(person, card, "Details")


async def four_players(table):
    """Each, with the picks that they use."""
    others = [table.bob, await table.player("carol", sheet("Cy")), await table.player("dan", sheet("Di"))]
    return [(table.alice, ADAS), *((player, BOS) for player in others)]


async def brawl(table, players):
    card = await table.gm("conflict", against="party", character="40 rioters 2 1 2", goal="Loot the hall")
    for player, picks in players:
        await player.fill(card, "Approach", **picks, goal="Calm them")
    return card


def ticked(form, key):
    return [option["label"] for option in form.fields[key]["options"] if option.get("default")]


def keys(form, start):
    return [key for key in form.fields if key.startswith(start)]


async def give(table, character, description, kind="complication", level="minor", **options):
    return await table.gm.does(
        "gm effect", character=character, level=level, kind=kind, description=description, **options
    )


async def duel(table, against="Guard 3 2 4", **options):
    """Ada, with 32, against someone improvised."""
    return await table.alice.does("conflict", against=against, **ADAS, **options)


@query
def _waits(table):
    names = {seat.id: seat.name for seat in table.seats}
    found = in_conflicts(table, table.ledger.find(Conflict))
    return [(wait.need.name, names.get(wait.seat_id, "GM")) for wait in found]


async def waits(table):
    """What the conflicts need, and from whom."""
    caller = Caller(Person(table.gm.member.id, "gina"), table.guild.id, table.channel.id, datetime.now(UTC))
    return await _waits()(table.env.bot.runner, caller)
