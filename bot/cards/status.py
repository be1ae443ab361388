"""How things stand: `/twists`, `/status`, `/effects` and `/plot list`."""

from bot.cards import conflict_text, text
from bot.cards.model import Button, Card, Menu, Option, Tone, menus, paged, turners
from bot.cards.presses import Do, Press
from bot.cards.text import cut, dots, esc, small
from engine.play.conflicts.view import sides
from engine.play.effects import EffectList, EffectView
from engine.play.plots import PlotView
from engine.play.status import Hand, MyHand, Status, Threads
from engine.records.base import Who
from engine.records.rows import Origin

_BETWEEN_SESSIONS = "Between sessions. Twists are dealt at `/session start`."
_EFFECTS_A_PAGE = 25


def _free_effect(hand: Hand) -> str:
    return "free Effect ready" if hand.free_effect else "free Effect used"


def _immunities(hand: Hand) -> list[str]:
    return [f"🛡️ Immune to {esc(hazard, 200)}" for hazard in hand.immunities]


def my_hand(mine: MyHand) -> Card:
    hand, character = mine.hand, mine.hand.character
    heading = f"### {esc(character.name)}"
    effects = [
        dots(
            _effect(one, 200, whose=one.effect.character_id != character.id),
            "🍳 willing" if one.effect.willing else "",
        )
        for one in mine.effects
    ]
    if hand.twists is None:
        return Card([heading, _BETWEEN_SESSIONS, *effects], Tone.SPEND, private=True)
    reserve = text.reserve(hand.reserve, character.sheet.most_reserve)
    forms = (("Theme", Do.THEME), ("Complication", Do.COMPLICATION), ("Immunity", Do.IMMUNITY))
    lines = [heading, text.pips(hand.twists), dots(reserve, _free_effect(hand)), *_immunities(hand), *effects]
    return Card(lines, Tone.SPEND, [[Button(label, Press(do, character.id)) for label, do in forms]], private=True)


def _hand(hand: Hand) -> str:
    name = f"**{esc(hand.character.name)}** · {esc(hand.player)}"
    if hand.twists is None:
        return name
    reserve = text.reserve(hand.reserve, hand.character.sheet.most_reserve)
    return "\n".join([name, text.pips(hand.twists), small(reserve, _free_effect(hand)), *_immunities(hand)])


def _effect(one: EffectView, most: int, *, whose: bool = False) -> str:
    """One that nobody has described is known by where it came from."""
    source = f"from {esc(one.effect.source, 60)}" if one.effect.source and not one.note.description else ""
    through = (
        f"via {esc(one.effect.through, 60)}" if one.effect.origin is Origin.CONFLICT and one.effect.through else ""
    )
    return dots(text.effect(one.note, most, whose=whose), " ".join(text.lines(source, through)))


def _by_holder(effects: list[EffectView], most: int) -> list[str]:
    """Players first, and each one's heaviest first."""
    held: dict[Who | None, list[str]] = {}
    for one in sorted(effects, key=lambda one: (not one.on_player, str(one.note.on), -one.note.level.price)):
        held.setdefault(one.note.on, []).append(_effect(one, most))
    return [line for who, lines in held.items() for line in (f"__{esc(who or 'The world')}__\n{lines[0]}", *lines[1:])]


def threads(found: Threads, most: int = 200) -> list[str]:
    sections = {
        "Open Effects": _by_holder(found.effects, most),
        "Plots": [f"🧩 {esc(plot.name)}\n{text.progress(plot)}" for plot in found.plots],
        "Open conflicts": [
            f"⚔️ {text.sides(sides(view))}\n{conflict_text.awaiting(view, 40)}" for view in found.conflicts
        ],
    }
    return [line for title, lines in sections.items() if lines for line in (f"\n**{title}**\n{lines[0]}", *lines[1:])]


def status(found: Status, page: int = 0) -> Card:
    when = _BETWEEN_SESSIONS
    if found.session and found.scene:
        moments = (("Session", found.session), ("Scene", found.scene))
        when = dots(*(f"{name} {one.number}{f': {esc(one.title)}' if one.title else ''}" for name, one in moments))
    hands = [_hand(hand) for hand in found.hands] or ["Nobody has a character yet. `/character create` makes one."]
    pending = [f"💀 {esc(who)} is in peril: {esc(hazard, 200)}" for who, hazard in found.perils]
    pending += [f"🍀 {esc(who)} has yet to answer: {esc(offer, 200)}" for who, offer in found.offers]
    heading = [f"### 🌌 {esc(found.game)}", small(when)]
    lines, buttons = paged(heading, [*hands, *pending, *threads(found.threads)], Press(Do.STATUS_PAGE), page)
    conflicts = [
        Option(view.id, " vs ".join(cut(", ".join(map(str, side)), 45) for side in sides(view)))
        for view in found.threads.conflicts
    ]
    return Card(lines, Tone.STORY, [*menus("Call up a conflict", Press(Do.CALL_UP), conflicts), buttons])


def _origin(one: EffectView, now: int | None) -> str:
    effect = one.effect
    through = f", via {esc(effect.through, 100)}" if effect.through else ""
    origin = {
        Origin.THEME: f"Theme of {esc(effect.source, 60)}{through}",
        Origin.TAKEN: "Taken willingly",
        Origin.BAD_LUCK: "Bad Luck, accepted",
        Origin.CONFLICT: f"Conflict with {esc(effect.source, 60)}{through}",
        Origin.CUTSCENE: "A cutscene",
        Origin.GM: "From the GM",
    }[effect.origin]
    when = f"session {effect.session}" if effect.session and effect.session != now else ""
    return small(origin, when, "hidden NPC" if one.hidden else "")


def _entry(one: EffectView, now: int | None) -> str:
    return "\n".join(text.lines(text.effect(one.note), text.quote(one.effect.details), _origin(one, now)))


def effects(found: EffectList, page: int = 0) -> Card:
    entries = [_entry(one, found.session) for one in found.effects]
    # A page ends when its text is full, or the menu beside it is.
    sizes = [
        len(part[at : at + _EFFECTS_A_PAGE])
        for part in text.pages(entries, text.ROOM - 100)
        for at in range(0, len(part), _EFFECTS_A_PAGE)
    ] or [0]
    page = min(page, len(sizes) - 1)
    shown = slice(sum(sizes[:page]), sum(sizes[: page + 1]))
    options = [
        Option(
            one.effect.id,
            f"{cut(one.note.on or 'The world', 60)}: {text.effect_name(one.note.level, one.note.kind)}",
            str(one.note.description or ""),
        )
        for one in found.effects[shown]
        if one.may_clear
    ]
    lines = text.lines(
        "### Open Effects",
        entries[shown] or "None.",
        small(f"Page {page + 1} of {len(sizes)}") if len(sizes) > 1 else "",
    )
    everything = [Button("Clear all", Press(Do.CLEAR_ALL, found.of))] if found.of and found.for_gm and options else []
    menu = [Menu("Clear Effects", Press(Do.CLEAR), options, several=True)] if options else []
    return Card(
        lines,
        controls=[*menu, [*turners(Press(Do.EFFECTS_PAGE, found.of or ""), page, len(sizes)), *everything]],
        private=True,
    )


def _plot(one: PlotView) -> str:
    lead = f"led by {esc(one.lead, 32)}" if one.lead else ""
    return f"**{esc(one.progress.name, 100)}**\n{dots(text.progress(one.progress), lead)}"


def plots(found: list[PlotView]) -> Card:
    lines = [_plot(one) for one in found] or ["None yet. The GM starts one with `/plot start`."]
    return Card(["### 🧩 Plots", *lines], Tone.STORY)
