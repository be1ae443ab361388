"""The game that is pinned: every kind of row and event, and a message with every kind of button."""

from tests.releases.running import action_of, controls
from tests.support.sheets import ADA, CAST, SHIP, npc, sheet

LIVE_DELAY = 2.5
TEXT_INPUT, RADIO_GROUP = 4, 21
ADAS = {"core-value": "Curiosity", "profession": "Researcher", "capability": "Cognitech"}
BOS = {"core-value": "Loyalty", "profession": "Soldier", "capability": "Biotech"}
REFUSED_SHEET = "Name: Dee `Tick` Marsh\nCapabilities: Biotech nine"
NEXT_TITLE = "The third tide"
# What is typed in a form's field, by its id, when it comes empty.
TYPED = {"scores": "3 2 4", "names": "Dog 1 1 1", "gear": "5 2", "headcount": "3", "price": "5"}
NEW_SHEETS = {"pc.new": sheet("Eli Stone"), "npc.new": npc("Clerk")}


def answers(form):
    """Something acceptable for each field that has no default."""
    values, action = {}, action_of(form)
    for field in controls(form):
        key = field["custom_id"]
        if field["type"] == RADIO_GROUP:
            values[key] = next((option for option in field["options"] if option.get("default")), field["options"][0])[
                "value"
            ]
        elif "options" in field:
            if not any(option.get("default") for option in field["options"]):
                values[key] = [
                    option["value"]
                    for option in field["options"][
                        : max(field.get("min_values") or 1, min(2, field.get("max_values", 1)))
                    ]
                ]
        elif key == "sheet":
            values[key] = NEW_SHEETS.get(action) or f"{field['value'].rstrip()}\nSociety: Pilots"
        elif key == "approaches":
            values[key] = "\n".join(f"{line} 3 2 4" for line in field["value"].splitlines())
        elif key == "target":
            values[key] = "Warden" if field["required"] else ""
        elif field["type"] == TEXT_INPUT and (action == "c.describe" or not field.get("value")):
            values[key] = TYPED.get(key, f"Typed in {action} before the upgrade")
    return values


class Player:
    def __init__(self, discord, user, channel=None):
        self.discord, self.user, self.channel = discord, user, channel

    async def tries(self, command, options=None):
        return await self.discord.slash(command, options, user=self.user, channel=self.channel)

    async def __call__(self, command, options=None):
        return _accepted(await self.tries(command, options))

    async def caught_up(self):
        """A live card is redrawn a moment after its change."""
        while True:
            sent = len(self.discord.requests)
            if not await self.discord.until(lambda sent=sent: len(self.discord.requests) > sent, LIVE_DELAY):
                return

    async def click(self, shown, label):
        await self.caught_up()
        return _accepted(await self.discord.click(shown.message, label=label, user=self.user))

    async def fill(self, shown, label, **typed):
        return await self.submit(await self.click(shown, label), **typed)

    async def submit(self, form, **typed):
        return _accepted(await self.discord.submit(form, answers(form.modal) | typed))

    async def choose(self, shown, placeholder, label):
        menu = next(menu for menu in controls(shown.message) if menu.get("placeholder", "").startswith(placeholder))
        value = next(option["value"] for option in menu["options"] if label in option["label"])
        return _accepted(
            await self.discord.click(shown.message, custom_id=menu["custom_id"], values=[value], user=self.user)
        )

    async def imports(self, what, text):
        return await self(f"{what} import", {"file": ("sheet.txt", text.encode())})


def _accepted(result):
    assert result.acknowledged
    assert "🚫" not in result.text, result.text
    return result


async def play(discord):
    """Returns the GM's export and a player's."""
    gm, alice = Player(discord, discord.admin), Player(discord, discord.user)
    bob, carol, dan = (Player(discord, discord.add_user(name)) for name in ("bob", "carol", "dan"))
    await _set_up(discord, gm, alice, bob, carol, dan)
    await _first_session(gm, alice, bob)
    await _second_session(gm, alice, bob, carol)
    await _open_conflicts(gm, alice, bob, carol)
    await _half_done(discord, gm, alice, bob)
    await _questions(gm, alice)
    await _private_messages(discord, gm, alice, bob)
    return [await export(person) for person in (gm, alice)]


async def export(person):
    return person.discord.files[(await person("game export")).message["attachments"][0]["id"]]


async def _set_up(discord, gm, alice, bob, carol, dan):
    first = Player(discord, gm.user, discord.add_channel("first"))
    await first("game create", {"name": "Tides of Zoë’s Reach"})
    exported = await export(first)
    await first.click(await first("game delete"), None)
    discord.messages.clear()
    await gm("game import", {"file": ("tides.json", exported)})
    await first("game link", {"game": "Tides"})
    await gm("game settings", {"theme-complications": "npcs"})
    await gm("game add-gm", {"user": dan.user})
    await dan("plot start", {"name": "Exodus", "price": 30})
    await dan.click(await dan.click(await dan("privacy"), "Erase mine"), None)
    for player, text in ((alice, ADA), (bob, sheet("Old Bo")), (bob, sheet("Bo Reyes")), (carol, SHIP)):
        await player.imports("character", text)
    await bob("character switch", {"character": "Old Bo"})
    await bob("character retire", {"character": "Old Bo"})
    await alice.imports("character", f"{ADA}Notes: Owes *everyone* a `favour`.")
    extras = "\n".join(
        npc(f"Extra number {number} of the crowd that waits on the harbour wall") for number in range(70)
    )
    await gm.imports("npc", f"{CAST}\n{npc('Shade', more='Hidden: yes')}\n{extras}")
    await gm.click(await gm("npc show", {"npc": "Shade"}), "Reveal")
    await gm("npc delete", {"npc": "Shade"})


async def _first_session(gm, alice, bob):
    await gm("session start", {"title": "Low tide"})
    await gm("plot start", {"name": "Revolution", "price": 20})
    await alice("plot add", {"plot": "Revolution", "amount": 2, "theme": "Wonder", "core-value": "Freedom"})
    await gm("plot manage", {"plot": "(erased)", "action": "delay"})
    await gm.click(await alice("theme", {"theme": "Wonder", "description": "Two moons"}), "Overrule")
    seen = await bob("take-complication", {"level": "minor", "description": "Seen"})
    await gm.fill(seen, "Fill in")
    await gm.click(seen, "Plot bonus")
    await gm.click(await gm("effects", {"character": "Bo Reyes"}), "Clear all")
    await bob.click(await gm("gm bad-luck", {"character": "Bo", "level": "minor", "description": "Rain"}), "Decline")
    await alice("read", {"target": "Warden"})
    await gm.click(await gm.click(await alice("conflict", {"against": "Cat 1 1 1"} | ADAS), "More"), "Cancel")
    await gm("session end")
    await gm.click(await gm("twists"), "More")
    # Only a person's two latest private cards are redrawn, so this leaves **Start a session** on the one above.
    for _ in range(2):
        await gm("twists")


async def _second_session(gm, alice, bob, carol):
    await gm("session start", {"title": "High tide"})
    await bob("theme", {"theme": "Action", "description": "A loose chair", "level": "minor"})
    await gm("scene", {"title": "The vault"})
    await gm("gm twists", {"character": "Long Way", "amount": 4, "reason": "A good recap"})
    await carol("plot-immunity", {"hazard": "Radiation", "through": "Explorer"})
    await bob("reserve", {"reason": "A sprint"})
    await bob("undo")
    await gm("gm effect", {"character": "Zoë", "level": "major", "kind": "advantage", "description": "Unseen"})
    # Enough for a second page of /effects and /status. Their messages are all alike, and are deleted.
    before = dict(gm.discord.messages)
    for number in range(16):
        story = f"Omen {number}: " + "the water climbs another step " * 6
        await gm("gm effect", {"character": "Long Way", "level": "minor", "kind": "advantage", "description": story})
        await gm("gm bad-luck", {"character": "Long Way", "level": "trivial", "description": story})
    gm.discord.messages = before
    flood = await gm("gm cutscene", {"character": "party", "hazard": "The flood", "level": "minor"})
    await bob.fill(flood, "Save")
    await carol.click(flood, "Accept fate")
    await gm("gm bad-luck", {"character": "Ada", "level": "minor", "description": "A fall", "core-value": "Order"})
    await bob("take-complication", {"level": "moderate", "description": "A limp", "core-value": "Wit"})
    await alice("theme", {"theme": "Comprehension", "description": "The lock is a puzzle"})


async def _open_conflicts(gm, alice, bob, carol):
    described = await alice("conflict", {"against": "Guard 3 2 4", "goal": "Get past"} | ADAS)
    await gm.fill(described, "Resolve")
    await gm.fill(described, "Describe")
    await gm.fill(await bob("conflict", {"against": "Porter 2 2 2"} | BOS), "Resolve")
    await gm("conflict", {"against": "party", "character": "Rioters 2 1 2", "group": 40})
    half_agreed = await alice("conflict", {"against": "Bo Reyes"} | ADAS)
    await bob.fill(half_agreed, "Approach")
    await alice.click(half_agreed, "Resolve")
    hidden = {"character": "Zoë", "core-value": "Tradition", "profession": "Farmer", "capability": "Biotech"}
    secret = await gm("conflict", {"against": "Ada"} | hidden)
    secret.message = secret.followups[0]
    await alice.fill(secret, "Approach")
    await gm.click(secret, "More")
    await gm.choose(await gm.click(secret, "More"), "Act for", "Zoë")
    brawl = await alice("conflict", {"against": "Thug 3 2 4, Bruiser 2 2 3, Lookout 1 2 2", "escalate": "me"} | ADAS)
    for player in (bob, carol):
        await player.fill(await player.click(brawl, "More"), "Join")
    await bob.fill(brawl, "Declare")
    await gm.choose(await gm.click(brawl, "More"), "Act for", "Lookout")


async def _half_done(discord, gm, alice, bob):
    """Buttons that show only in the middle of a job."""
    for name in ("Fay", "Gus", "Hal", "Ivy", "Jo", "Kit"):
        await Player(discord, discord.add_user(name.lower())).imports("character", sheet(name))
    await gm("character import", {"file": ("lee.txt", sheet("Lee").encode()), "ready-made": True})
    await gm("character pick")
    await gm("character give", {"character": "Old Bo", "player": bob.user})
    await alice("plot start", {"name": "A new harbour"})
    effect = await gm.choose(await gm("effects", {"character": "Bo Reyes"}), "Heal", "Moderate")
    await gm.click(effect, "Step up")
    mended = await gm("conflict", {"against": "Gull 1 1 1", "character": "Fay"} | BOS)
    await gm.fill(mended, "Resolve")
    await gm.click(mended, "Undo")
    team = await gm("conflict", {"against": "Crab 2 2 2", "character": "Fay, Gus", "team": "me"})
    await gm.choose(await gm.click(team, "More"), "Act for", "Fay")
    await gm("conflict", {"against": "Fay, Gus, Hal, Ivy, Jo", "character": "Squall 2 2 2"})
    draft = await gm("character build")
    await gm.fill(draft, "1. Name", name="Mo", civilization="Drifters", value0="Hope", value1="Salt", value2="Kin")
    await gm.fill(draft, "2. Core Values")
    themes = next(menu for menu in controls(draft.message) if "Themes" in menu.get("placeholder", ""))
    chosen = [option["value"] for option in themes["options"][:3]]
    form = await discord.click(draft.message, custom_id=themes["custom_id"], values=chosen, user=gm.user)
    await gm.submit(form, **dict.fromkeys(chosen, "Tides"))
    await gm.fill(draft, "4. Capabilities")
    await gm.submit(await gm.choose(draft, "5. Professions", "Professional"), **{"0": "Cook", "1": "Spy", "2": "Pilot"})
    await gm.fill(draft, "6. Origins", society="", value="", benefit=[], neuroform=[])


async def _questions(gm, alice):
    """One that a command asked, one with several answers, and one that a form asked."""
    await gm("gm effect", {"character": "Ada", "level": "minor", "kind": "advantage", "description": "Zoë's favour"})
    await alice("conflict", {"against": "Wardan"})
    await gm.fill(await gm.click(await gm("twists"), "More"), "Next scene", title="Zoë's farm", who=[])


async def _private_messages(discord, gm, alice, bob):
    for command in ("status", "effects", "npc list", "log", "game delete"):
        await gm(command)
    await gm("effects", {"character": "Ada"})
    for command in ("twists", "privacy", "character show"):
        await alice(command)
    for name in ("Zoë", "Warden"):
        await gm("npc show", {"npc": name})
    await bob.click(await bob("privacy"), "Erase mine")
    await gm("scene", {"title": "The roof", "who": "Long Way"})
    await gm("scene", {"who": "Bo Reyes", "join": "The roof"})
    await alice("note", {"text": "Ask about the tides"})
    for person in (gm, alice):
        await person.click(await person("twists"), "More")
    for command in ("character pick", "character build"):
        await bob(command)
    await gm.tries("session end")
    await alice.tries("plot add", {"plot": "Revolution"})
    await gm.tries("session start", {"title": NEXT_TITLE})
    for person, command in ((alice, "character create"), (gm, "npc create")):
        await discord.submit(await person(command), {"sheet": REFUSED_SHEET})
    await discord.submit(await alice("character edit"), {"sheet": REFUSED_SHEET})
