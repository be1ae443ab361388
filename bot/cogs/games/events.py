"""A game's channels, GMs and settings changing."""

from bot.cogs.characters import ways_in
from bot.cogs.scenes.homes import homeless_warning
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Tone, esc, small
from engine.records import events
from engine.records.rows import Pace
from engine.rules import ThemeComplications

SETTINGS = {
    ThemeComplications.INDIRECT: "A Theme's Complication reaches other characters only through the world.",
    ThemeComplications.NPCS: "A Theme's Complication may name an NPC, but never another player's character.",
}
PACES = {
    Pace.LIVE: "The GM resolves a conflict whenever the table has spoken.",
    Pace.BY_POST: "A conflict waits until everyone is **Ready**, and a wait is reminded of after a day.",
}


@event_text.register
def _created(event: events.GameCreated, receipt: AnyReceipt) -> EventText:
    steps = [
        f"{esc(receipt.name(receipt.action.seat_id))} is the GM. Next:",
        "1. Each player gets a character: `/character pick`, `/character build` or `/character create`.",
        "2. The GM deals Twists with `/session start`.",
        "3. Play! `/help` knows where you are.",
    ]
    return EventText("🌌", f"{esc(event.name)} begins", details=steps, tone=Tone.STORY, buttons=ways_in())


@event_text.register
def _imported(event: events.GameImported, receipt: AnyReceipt) -> EventText:
    details = ["Its characters, cast and history are all here. `/status` shows where it stands."]
    details += homeless_warning(event.homeless)
    return EventText("🌌", f"{esc(event.name)} was imported", details=details, tone=Tone.STORY, bookkeeping=True)


@event_text.register
def _linked(event: events.ChannelLinked, receipt: AnyReceipt) -> EventText:
    if event.linked:
        return EventText(
            "🔗", f"A channel joins {esc(event.name)}", details=["It can be played here now."], bookkeeping=True
        )
    details = ["Nothing of the game is lost. `/game link` brings it to any channel."]
    return EventText("🔗", f"A channel leaves {esc(event.name)}", details=details, bookkeeping=True)


@event_text.register
def _gm_changed(event: events.GmChanged, receipt: AnyReceipt) -> EventText:
    headline = f"{esc(receipt.name(event.seat_id))} is {'now' if event.gm else 'no longer'} a GM"
    return EventText(
        "🎩", headline, details=[small(f"By {esc(receipt.name(receipt.action.seat_id))}")], bookkeeping=True
    )


@event_text.register
def _setting(event: events.SettingChanged, receipt: AnyReceipt) -> EventText:
    setting = event.theme_complications
    if event.pace:
        pings = "" if event.pings is None else small(f"pings: {'on' if event.pings else 'off'}")
        details = [PACES[event.pace], pings]
        return EventText("⚙️", f"The pace is now {event.pace}", details=details, bookkeeping=True)
    if event.pings is not None:
        return EventText("⚙️", f"Pings are {'on' if event.pings else 'off'}", bookkeeping=True)
    return EventText("⚙️", f"theme-complications is now {setting}", details=[SETTINGS[setting]], bookkeeping=True)


@event_text.register
def _erased(event: events.Erased, receipt: AnyReceipt) -> EventText:
    story = [f"{esc(receipt.name(event.new_gm_id))} is now the GM."] if event.new_gm_id else []
    return EventText("🔒", "Someone erased their data", story=story, bookkeeping=True)
