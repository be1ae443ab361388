"""The instant death cutscene's card and form."""

from bot.cards import receipts, text
from bot.cards.model import Card, Choose, Form, Option, Place, Tone, Write, note
from bot.cards.presses import Do, Press
from bot.cards.tellings.effects import cutscene_buttons
from bot.cards.text import esc, small
from engine.play import limits
from engine.play.cutscenes import Cutscene, Escape, Means, Opened, Way
from engine.records.rows import Fate

_FATES = {Fate.IN_PERIL: "⏳ {} is in peril", Fate.SAVED: "✅ {} is safe", Fate.ACCEPTED: "💀 {} accepts their fate"}
_MEANS = {
    Means.THEME: "Theme",
    Means.IMMUNITY: "Plot Immunity through",
    Means.IMMUNITY_HELD: "Already immune to",
    Means.ADVANTAGE_HELD: "Advantage in hand:",
}


def _card(cutscene: Cutscene, place: Place, pings: tuple[int, ...] = ()) -> Card:
    first = cutscene.parts[0][1]
    lines = text.lines(
        "### 💀 Instant death cutscene",
        text.quote(first.hazard),
        f"Getting out takes a **{first.level.title()}** Effect ({text.count(first.level.price, 'Twist')}).",
        small("Your Theme, an ally's, or Plot Immunity. Accepting your fate is a Critical Complication."),
        (
            text.dots(_FATES[peril.fate].format(f"**{esc(who)}**"), esc(peril.how or "", 120))
            for who, peril in cutscene.parts
        ),
    )
    in_peril = any(peril.fate is Fate.IN_PERIL for _, peril in cutscene.parts)
    buttons = cutscene_buttons(first.cutscene_id) if in_peril else []
    undo = receipts.undo_button(cutscene.receipt) if place is Place.NEW else []
    return Card(lines, Tone.CONFLICT, [[*buttons, *undo]], place=place, pings=pings)


def opened(result: Opened) -> list[Card]:
    left_out = [f"🛡️ {esc(who)} has Plot Immunity to this, and was left out." for who in result.immune]
    aside = [*left_out, *receipts.immunity_warnings(result.warnings)]
    return [_card(result.cutscene, Place.NEW, result.user_ids), *([note(*aside)] if aside else [])]


def settled(cutscene: Cutscene) -> list[Card]:
    return [receipts.receipt(cutscene.receipt), _card(cutscene, Place.REFRESH)]


def _way(way: Way) -> Option:
    return Option(way.value, f"{_MEANS[way.means]} {text.cut(way.through, 60)} · {way.cost or 'free'}")


def escape(found: Escape) -> Form:
    ways = [_way(way) for way in found.ways]
    hint = text.cut(found.saviour.name, 60) + f" has {found.twists}/10."
    return Form(
        f"Save {found.victim.name}",
        Press(Do.SAVE, found.peril.cutscene_id, found.victim.id),
        [
            Choose("how", "How", ways, [ways[0].value], hint),
            Write("description", "What happens", limits.DESCRIPTION, required=False, long=True),
        ],
    )
