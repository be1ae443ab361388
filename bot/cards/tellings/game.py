"""The game, its people, its characters and its sessions."""

import re

from bot.cards import text
from bot.cards.model import Button, Tone
from bot.cards.presses import Do, Press
from bot.cards.tellings.base import Telling, Told, tell
from bot.cards.text import esc, small
from engine.records import events
from engine.rules import ThemeComplications

SETTINGS = {
    ThemeComplications.INDIRECT: "A Theme's Complication reaches other characters only through the world.",
    ThemeComplications.NPCS: "A Theme's Complication may name an NPC, but never another player's character.",
}


def clear_minors(told: Told) -> Button:
    return Button("Clear Minors", Press(Do.CLEAR_MINORS, told.action.id))


@tell.register
def _created(event: events.GameCreated, told: Told) -> Telling:
    steps = [
        f"{esc(told.name(told.action.seat_id))} is the GM. Next:",
        "1. Each player makes a character with `/character create`.",
        "2. The GM deals Twists with `/session start`.",
        "3. Play! `/help` knows where you are.",
    ]
    button = Button("Create a character", Press(Do.NEW_CHARACTER))
    return Telling("🌌", f"{esc(event.name)} begins", details=steps, tone=Tone.STORY, buttons=[button])


@tell.register
def _imported(event: events.GameImported, told: Told) -> Telling:
    details = ["Its characters, cast and history are all here. `/status` shows where it stands."]
    return Telling("🌌", f"{esc(event.name)} was imported", details=details, tone=Tone.STORY, bookkeeping=True)


@tell.register
def _linked(event: events.ChannelLinked, told: Told) -> Telling:
    if event.linked:
        return Telling(
            "🔗", f"A channel joins {esc(event.name)}", details=["It can be played here now."], bookkeeping=True
        )
    details = ["Nothing of the game is lost. `/game link` brings it to any channel."]
    return Telling("🔗", f"A channel leaves {esc(event.name)}", details=details, bookkeeping=True)


@tell.register
def _gm_changed(event: events.GmChanged, told: Told) -> Telling:
    headline = f"{esc(told.name(event.seat_id))} is {'now' if event.gm else 'no longer'} a GM"
    return Telling("🎩", headline, details=[small(f"By {esc(told.name(told.action.seat_id))}")], bookkeeping=True)


@tell.register
def _setting(event: events.SettingChanged, told: Told) -> Telling:
    setting = event.theme_complications
    return Telling("⚙️", f"theme-complications is now {setting}", details=[SETTINGS[setting]], bookkeeping=True)


@tell.register
def _erased(event: events.Erased, told: Told) -> Telling:
    story = [f"{esc(told.name(event.new_gm_id))} is now the GM."] if event.new_gm_id else []
    return Telling("🔒", "Someone erased their data", story=story, bookkeeping=True)


@tell.register
def _character_created(event: events.CharacterCreated, told: Told) -> Telling:
    balances = [] if event.dealt is None else [text.pips(event.dealt)]
    return Telling("🪪", f"{esc(event.who)} joins the story", balances=balances, tone=Tone.STORY)


@tell.register
def _sheet_edited(event: events.SheetEdited, told: Told) -> Telling:
    old = {line.text.rpartition(" ")[0]: line.text for line in event.removed if line.text[-1:].isdigit()}
    rescored = {line.text: old[name] for line in event.added if (name := line.text.rpartition(" ")[0]) in old}
    story = [
        *(f"{esc(before)} → **{esc(after.rpartition(' ')[2])}**" for after, before in rescored.items()),
        *(f"− ~~{esc(line)}~~" for line in event.removed if line.text not in rescored.values()),
        *(f"＋ {esc(line)}" for line in event.added if line.text not in rescored),
    ]
    return Telling("🪪", f"{esc(event.who)}'s sheet changes", story=story, bookkeeping=True)


@tell.register
def _switched(event: events.CharacterSwitched, told: Told) -> Telling:
    player = told.name(told.action.for_seat_id or told.action.seat_id)
    return Telling("🪪", f"{esc(player)} now plays {esc(event.who)}", details=[small("Twists stay with the player.")])


@tell.register
def _retired(event: events.CharacterRetired, told: Told) -> Telling:
    successor = f"{esc(event.successor)} is now the active character." if event.successor else ""
    details = [successor, small("Entering a sheet with this name brings them back.")]
    return Telling("🪪", f"{esc(event.who)} retires", details=details, tone=Tone.STORY)


@tell.register
def _cast_changed(event: events.CastChanged, told: Told) -> Telling:
    counts = [f"{text.count(n, 'NPC')} {done}" for n, done in ((event.added, "added"), (event.updated, "updated")) if n]
    more = event.added + event.updated - len(event.first)
    return Telling("🎭", ", ".join(counts), story=[text.names([*event.first, *([f"{more} more"] if more else [])])])


@tell.register
def _npc_deleted(event: events.NpcDeleted, told: Told) -> Telling:
    return Telling("🎭", f"{esc(event.who)} is deleted from the cast")


@tell.register
def _npc_revealed(event: events.NpcRevealed, told: Told) -> Telling:
    return Telling("🎭", f"{esc(event.who)} is revealed", tone=Tone.STORY)


@tell.register
def _session_started(event: events.SessionStarted, told: Told) -> Telling:
    headline = f"Session {event.number}: {esc(event.title)}" if event.title else f"Session {event.number} begins"
    details = ["Reserve is full, and everyone has a free Trivial Effect this scene."]
    if not event.dealt:
        details = ["Nobody has a character yet. Players are dealt their Twists when they `/character create`."]
    balances = [f"{text.pips(one.change.after)} {esc(one.who, 60)}" for one in event.dealt]
    return Telling("🎬", headline, details=details, balances=balances, tone=Tone.STORY, bookkeeping=True)


@tell.register
def _session_ended(event: events.SessionEnded, told: Told) -> Telling:
    details = ["`/session recap` retells it."]
    return Telling(
        "🎬", f"Session {event.number} ends", details=details, buttons=[clear_minors(told)], bookkeeping=True
    )


@tell.register
def _scene_opened(event: events.SceneOpened, told: Told) -> Telling:
    headline = f"Scene {event.number}{f': {esc(event.title)}' if event.title else ''}"
    details = ["Everyone's free Trivial Effect is back."]
    return Telling("🎬", headline, details=details, tone=Tone.STORY, buttons=[clear_minors(told)], bookkeeping=True)


@tell.register
def _undone(event: events.Undone, told: Told) -> Telling:
    what = text.dots(re.sub("(?<=.)(?=[A-Z])", " ", event.kind).capitalize(), text.names(event.concerns[:4]))
    return Telling("↩️", f"{esc(told.name(told.action.seat_id))} undoes an action", story=[what], bookkeeping=True)
