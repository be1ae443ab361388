"""How things stand: `/twists`, `/status`, `/effects` and `/plot list`."""

from bot.cards import text
from bot.cards.model import Button, Card, Menu, Option, Tone, menus, paged, turners
from bot.cards.presses import Do, Press
from bot.cards.text import cut, dots, esc, small
from engine.play.effects import EffectList, EffectView
from engine.play.plots import PlotView
from engine.play.status import Hand, MyHand, Status, Threads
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
            text.effect(one.note, 200, whose=one.effect.character_id != character.id),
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


def threads(found: Threads, most: int = 200) -> list[str]:
    sections = {
        "Open Effects": [text.effect(one.note, most) for one in found.effects],
        "Plots": [f"🧩 {esc(plot.name)}\n{text.progress(plot)}" for plot in found.plots],
        "Open conflicts": [f"⚔️ {text.sides(sides)}" for sides in found.conflicts.values()],
    }
    return [line for title, lines in sections.items() if lines for line in (f"\n**{title}**\n{lines[0]}", *lines[1:])]


def status(found: Status, page: int = 0) -> Card:
    when = _BETWEEN_SESSIONS
    if found.session and found.scene:
        moments = (("Session", found.session), ("Scene", found.scene))
        when = dots(*(f"{name} {one.number}{f': {esc(one.title)}' if one.title else ''}" for name, one in moments))
    hands = [_hand(hand) for hand in found.hands] or ["Nobody has a character yet. `/character create` makes one."]
    heading = [f"### 🌌 {esc(found.game)}", small(when)]
    lines, buttons = paged(heading, [*hands, *threads(found.threads)], Press(Do.STATUS_PAGE), page)
    conflicts = [
        Option(one, " vs ".join(cut(", ".join(map(str, side)), 45) for side in sides))
        for one, sides in found.threads.conflicts.items()
    ]
    return Card(lines, Tone.STORY, [*menus("Call up a conflict", Press(Do.CALL_UP), conflicts), buttons])


def _origin(one: EffectView) -> str:
    effect = one.effect
    through = f" ({esc(effect.through, 100)})" if effect.through else ""
    origin = {
        Origin.THEME: f"{esc(effect.source, 60)}'s Theme{through}",
        Origin.TAKEN: "Taken willingly",
        Origin.BAD_LUCK: "Bad Luck, accepted",
        Origin.CONFLICT: f"Conflict with {esc(effect.source, 60)}{through}",
        Origin.CUTSCENE: "A cutscene",
        Origin.GM: "From the GM",
    }[effect.origin]
    when = f"session {effect.session}" if effect.session else ""
    return small(origin, when, "hidden NPC" if one.hidden else "")


def _entry(one: EffectView) -> str:
    return "\n".join(text.lines(text.effect(one.note), text.quote(one.effect.details), _origin(one)))


def effects(found: EffectList, page: int = 0) -> Card:
    entries = [_entry(one) for one in found.effects]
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
    menu = [Menu("Clear Effects", Press(Do.CLEAR, found.of or ""), options, several=True)] if options else []
    return Card(
        lines, controls=[*menu, turners(Press(Do.EFFECTS_PAGE, found.of or ""), page, len(sizes))], private=True
    )


def _plot(one: PlotView) -> str:
    lead = f"led by {esc(one.lead, 32)}" if one.lead else ""
    return f"**{esc(one.progress.name, 100)}**\n{dots(text.progress(one.progress), lead)}"


def plots(found: list[PlotView]) -> Card:
    lines = [_plot(one) for one in found] or ["None yet. The GM starts one with `/plot start`."]
    return Card(["### 🧩 Plots", *lines], Tone.STORY)
