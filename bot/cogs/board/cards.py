"""`/twists` and `/status`."""

from bot.cogs.board import BoardAction
from bot.cogs.conflicts import ConflictAction
from bot.cogs.conflicts import layout as conflict_layout
from bot.cogs.shared import display
from bot.cogs.twists import TwistAction
from bot.ui import Button, Card, CustomId, Option, Tone, cut, dots, esc, small, text
from bot.ui.cards import menus, paged
from engine.play.conflicts.view import sides
from engine.play.shared.open_effects import EffectView
from engine.play.status import Hand, MyHand, Status, Threads
from engine.records.base import Who
from engine.records.rows import Origin

_BETWEEN_SESSIONS = "Between sessions. Twists are dealt at `/session start`."


def _free_effect(hand: Hand) -> str:
    return "free Effect ready" if hand.free_effect else "free Effect used"


def _immunities(hand: Hand) -> list[str]:
    return [f"🛡️ Immune to {esc(hazard, 200)}" for hazard in hand.immunities]


def my_hand(mine: MyHand) -> Card:
    hand, character = mine.hand, mine.hand.character
    heading = f"### {esc(character.name)}"
    effects = []
    for view in mine.effects:
        line = _effect(view, 200, whose=view.effect.character_id != character.id)
        effects.append(dots(line, "🍳 willing" if view.effect.willing else ""))
    if hand.twists is None:
        return Card([heading, _BETWEEN_SESSIONS, *effects], Tone.SPEND, private=True)
    reserve = display.reserve(hand.reserve, character.sheet.most_reserve)
    forms = (
        ("Theme", TwistAction.THEME),
        ("Complication", TwistAction.COMPLICATION),
        ("Immunity", TwistAction.IMMUNITY),
    )
    lines = [heading, display.pips(hand.twists), dots(reserve, _free_effect(hand)), *_immunities(hand), *effects]
    return Card(
        lines, Tone.SPEND, [[Button(label, CustomId(action, character.id)) for label, action in forms]], private=True
    )


def _hand(hand: Hand) -> str:
    name = f"**{esc(hand.character.name)}** · {esc(hand.player)}"
    if hand.twists is None:
        return name
    reserve = display.reserve(hand.reserve, hand.character.sheet.most_reserve)
    return "\n".join([name, display.pips(hand.twists), small(reserve, _free_effect(hand)), *_immunities(hand)])


def _effect(view: EffectView, most: int, *, whose: bool = False) -> str:
    """One that nobody has described is known by where it came from."""
    source = f"from {esc(view.effect.source, 60)}" if view.effect.source and not view.note.description else ""
    through = (
        f"via {esc(view.effect.through, 60)}" if view.effect.origin is Origin.CONFLICT and view.effect.through else ""
    )
    return dots(display.effect(view.note, most, whose=whose), " ".join(text.lines(source, through)))


def _by_holder(effects: list[EffectView], most: int) -> list[str]:
    """Players first, and each one's heaviest first."""
    held: dict[Who | None, list[str]] = {}
    for view in sorted(effects, key=lambda view: (not view.on_player, str(view.note.on), -view.note.level.price)):
        held.setdefault(view.note.on, []).append(_effect(view, most))
    return [line for who, lines in held.items() for line in (f"__{esc(who or 'The world')}__\n{lines[0]}", *lines[1:])]


def threads(found: Threads, most: int = 200) -> list[str]:
    sections = {
        "Open Effects": _by_holder(found.effects, most),
        "Plots": [f"🧩 {esc(plot.name)}\n{display.progress(plot)}" for plot in found.plots],
        "Open conflicts": [
            f"⚔️ {display.sides(sides(view))}\n{conflict_layout.awaiting(view, 40)}" for view in found.conflicts
        ],
    }
    return [line for title, lines in sections.items() if lines for line in (f"\n**{title}**\n{lines[0]}", *lines[1:])]


def status(found: Status, page: int = 0) -> Card:
    when = _BETWEEN_SESSIONS
    if found.session and found.scene:
        when = dots(display.titled("Session", found.session), display.titled("Scene", found.scene))
    hands = [_hand(hand) for hand in found.hands] or ["Nobody has a character yet. `/character create` makes one."]
    pending = [f"💀 {esc(who)} is in peril: {esc(hazard, 200)}" for who, hazard in found.perils]
    pending += [f"🍀 {esc(who)} has yet to answer: {esc(offer, 200)}" for who, offer in found.offers]
    heading = [f"### 🌌 {esc(found.game)}", small(when)]
    lines, buttons = paged(heading, [*hands, *pending, *threads(found.threads)], CustomId(BoardAction.PAGE), page)
    conflicts = [
        Option(view.id, " vs ".join(cut(", ".join(map(str, side)), 45) for side in sides(view)))
        for view in found.threads.conflicts
    ]
    return Card(lines, Tone.STORY, [*menus("Call up a conflict", CustomId(ConflictAction.CALL_UP), conflicts), buttons])
