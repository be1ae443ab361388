"""The text of a conflict's card, laid out for a phone: the bigger the fight, the less is said of each pairing."""

from bot.cogs.conflicts import stakes
from bot.cogs.shared import display
from bot.ui import dots, esc, small, text
from engine.play.conflicts.view import ConflictView, ParticipantView, even, sides
from engine.records.conflicts import ConflictState

# With more pairings than these, the card gives each participant's worst and leaves the rest to Details.
_SHOWN_PAIRINGS, _SHOWN_AGAINST_ONE = 3, 6
_NAME = 130
_SUBTLE = "🤫 Subtle: act only on what the character knows, Themes aside."


def _approach(participant: ParticipantView, most: int) -> str:
    approach = participant.approach
    if approach is None:
        return esc(participant.profession or "", most)
    picks = (approach.core_value, approach.profession, approach.capability)
    by_hand = participant.seat_id and any(pick and pick.score and not pick.name for pick in picks)
    return dots(*(esc(pick.name, most) for pick in picks if pick and pick.name), "scores by hand" if by_hand else "")


def name(participant: ParticipantView, most: int = _NAME, called: str = "") -> str:
    crowd = f" ×{participant.headcount:,}" if participant.headcount > 1 else ""
    head = f"{stakes.mark(participant)} **{esc(called or participant.who, most)}**{crowd}"
    return dots(head, "helps" if participant.helper else "", "🔥 escalates" if participant.escalated else "")


def _goal(participant: ParticipantView, most: int) -> str:
    return f"🎯 {esc(participant.goal, most)}" if participant.goal else ""


def _in_full(view: ConflictView, participant: ParticipantView, most: int = _NAME) -> list[str]:
    totals = dict.fromkeys(
        line for pairing in stakes.pairings_of(view, participant) for line in stakes.totals(*pairing)
    )
    ready = "✓ ready" if participant.ready and not participant.helper and not view.pairings else ""
    approach = small(_approach(participant, most)) if participant.ready and not participant.helper else ""
    return text.lines(dots(name(participant, most), ready), approach, totals, _goal(participant, 3 * most + 10))


def _in_brief(view: ConflictView, participant: ParticipantView, most: int) -> list[str]:
    if not stakes.pairings_of(view, participant):
        return _in_full(view, participant, most)
    head = dots(name(participant, most), stakes.total_range(view, participant), stakes.tally(view, participant))
    return text.lines(
        head,
        small(esc(participant.profession or "", most // 2)),
        _goal(participant, 3 * most),
        stakes.worst(view, participant, most // 2),
        stakes.advantages(view, participant),
    )


def _by_side(view: ConflictView) -> list[ParticipantView]:
    return sorted(view.participants, key=lambda participant: participant.side)


def _lone_opponent(view: ConflictView) -> ParticipantView | None:
    """Whom all the others face, as a party faces a crowd."""
    if not 1 < len(view.pairings) <= _SHOWN_AGAINST_ONE or not all(map(even, view.pairings)):
        return None
    facing_all = set.intersection(*({there.by.id, there.on.id} for there, _ in view.pairings))
    return view.participant(facing_all.pop()) if facing_all else None


def _against_one(view: ConflictView, opponent: ParticipantView) -> list[str]:
    """Each pairing sits under the one participant who differs in it, so no name is said twice."""
    lines = _in_full(view, opponent)
    for participant in _by_side(view):
        if participant is not opponent:
            lines += ["", *_in_full(view, participant)]
            for both in stakes.pairings_of(view, participant):
                lines += stakes.exchange(both, settled=view.state is not ConflictState.OPEN)
    return lines


def _pairing_by_pairing(view: ConflictView, *, naming_next: bool = True) -> list[str]:
    lines = [line for participant in _by_side(view) for line in _in_full(view, participant)]
    for both in view.pairings:
        settled = view.state is not ConflictState.OPEN
        lines += ["", *stakes.pairing(both, alone=len(view.pairings) == 1, settled=settled, naming_next=naming_next)]
    return lines


def _verdict(view: ConflictView) -> str:
    return stakes.verdict(view.deciding) if view.deciding else ""


def _heading(view: ConflictView) -> list[str]:
    verdict, parallel = _verdict(view), "highly parallel" if view.parallel else ""
    if view.state is ConflictState.RESOLVED:
        narration = f"> {esc(view.narration, 1_200)}" if view.narration else ""
        return text.lines(f"### 🏁 {verdict or 'Resolved'}", small("Resolved" if verdict else ""), narration)
    if not view.pairings:
        return ["### ⚔️ Conflict: choose approaches"]
    return text.lines("### ⚔️ The stakes", f"As it stands: **{verdict}**" if verdict else "", small(parallel))


def awaiting(view: ConflictView, most: int) -> str:
    def whom(participants: list[ParticipantView]) -> str:
        run = [participant.who for participant in participants if not participant.seat_id]
        named = [esc(participant.who, most) for participant in participants if participant.seat_id]
        return ", ".join([*named, *([f"the GM ({text.names(run, most)})"] if run else [])])

    if view.unready:
        return f"⏳ Waiting for an **Approach** from {whom(view.unready)}"
    return f"⏳ Waiting for {whom(view.undecided) if view.players_only else 'the GM'} to **Resolve**"


def _waiting(view: ConflictView, most: int) -> list[str]:
    aimless = text.names((participant.who for participant in view.aimless), most) if view.pairings else ""
    return text.lines(
        "⚠️ Goals clashed, so pick new ones." if view.clashed else "",
        awaiting(view, most),
        small(f"No **Goal** yet from {aimless}. Aloud is fine.") if aimless else "",
    )


def _notes(view: ConflictView, most: int) -> list[str]:
    """Why the blows aren't what the outcome's name would suggest."""
    steps = len({participant.side for participant in view.participants if participant.escalated})
    shielded = dict.fromkeys(strike.on.who for strike in view.strikes if strike.shielded)
    return text.lines(
        small(f"🔥 Escalated: every Complication is {text.count(steps, 'step')} worse.") if steps else "",
        small(f"Infrastructure softens blows on {text.names(shielded, most // 2)}.") if shielded else "",
        small(_SUBTLE) if view.subtle and view.state is ConflictState.OPEN else "",
    )


def _framed(view: ConflictView, body: list[str], most: int, *, prompting: bool) -> list[str]:
    waiting = _waiting(view, most // 2) if prompting and view.state is ConflictState.OPEN else []
    notes = [*_notes(view, most), *waiting]
    return [*_heading(view), *body, *(["", *notes] if notes else [])]


def lines_of(view: ConflictView, room: int = text.ROOM, *, prompting: bool = True) -> tuple[list[str], bool]:
    """The fullest text that fits, and whether it leaves anything for Details."""
    if view.state is ConflictState.CANCELLED:
        refund = small("Nobody suffers, and Reserve paid this session is back.")
        return ["⚔️ **Conflict cancelled**", display.sides(sides(view)), refund], False
    opponent = _lone_opponent(view)
    if opponent or len(view.pairings) <= _SHOWN_PAIRINGS:
        body = _against_one(view, opponent) if opponent else _pairing_by_pairing(view)
        if text.size(lines := _framed(view, body, _NAME, prompting=prompting)) <= room:
            return lines, False
    for most in (_NAME, 80, 50, 36, 24):
        body = [line for participant in _by_side(view) for line in _in_brief(view, participant, most)]
        if text.size(lines := _framed(view, body, most, prompting=prompting)) <= room:
            break
    return lines, True


def quick(view: ConflictView) -> list[str]:
    """It names its own outcome and no other, so that a glance can't mistake one."""
    return [f"### ⚔️ {_verdict(view)}", *_pairing_by_pairing(view, naming_next=False), *_notes(view, _NAME)]


def details(view: ConflictView) -> list[str]:
    """A block for each participant, and one for each pairing."""
    blocks = [
        "\n".join(text.lines(name(participant), small(_approach(participant, _NAME)), _goal(participant, 1_000)))
        for participant in view.participants
    ]
    for there, back in view.pairings:
        totals = [
            f"{stakes.mark(strike.by)} {line}"
            for strike, other in ((there, back), (back, there))
            for line in stakes.totals(strike, other)
        ]
        pairing = stakes.pairing((there, back), alone=False, settled=view.state is not ConflictState.OPEN)
        blocks.append("\n".join(["", *pairing, *totals]))
    return blocks
