"""Every command, button and form, by those who shouldn't be able to use it."""

from importlib import import_module
from pathlib import Path

import pytest
from discord import app_commands
from simcord.enums import InteractionType

from bot.cogs.board import BoardAction
from bot.cogs.characters import CharacterAction
from bot.cogs.conflicts import ConflictAction
from bot.cogs.cutscenes import CutsceneAction
from bot.cogs.effects import EffectAction
from bot.cogs.games import GameAction
from bot.cogs.history import HistoryAction
from bot.cogs.npcs import NpcAction
from bot.cogs.plots import PlotAction
from bot.cogs.privacy import PrivacyAction
from bot.cogs.sessions import SessionAction
from bot.cogs.shared import SharedAction
from bot.cogs.twists import TwistAction
from bot.runtime.routing import BUTTONS, FORMS
from bot.ui.custom_ids import CustomId, actions
from engine.records.conflicts import Conflict
from engine.records.rows import Character, Effect, Offer, Peril, Plot
from tests.support.seen import Seen
from tests.support.sheets import ADA, CAST, npc, sheet

ADAS = {"character": "Ada"}
# With these options each command would work for the GM, and must not for anyone but the GM or Ada's player.
GUARDED = {
    "theme": {"theme": "Wonder", "description": "x", **ADAS},
    "take-complication": {"level": "minor", "description": "x", **ADAS},
    "plot-immunity": {"hazard": "fire", "through": "Wonder", **ADAS},
    "reserve": {"reason": "x", **ADAS},
    "twists": ADAS,
    "read": {"target": "Warden", **ADAS},
    "character edit": ADAS,
    "character switch": {"character": "Spare"},
    "character retire": {"character": "Spare"},
    "plot add": {"plot": "Rev", "theme": "Wonder", "core_value": "Order", **ADAS},
    "plot start": {"name": "x", "price": 3},
    "plot manage": {"plot": "Rev", "action": "veto"},
    "gm twists": {"amount": 1, **ADAS},
    "gm reserve": {"amount": 1, **ADAS},
    "gm effect": {"level": "minor", "kind": "advantage", "description": "x", **ADAS},
    "gm bad-luck": {"level": "minor", "description": "x", **ADAS},
    "gm cutscene": {"hazard": "y", **ADAS},
    "npc create": {},
    "npc edit": {"npc": "Warden"},
    "npc show": {"npc": "Warden"},
    "npc export": {},
    "npc import": {"file": ("cast.txt", npc("New").encode())},
    "npc delete": {"npc": "Port"},
    "scene": {},
    "undo": {},
    "game settings": {"theme_complications": "npcs"},
    "game delete": {},
    "session end": {},
    "session start": {},
    "game unlink": {},
}
# Anyone in the channel may use these.
OPEN = {
    "status",
    "effects",
    "log",
    "plot list",
    "session recap",
    "character show",
    "character export",
    "game export",
    "help",
    "rules",
    "privacy",
    "conflict",
    "game create",
    "game import",
}
# Guarded too, but they need a person or another channel.
WITH_PEOPLE = {"character create", "character import", "game add-gm", "game remove-gm", "game link"}
OPEN_PRESSES = {
    PrivacyAction.DOWNLOAD,
    PrivacyAction.ERASE,
    BoardAction.PAGE,
    EffectAction.PAGE,
    PlotAction.PAGE,
    HistoryAction.LOG_PAGE,
}
# What these show is public, and a player may join or nudge. Another game's ids must still find nothing.
TABLE_PRESSES = {ConflictAction.CALL_UP, ConflictAction.DETAILS, ConflictAction.JOIN, ConflictAction.NUDGE}
FORM = {
    "sheet": npc("New"),
    "details": "x",
    "description": "x",
    "theme": "Wonder",
    "core_value": "Order",
    "level": "minor",
    "kind": "advantage",
    "hazard": "x",
    "through": "Wonder",
    "how": "theme:Wonder (Scenic Vistas)",
    "goal": "x",
    "intent": "nothing",
    "side": "new",
    "names": "Mob",
    "scores": "1 1 1",
    "adjust": "1",
    "penalty": "0",
    "appeal": "0",
    "infrastructure": "1",
}

# A feature adds to the lists above in a `who_may.py` beside its tests, and give its buttons as `async presses(table)`.
FEATURES = [
    import_module(f"tests.{path.parent.name}.who_may")
    for path in sorted(Path(__file__).parents[1].glob("*/who_may.py"))
]
for feature in FEATURES:
    GUARDED = getattr(feature, "GUARDED", {}) | GUARDED
    for name in ("OPEN", "WITH_PEOPLE", "OPEN_PRESSES", "TABLE_PRESSES", "FORM"):
        globals()[name].update(getattr(feature, name, ()))


async def stage(table):
    """A game with one of everything, and a press for each of its buttons."""
    gm, alice = table.gm, table.alice
    await alice.imports(sheet("Spare"))
    await alice.does("character switch", character="Ada")
    await gm.imports(CAST, "npc")
    await gm.does("plot start", name="Revolution", price=9)
    await alice.does("take-complication", level="minor", description="Limp")
    await gm.does("scene")
    await alice.does("theme", theme="Wonder", description="Dawn")
    await gm.does("gm bad-luck", level="minor", description="Rain", **ADAS)
    await gm.does("gm cutscene", hazard="Flood", **ADAS)
    await alice.does("conflict", against="Guard 3 2 4", core_value="Freedom", profession="Engineer", capability="Bio")
    more = [press for feature in FEATURES if hasattr(feature, "presses") for press in await feature.presses(table)]
    stored = await table.stored()

    def one(kind, **equal):
        return next(
            row for row in stored.rows if isinstance(row, kind) and all(getattr(row, k) == v for k, v in equal.items())
        )

    ada, hidden, limp, conflict = (
        one(Character, name="Ada Voss").id,
        one(Character, hidden=True).id,
        one(Effect, willing=True).id,
        one(Conflict),
    )
    scene = next(action.id for action in stored.actions if type(action.event).__name__ == "SceneOpened")
    delete = CustomId.read((await gm("game delete")).controls[0]["custom_id"])
    refs = {
        SharedAction.UNDO: stored.actions[-1].id,
        TwistAction.OVERRULE: one(Effect, willing=False).id,
        EffectAction.FILL_IN: limp,
        PlotAction.BONUS: limp,
        EffectAction.CLEAR: "",
        EffectAction.CLEAR_ALL: ada,
        EffectAction.CLEAR_MINORS: scene,
        TwistAction.THEME: ada,
        TwistAction.COMPLICATION: ada,
        TwistAction.IMMUNITY: ada,
        CharacterAction.EDIT: ada,
        TwistAction.OFFER: one(Offer).id,
        CutsceneAction.SAVE: one(Peril).cutscene_id,
        CutsceneAction.FATE: one(Peril).cutscene_id,
        CharacterAction.NEW: str(alice.member.id),
        NpcAction.NEW: "",
        NpcAction.EDIT: hidden,
        NpcAction.REVEAL: hidden,
        SessionAction.NEXT: "1",
        GameAction.DELETE: delete.ref,
    }
    presses = [CustomId(action, ref) for action, ref in refs.items()]
    presses.append(CustomId(PlotAction.TIES, one(Plot).id, ada, "1"))
    presses += [
        CustomId(action, conflict.id, conflict.id if action is ConflictAction.CALL_UP else conflict.participants[0].id)
        for action in actions().values()
        if action.startswith("c.") and action not in {press.action for press in more}
    ]
    presses += more
    assert {press.action for press in presses} | OPEN_PRESSES == set(actions()) == set(BUTTONS)
    return presses, limp


async def send(person, press, effect_id, *, form):
    """Straight to the bot, as a private button would be if it reached the wrong hands."""
    fields = [
        {"type": 18, "component": {"type": 3, "custom_id": key, "values": [value]}} for key, value in FORM.items()
    ]
    values = {"values": [effect_id]} if press.action is EffectAction.CLEAR else {}
    data = {"custom_id": str(press)} | ({"components": fields} if form else {"component_type": 2, **values})
    kind = InteractionType.MODAL_SUBMIT if form else InteractionType.MESSAGE_COMPONENT
    return Seen(await person.member._dispatch_interaction(kind, person.channel, data))


async def outsider(table, role):
    if role == "player":
        return table.bob
    person = table.person(role)
    if role == "ex-gm":
        await table.gm.does("game add-gm", user=person)
        await person.does("gm twists", amount=-1, **ADAS)
        await table.gm.does("game remove-gm", user=person)
    if role == "other-gm":
        elsewhere = person.at(table.guild.create_text_channel("other"))
        await elsewhere.does("game create", name="Other")
        await elsewhere.imports(ADA)
        await elsewhere.does("session start")
    return person


@pytest.mark.parametrize("role", ["player", "onlooker", "ex-gm", "other-gm"])
async def test_nobody_does_what_is_not_theirs(table, role):
    person = await outsider(table, role)
    presses, effect_id = await stage(table)
    before = await table.stored()
    free = person.at(table.guild.create_text_channel("free"))
    refusals = {name: await person(name, **options) for name, options in GUARDED.items()} | {
        "character create": await person("character create", player=table.alice),
        "character import": await person.imports(sheet("New"), player=table.alice),
        "game add-gm": await person("game add-gm", user=person),
        "game remove-gm": await person("game remove-gm", user=table.gm),
        "game link": await free("game link", game="Tides"),
        "conflict": await person("conflict", against="Warden", **ADAS),
    }
    # A player may save an ally, at their own cost.
    allowed = (
        TABLE_PRESSES | {CutsceneAction.SAVE} if role == "player" else {ConflictAction.CALL_UP, ConflictAction.DETAILS}
    )
    for press in presses:
        for form in (False, True)[: 1 + (press.action in FORMS)]:
            if press.action not in allowed:
                refusals[press.action, form] = await send(person, press, effect_id, form=form)
            if role == "other-gm" and press.ref and press.action not in (CharacterAction.NEW, *SessionAction):
                at_home = person.at(table.guild.channels["other"])
                refusals[press.action, form, "at home"] = await send(at_home, press, effect_id, form=form)
    assert {name: seen for name, seen in refusals.items() if not seen.refused} == {}
    assert await table.stored() == before


@pytest.mark.one_database
async def test_the_walk_covers_every_command_with_options_that_work_for_the_gm(table):
    commands = {
        one.qualified_name for one in table.env.bot.tree.walk_commands() if isinstance(one, app_commands.Command)
    }
    assert commands == GUARDED.keys() | OPEN | WITH_PEOPLE
    await stage(table)
    for name, options in GUARDED.items():
        if name == "character retire":
            await table.alice.does("character switch", character="Ada")
        await table.gm.does(name, **options)


@pytest.mark.one_database
async def test_a_button_from_a_later_version_is_explained(table):
    seen = Seen(
        await table.alice.member._dispatch_interaction(
            InteractionType.MESSAGE_COMPONENT, table.channel, {"custom_id": "warp:1", "component_type": 2}
        )
    )
    assert "doesn't know that button" in seen
