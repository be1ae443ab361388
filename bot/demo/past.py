"""The campaign that a visitor finds: two sessions and a Downtime, played with the commands that a table would use."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from simcord.results import ResponseMessage

from bot.demo import people
from bot.demo.acting import Actor
from bot.demo.stage import Stage

_WEEK = timedelta(weeks=1)
# How long before the visit the game was created.
LENGTH = 7 * _WEEK


@dataclass(frozen=True)
class Landmarks:
    """The messages that the guide links to."""

    downtime: ResponseMessage
    proposal: ResponseMessage
    previously: ResponseMessage
    board: ResponseMessage


async def play(stage: Stage, now: datetime) -> Landmarks:
    """Leaves the third session just begun, with something waiting for the GM and for the first player."""
    gina, priya, tom, mei = (Actor(member, stage.past_channel) for member in (stage.gm, *stage.players))
    await stage.create_game()
    await gina.run("game link", game=people.GAME)
    await _first_session(gina, priya, mei)
    stage.set_clock(now - 6 * _WEEK)
    await _second_session(gina, priya, tom, mei)
    stage.set_clock(now - _WEEK)
    gina, priya = Actor(gina.member, stage.channel), Actor(priya.member, stage.channel)
    downtime = await _let_time_pass(gina)
    await _prepare(gina)
    (proposal,) = await priya.run(
        "project", name="The case against Quill", type="minor", capability="Metatech", minimum=3, profession="Legal"
    )
    stage.set_clock(now)
    previously, board, *_ = await gina.run("session start", title=people.SESSION)
    await gina.run(
        "gm bad-luck", character="Ines", level="minor", description="Her warrant is revoked", core_value="Truth"
    )
    return Landmarks(downtime=downtime, proposal=proposal, previously=previously, board=board)


async def _first_session(gina: Actor, priya: Actor, mei: Actor) -> None:
    await gina.run("session start", title="The Last Signal")
    await gina.run("plot start", name="Win over the dockers", price=4)
    (pell,) = await gina.run("npc show", npc="Old Pell")
    await gina.press(pell, "Introduce")
    await mei.run("note", text="Old Pell still hears the relay at night, a year after it was shut down.")
    *_, audit = await gina.run(
        "conflict",
        title="The audit",
        character="Harbourmaster Quill",
        against="Ines",
        goal="Keep the order sealed",
        core_value="Order",
        profession="Politics",
        capability="Metatech",
    )
    await priya.fill(
        audit, "Approach", core_value="Truth", profession="Legal", capability="Metatech", goal="Read the order"
    )
    await gina.fill(
        audit,
        "Resolve",
        effect=["A name for prying", "Caught in a lie"],
        narration="It is dated a week before the fault.",
    )
    await priya.run("plot add", plot="Win over", amount=2, theme="Magnetism", core_value="Mercy")
    await gina.run("session end")


async def _second_session(gina: Actor, priya: Actor, tom: Actor, mei: Actor) -> None:
    await gina.run("session start", title="Salvage Rights")
    *_, boarding = await gina.run(
        "conflict",
        title="Boarded at the buoy",
        character="Captain Marrow",
        against="Brannoch",
        goal="Take the relay's key",
        core_value="Profit",
        profession="Criminal",
        capability="Stringtech",
    )
    await tom.fill(
        boarding, "Approach", core_value="Duty", profession="Soldier", capability="Stringtech", goal="Hold the hatch"
    )
    await tom.press(boarding, "Escalate")
    await gina.fill(
        boarding, "Resolve", effect=["Cracked ribs", "A holed suit"], narration="Marrow leaves with the key."
    )
    await mei.run("theme", theme="Comprehension", level="moderate", description="She has the key's pattern by heart")
    (plot,) = await priya.run("plot add", plot="Win over", amount=2)
    await gina.fill(
        plot,
        "What it bought",
        outcome="The dockers strike, and lend the party a tug.",
        effect="Moderate Advantage",
        description="The dockers' tug",
    )
    (project,) = await mei.run(
        "project", name="A new key for the relay", type="minor", capability="Nanotech", minimum=2, profession="Engineer"
    )
    await gina.fill(project, "Name the time", time="Six weeks")
    await gina.run("session end")


async def _let_time_pass(gina: Actor) -> ResponseMessage:
    (page,) = await gina.run("session downtime", time="A month in dry dock")
    await gina.choose(page, "Keep", "tug")
    *_, receipt = await gina.press(page, "Pass: the rest fade")
    return receipt


async def _prepare(gina: Actor) -> None:
    await gina.run(
        "gm effect",
        character="Brannoch",
        level="moderate",
        kind="complication",
        description="A tracker under his skin",
        secret=True,
    )
    (preview,) = await gina.run(
        "conflict",
        title="The raid on Dock Nine",
        character="Dock Wardens",
        group=12,
        against="party",
        goal="Impound the tug",
        preview=True,
    )
    await gina.press(preview, "Keep for later")
