"""A full evening for four players, and how to read what is told of it."""

from tests.conflicts.fights import ADAS, BOS
from tests.support.moves import spend
from tests.support.sheets import ADA, npc, sheet


def attached(card, suffix):
    return next(attachment for attachment in card.message.attachments if attachment.filename.endswith(suffix))


async def markdown_of(card):
    return (await attached(card, ".md").read()).decode()


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


async def small_change(table, scene):
    await spend(table.alice, "trivial", f"Flourish {scene}")
    await spend(table.bob, description=f"Opening {scene}", theme="Action")
    await table.bob.does("take-complication", level="minor", description=f"Bruise {scene}")
    await table.gm.does("gm twists", character="party", amount=1)


async def play_an_evening(table):
    """A duel that is won, a brawl, a duel that is lost despite an escalation, a cutscene and a Plot."""
    gm, alice, bob = table.gm, table.alice, table.bob
    carol, dan = await table.player("carol", sheet("Ines Okafor")), await table.player("dan", sheet("Brannoch"))
    await gm.imports(npc("Warden Okoro", "Metatech 7", "Order 6", "Police 6"), "npc")
    await gm.does("plot start", name="Free the port", price=20)

    await gm.does("scene", title="The docks")
    await small_change(table, 1)
    await gm.does("note", text="The manifest is forged")
    duel = await alice.does("conflict", against="Clerk 3 2 4", title="The ledger", goal="Get the ledger out", **ADAS)
    await alice.fill(duel, "Declare", description="Sacked on the spot")
    await gm.fill(duel, "Resolve", narration="She walks out with it under her arm.")
    await alice.does("plot add", plot="Free", amount=3, theme="Wonder", core_value="Curiosity")

    await gm.does("scene", title="The guild hall")
    await small_change(table, 2)
    brawl = await gm.does("conflict", against="party", character="40 rioters 2 1 2", goal="Loot the hall")
    for player, picks in ((alice, ADAS), (bob, BOS), (carol, BOS), (dan, BOS)):
        await player.fill(brawl, "Approach", **picks, goal="Hold the doors until dawn")
    await gm.fill(brawl, "Resolve")
    await bob.does("plot add", plot="Free", amount=1, theme="Action", core_value="Loyalty")

    await gm.does("scene", title="The roof")
    await small_change(table, 3)
    chase = await carol.does("conflict", against="Harbour Guard 5 4 4", goal="Reach the airship", escalate="me", **BOS)
    await gm.fill(chase, "Resolve", effects="Ines Okafor (from Harbour Guard): A crushed hand")
    await alice.imports(ADA.replace("Order 2", "Order 5"))
    await dan.click(await gm.does("gm cutscene", character="Brannoch", hazard="The roof gives way"), "Accept fate")
