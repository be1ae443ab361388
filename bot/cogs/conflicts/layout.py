"""The text of a conflict's card, laid out for a phone: a line for each participant, and small print under it."""

from bot.cogs.conflicts import stakes
from bot.cogs.shared import display
from bot.ui import dots, esc, small, text
from engine.play.conflicts.view import ConflictView, ParticipantView, choosing, even, sides
from engine.records.conflicts import ConflictState

_NAME = 130
_SUBTLE = "🤫 Subtle: act only on what the character knows, Themes aside"


def approach(participant: ParticipantView, most: int = _NAME) -> str:
    if participant.helper or not participant.ready:
        return ""
    if participant.approach is None:
        return esc(participant.profession or "", most)
    picks = (participant.approach.core_value, participant.approach.profession, participant.approach.capability)
    by_hand = participant.seat_id and any(pick and pick.score and not pick.name for pick in picks)
    named = ", ".join(esc(pick.name, most) for pick in picks if pick and pick.name)
    return dots(named, "scores by hand" if by_hand else "")


def _crowd(participant: ParticipantView) -> str:
    return f" ×{participant.headcount:,}" if participant.headcount > 1 else ""


def name(participant: ParticipantView, most: int = _NAME) -> str:
    head = f"{stakes.mark(participant)} **{esc(participant.who, most)}**{_crowd(participant)}"
    return dots(head, "helps" if participant.helper else "", "🔥 escalates" if participant.escalated else "")


def _goal(participant: ParticipantView, most: int) -> str:
    return f"🎯 {esc(participant.goal, 3 * most + 10)}" if participant.goal else ""


def _helpers(view: ConflictView, participant: ParticipantView, most: int) -> str:
    """Named once, under the first of their side who fights."""
    side = [mate for mate in view.participants if mate.side == participant.side]
    helpers = [f"{mate.who}{_crowd(mate)}" for mate in side if mate.helper]
    first = next(mate for mate in side if not mate.helper)
    return f"helped by {text.names(helpers, most)}" if helpers and participant is first else ""


def _participant(view: ConflictView, participant: ParticipantView, most: int) -> list[str]:
    head, own = dots(name(participant, most), stakes.total(view, participant)), stakes.pairings_of(view, participant)
    goal, helpers = _goal(participant, most), _helpers(view, participant, most)
    if len(view.pairings) <= 1:
        state = "" if own else "✓ ready" if participant.ready else ""
        sums = stakes.workings(*own[0]) if own else []
        return text.lines(dots(head, state, goal), small(*sums, approach(participant, most), helpers))
    if len(own) == 1:
        result, standing = stakes.exchange(own[0], 2 * most), stakes.standing(own[0][0]) if even(own[0]) else ""
    else:
        result, standing = stakes.summary(own, most), stakes.tally(view, participant)
    via = f"via {esc(participant.profession, most)}" if participant.profession else ""
    counted = f"{text.count(len(participant.counted), 'Effect')} counted" if participant.counted else ""
    return text.lines(dots(head, result), small(standing, via, counted, helpers, goal))


def _in_order(view: ConflictView) -> list[ParticipantView]:
    """Side by side. Helpers have a line of their own only where nobody on their side fights."""
    fighting = {participant.side for participant in view.opposed}
    shown = [
        participant for participant in view.participants if not participant.helper or participant.side not in fighting
    ]
    return sorted(shown, key=lambda participant: participant.side)


def _body(view: ConflictView, most: int) -> list[str]:
    lines = []
    for participant in _in_order(view):
        lines += [name(participant, most)] if participant.helper else _participant(view, participant, most)
    if len(view.pairings) == 1:
        there, back = both = view.pairings[0]
        lines += ["", *([stakes.gauge(there)] if even(both) else [])]
        lines += [stakes.blow(strike, alone=True, most=most) for strike in (back, there)]
    return lines


def _heading(view: ConflictView) -> list[str]:
    verdict = stakes.verdict(view.deciding) if view.deciding else ""
    if view.state is ConflictState.RESOLVED:
        narration = f"> {esc(view.narration, 1_200)}" if view.narration else ""
        return text.lines(f"### 🏁 {dots('Resolved', verdict)}", narration)
    if not view.pairings:
        return ["### ⚔️ Conflict: choose approaches"]
    return [f"### ⚔️ As it stands · {verdict}" if verdict else "### ⚔️ The stakes"]


def awaiting(view: ConflictView, most: int) -> str:
    def whom(participants: list[ParticipantView]) -> str:
        run = [participant.who for participant in participants if not participant.seat_id]
        named = [esc(participant.who, most) for participant in participants if participant.seat_id]
        return ", ".join([*named, *([f"the GM ({text.names(run, most)})"] if run else [])])

    if view.unready:
        awaited = choosing(view.participants)
        leads = ". On a team, whoever chooses first leads" if len(awaited) > len(view.unready) else ""
        return f"⏳ Waiting for an **Approach** from {whom(awaited)}{leads}"
    return f"⏳ Waiting for {whom(view.undecided) if view.players_only else 'the GM'} to **Resolve**"


def _notes(view: ConflictView, most: int, *, naming_next: bool = True) -> list[str]:
    """How close it is, and why the blows aren't what the outcome's name would suggest."""
    steps = len({participant.side for participant in view.participants if participant.escalated})
    shielded = dict.fromkeys(strike.on.who for strike in view.strikes if strike.shielded)
    undecided = view.state is ConflictState.OPEN
    return [
        stakes.distance(view.deciding, naming_next=naming_next) if view.deciding and undecided else "",
        f"🔥 Escalated: every Complication is {text.count(steps, 'step')} worse" if steps else "",
        f"Infrastructure softens blows on {text.names(shielded, most // 2)}" if shielded else "",
        "highly parallel" if view.parallel else "",
        _SUBTLE if view.subtle and undecided else "",
    ]


def _footer(view: ConflictView, most: int, *, prompting: bool) -> list[str]:
    if not prompting or view.state is not ConflictState.OPEN:
        return text.lines(small(*_notes(view, most)))
    aimless = text.names((participant.who for participant in view.aimless), most // 2) if view.pairings else ""
    return text.lines(
        small(*_notes(view, most), f"No goal yet from {aimless}: aloud is fine" if aimless else ""),
        dots("⚠️ Goals clashed, so pick new ones" if view.clashed else "", awaiting(view, most // 2)),
    )


def lines_of(view: ConflictView, room: int = text.ROOM, *, prompting: bool = True) -> list[str]:
    """With names and words cut only as far as it takes to fit."""
    if view.state is ConflictState.CANCELLED:
        refund = small("Nobody suffers, and Reserve paid this session is back.")
        return ["⚔️ **Conflict cancelled**", display.sides(sides(view)), refund]
    for most in (_NAME, 80, 50, 36, 24, 16):
        lines = [*_heading(view), *_body(view, most), *_footer(view, most, prompting=prompting)]
        if text.fit(lines, room) == lines:
            break
    return lines


def quick(view: ConflictView, title: str = "") -> list[str]:
    """It names its own outcome and no other, so that a glance can't mistake one."""
    heading = f"### ⚔️ {dots(title, stakes.verdict(view.deciding) if view.deciding else '')}"
    body = next(
        (lines for most in (_NAME, 50) if text.size(lines := _body(view, most)) < text.ROOM - 1_000), _body(view, 16)
    )
    return [heading, *body, *text.lines(small(*_notes(view, 50, naming_next=False)))]


def details(view: ConflictView) -> list[str]:
    """A block for each participant, and one for each pairing."""
    blocks = [
        "\n".join(text.lines(dots(name(participant), _goal(participant, 300)), small(approach(participant))))
        for participant in view.participants
    ]
    for both in view.pairings:
        lines = ["", *stakes.outcomes(both)]
        for strike, other in (both, both[::-1]):
            total = " · ".join(stakes.workings(strike, other)) or f"total {stakes.span([strike.attack, other.defence])}"
            lines.append(f"{stakes.mark(strike.by)} {esc(strike.by.who, 120)}: {total}")
        blocks.append("\n".join([*lines, *(stakes.blow(strike, alone=False) for strike in both[::-1])]))
    return blocks
