"""The conflict's card, at each stage, and the quick answer that needs none."""

from dataclasses import replace

from bot.cards import receipts, stakes, text
from bot.cards.model import Button, Card, Controls, Place, Style, Tone, paged
from bot.cards.presses import Do, Press
from bot.cards.text import dots, esc, small
from engine.play.conflicts.card import Updated
from engine.play.conflicts.quick import Quick, Why
from engine.play.conflicts.steps import Nudge
from engine.play.conflicts.view import ConflictView, Fighter, sides
from engine.records.conflicts import ConflictState

# More pairings than this don't fit a phone, and go behind Details.
_SHOWN_PAIRINGS = 4
_WHY = {
    Why.NO_GAME: "",
    Why.NO_SESSION: "No session is running, so nothing is stored. `/session start` begins one.",
    Why.NO_CHARACTER: "You have no character in this game, so nothing is stored. `/character create` makes one.",
    Why.PREVIEW: "A preview: nothing is stored.",
}
_SUBTLE = "🤫 A subtle conflict: what only the player knows mustn't steer the character. Themes are the exception."


def _approach(fighter: Fighter, most: int) -> str:
    approach = fighter.approach
    if approach is None:
        return esc(fighter.profession or "", most)
    picks = (approach.core_value, approach.profession, approach.capability)
    by_hand = fighter.seat_id and any(pick and pick.score and not pick.name for pick in picks)
    return dots(*(esc(pick.name, most) for pick in picks if pick and pick.name), "scores by hand" if by_hand else "")


def _name(fighter: Fighter, most: int) -> str:
    crowd = f" ×{fighter.headcount:,}" if fighter.headcount > 1 else ""
    return dots(
        f"{stakes.mark(fighter)} **{esc(fighter.who, most)}**{crowd}",
        "helps" if fighter.helper else "",
        "🔥 escalates" if fighter.escalated else "",
    )


def _fighter(view: ConflictView, fighter: Fighter, most: int, *, brief: bool) -> list[str]:
    own = stakes.pairings_of(view, fighter)
    goal = f"🎯 {esc(fighter.goal, 3 * most)}" if fighter.goal else ""
    if not own:
        state = (
            ""
            if fighter.helper or view.state is not ConflictState.OPEN
            else "✓ ready"
            if fighter.ready
            else "⏳ choosing"
        )
        return text.lines(
            dots(_name(fighter, most), state), small(_approach(fighter, most)) if fighter.ready else "", goal
        )
    if not brief:
        totals = dict.fromkeys(line for pairing in own for line in stakes.totals(*pairing))
        return text.lines(_name(fighter, most), small(_approach(fighter, most)), totals, goal)
    low, high = min(there.attack for there, _ in own), max(there.attack for there, _ in own)
    total = f"**{low}**" if low == high else f"**{low}–{high}**"
    return text.lines(
        dots(_name(fighter, most), total, esc(fighter.profession or "", most // 2)),
        goal,
        stakes.worst(view, fighter, most // 2),
    )


def _heading(view: ConflictView) -> str:
    if view.state is ConflictState.CANCELLED:
        return "### ⚔️ Conflict cancelled"
    title = "Conflict" if view.pairings else "Conflict: choose approaches"
    if len(view.pairings) == 1 and stakes.even(view.pairings[0]):
        title = stakes.verdict(view.pairings[0][0])
    return f"### {'🏁' if view.state is ConflictState.RESOLVED else '⚔️'} {title}"


def _waiting(view: ConflictView, most: int) -> list[str]:
    def whom(fighters: list[Fighter]) -> str:
        run = [one.who for one in fighters if not one.seat_id]
        named = [esc(one.who, most) for one in fighters if one.seat_id]
        return ", ".join([*named, *([f"the GM ({text.names(run, most)})"] if run else [])])

    if view.unready:
        return [f"⏳ Waiting for an **Approach** from {whom(view.unready)}"]
    clash = "Goals clashed, so pick new ones. " if view.clashed else ""
    goals = f"🎯 {clash}A **Goal**, here or aloud, from {whom(view.aimless)}" if view.aimless else ""
    return text.lines(goals, f"⏳ Waiting for {whom(view.undecided) if view.players_only else 'the GM'} to **Resolve**")


def _body(view: ConflictView, most: int, *, brief: bool, prompting: bool) -> list[str]:
    if view.state is ConflictState.CANCELLED:
        return [
            _heading(view),
            text.sides(sides(view)),
            small("Nobody suffers, and Reserve paid this session is back."),
        ]
    still_open, alone = view.state is ConflictState.OPEN, len(view.pairings) == 1
    stage = "The stakes so far" if still_open else "Resolved: the Effects are on the sheets, and no Twists moved"
    steps = len({one.side for one in view.fighters if one.escalated})
    lines = text.lines(
        _heading(view),
        small(stage, "highly parallel" if view.parallel else "") if view.pairings else "",
        f"> {esc(view.narration, 1_200)}" if view.narration else "",
        (
            line
            for one in sorted(view.fighters, key=lambda one: one.side)
            for line in _fighter(view, one, most, brief=brief)
        ),
    )
    for both in () if brief else view.pairings:
        lines += ["", *stakes.pairing(both, alone=alone, distances=still_open)]
    notes = text.lines(
        small(f"🔥 Escalated: every Complication is {text.count(steps, 'step')} worse.") if steps else "",
        small(_SUBTLE) if view.subtle and still_open else "",
        _waiting(view, most // 2) if still_open and prompting else "",
    )
    return [*lines, "", *notes] if notes else lines


def layout(view: ConflictView, room: int = text.ROOM, *, prompting: bool = True) -> tuple[list[str], bool]:
    """The fullest text that fits, and whether it leaves anything for Details."""
    lines = _body(view, 130, brief=False, prompting=prompting) if len(view.pairings) <= _SHOWN_PAIRINGS else None
    if lines and text.size(lines) <= room:
        return lines, False
    for most in (130, 80, 50, 36, 24):
        if text.size(lines := _body(view, most, brief=True, prompting=prompting)) <= room:
            break
    return lines or [], True


def _controls(view: ConflictView, *, more: bool) -> Controls:
    def button(label: str, do: Do, style: Style = Style.PLAIN) -> Button:
        return Button(label, Press(do, view.id, detail=view.stakes if do is Do.RESOLVE else ""), style)

    details = [button("Details", Do.DETAILS)] if more else []
    if view.state is not ConflictState.OPEN:
        return [[button("Describe", Do.DESCRIBE), *details] if view.state is ConflictState.RESOLVED else []]
    own = [button("Approach", Do.APPROACH, Style.MAIN)]
    if view.pairings:
        own = [button("Goal", Do.GOAL), button("Escalate", Do.ESCALATE), button("Declare", Do.DECLARE)]
    resolve = button("Resolve", Do.RESOLVE, Style.MAIN if view.pairings else Style.PLAIN)
    return [
        [*own, button("Join", Do.JOIN)],
        [resolve, button("GM", Do.SCREEN), button("Nudge", Do.NUDGE), button("Cancel", Do.CANCEL), *details],
    ]


def card(view: ConflictView) -> Card:
    lines, more = layout(view)
    return Card(lines, Tone.CONFLICT, _controls(view, more=more))


def updated(result: Updated) -> Card:
    shown = replace(card(result.view), place=Place.HOME)
    if result.view.state is ConflictState.OPEN:
        return shown
    buttons = [button for row in shown.controls if isinstance(row, list) for button in row]
    return replace(shown, controls=[[*buttons, *receipts.undo_button(result.receipt)]])


def nudged(nudge: Nudge) -> Card:
    return replace(card(nudge.view), pings=nudge.user_ids)


def details(view: ConflictView, page: int = 0) -> Card:
    blocks = [
        "\n".join(text.lines(_name(one, 130), small(_approach(one, 130)), f"🎯 {esc(one.goal)}" if one.goal else ""))
        for one in view.fighters
    ]
    for there, back in view.pairings:
        totals = [
            f"{stakes.mark(one.by)} {line}"
            for one, other in ((there, back), (back, there))
            for line in stakes.totals(one, other)
        ]
        blocks.append("\n".join(["", *stakes.pairing((there, back), alone=False), *totals]))
    lines, buttons = paged(["### ⚔️ Every pairing"], blocks, Press(Do.DETAILS, view.id), page)
    return Card(lines, Tone.CONFLICT, [buttons], private=True, place=Place.HERE)


def opened(result: Quick | Updated) -> Card:
    if isinstance(result, Updated):
        return card(result.view)
    view = result.view
    fighters = [line for one in view.fighters for line in _fighter(view, one, 130, brief=False)]
    lines = [
        _heading(view),
        *fighters,
        "",
        *stakes.pairing(view.pairings[0], alone=True),
        *text.lines(small(_WHY[result.why])),
    ]
    return Card(lines, Tone.CONFLICT, private=result.why is Why.PREVIEW)
