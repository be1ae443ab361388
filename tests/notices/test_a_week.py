"""What each person's phone shows: of a week by post with three threads and an absent player, and of an evening."""

import re
from collections import Counter, defaultdict

import pytest

from tests.notices.phones import ADAS, pass_hours, said
from tests.projects.moves import propose
from tests.sessions.evening import play_an_evening
from tests.support.moves import spend
from tests.support.sheets import sheet

pytestmark = [pytest.mark.one_database, pytest.mark.slow]


class Phones:
    """A phone shows a notice as it was when it was posted."""

    def __init__(self, table, channels):
        self.table, self.channels = table, channels
        self.seen = {notice.message.id for notice in table.notices()}
        self.shown = defaultdict(list)

    def look(self):
        for channel in self.channels:
            for notice in self.table.notices(channel):
                if notice.message.id not in self.seen:
                    self.seen.add(notice.message.id)
                    text = said(self.table, notice)
                    for name in ("gina", "alice", "bob", "carol", "dave"):
                        if f"@{name}" in text:
                            self.shown[name].append(f"#{channel.name} {text}")

    async def after(self, step):
        seen = await step
        assert seen is None or not seen.refused, seen
        self.look()
        return seen


async def test_each_is_told_where_they_play_what_they_must_do_and_little_else(table):
    gm, alice, bob = table.gm, table.alice, table.bob
    carol, dave = await table.player("carol", sheet("Cy")), await table.player("dave", sheet("Dee"))
    docks, vault, roof = [await table.thread(table.channel, name) for name in ("docks", "vault", "roof")]
    phones = Phones(table, (table.channel, docks, vault, roof))
    do = phones.after

    await do(gm("game settings", pace="by-post"))
    await do(dave.click(await dave("twists"), "Away"))
    await do(gm("session end"))
    await do(gm("session start", title="Three doors"))
    await do(gm.at(docks)("scene", title="The docks", who="Ada, Dee"))
    await do(gm.at(vault)("scene", title="The vault", who="Bo"))
    await do(gm.at(roof)("scene", title="The roof", who="Cy"))
    await do(pass_hours(table, 20))

    duel = await do(gm.at(docks)("conflict", against="party", character="Dock Wardens 3 2 4"))
    peril = await do(gm.at(vault)("gm cutscene", character="Bo", hazard="The vault floods"))
    offer = await do(gm.at(roof)("gm bad-luck", character="Cy", level="minor", description="The rope frays"))
    await do(pass_hours(table, 6))
    await do(alice.at(docks).fill(duel, "Approach", **ADAS))
    await do(alice.at(docks).click(duel, "Ready"))
    await do(pass_hours(table, 20))

    await table.restart()
    await do(carol.at(roof).click(offer, "Decline"))
    await do(gm.at(docks).click(duel, "Escalate"))
    await do(pass_hours(table, 30))

    await do(bob.at(vault).fill(peril, "Save", how="Action", description="He kicks out the grate"))
    await do(alice.at(docks).click(duel, "Ready"))
    await do(gm.at(docks).fill(duel, "Resolve"))
    await do(pass_hours(table, 24))

    await do(gm.at(docks)("gm bad-luck", character="Dee", level="minor", description="Her boat is gone"))
    await do(spend(carol.at(roof), theme="Action"))
    project = await do(propose(alice.at(docks)))
    await do(pass_hours(table, 12))
    await do(gm.at(docks).fill(project, "Name the time", time="6 weeks"))
    await do(pass_hours(table, 36))

    await do(dave.click(await dave("twists"), "Back"))
    await do(gm("scene", title="Dawn", who="Ada, Bo, Cy, Dee"))
    await do(pass_hours(table, 20))

    begun = "#table @alice @bob @carol, session 2 has begun: Three doors."
    dawn = "#table @alice @bob @carol @dave, you go to Scene 5: Dawn."
    peril, offer = "@bob, Bo Reyes is in peril: The vault floods.", "@carol, Cy is offered Bad Luck: The rope frays."
    ready, still = "@alice, is Ada Voss ready to face Dock Wardens?", "⏰ Still waiting after a day:"
    stakes = "#docks @gina, the stakes are ready for Ada Voss and Dock Wardens."
    absent = "@gina, dave is away: Dee is offered Bad Luck: Her boat is gone."
    reminder = f"#table {still}\n{peril}\n{offer}"
    assert phones.shown["alice"] == [
        begun,
        "#docks @alice, you go to Scene 2: The docks.",
        "#docks @alice, Ada Voss needs an approach against Dock Wardens.",
        f"#docks @alice, Dock Wardens escalates. After that, Ada Voss would suffer Moderate.\n{ready}",
        f"#docks {still}\n{ready}",
        "#docks @alice, a conflict is resolved: Ada Voss vs Dock Wardens.",
        "#docks @alice, Ada Voss begins a Project: A star atlas.",
        dawn,
    ]
    assert phones.shown["bob"] == [
        begun,
        "#vault @bob, you go to Scene 3: The vault.",
        f"#vault {peril}",
        reminder,
        dawn,
    ]
    assert phones.shown["carol"] == [
        begun,
        "#roof @carol, you go to Scene 4: The roof.",
        f"#roof {offer}",
        reminder,
        dawn,
    ]
    assert phones.shown["dave"] == [dawn]
    assert phones.shown["gina"] == [
        stakes,
        "#roof @gina, Cy declines Bad Luck.",
        stakes,
        f"#docks {absent}",
        "#docks @gina, a Project needs its time: A star atlas.",
        f"#docks {still}\n{absent}",
    ]
    assert "Since you last acted\n`/log` has 14 more" in await dave("twists")


async def test_a_live_evening_costs_each_player_at_most_six_pings(table):
    pings = Counter(table.notices()[0].pinged.split())

    def count(event, message):
        if event == "MESSAGE_CREATE":
            pings.update(set(re.findall(r"<@\d+>", message["content"])))

    table.env.backend.subscribers.append(count)
    await play_an_evening(table)
    del pings[table.gm.member.mention]
    assert sorted(pings.values()) == [4, 5, 5, 5]
