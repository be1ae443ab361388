"""The text of a conflict's card, laid out for a phone: a block for each participant, with one fact on a line."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from bot.cogs.conflicts import brawl, stakes, story
from bot.cogs.shared import display
from bot.ui import RULE, dots, esc, small, text
from engine.play.conflicts.view import ConflictView, ParticipantView, even, sides
from engine.play.conflicts.waits import awaited
from engine.play.shared.waits import Need
from engine.records.conflicts import ConflictState
from engine.rules.twists import STRONG_CORE_VALUE

# The room for a name, from the most to the least. A card uses the first with which it fits.
_NAME_ROOMS = (130, 60, 30, 16)
_NAME = _NAME_ROOMS[0]
# Each block says whether its player is ready, so the last line needn't name many.
_NAMED_AS_NOT_READY = 2
# A message holds 40 components, and a separator between two blocks takes two of them.
_MOST_SEPARATED = 6
# A forecast adds its own notes below.
_QUICK_ROOM = text.ROOM - 1_000
_SUBTLE = "🤫 Subtle: act only on what the character knows, Themes aside"
_WAITING = {
    Need.APPROACH: "⏳ Waiting for an **Approach** from {}",
    Need.GOAL: "⚠️ Goals clashed. Waiting for a new **Goal** from {}",
    Need.READY: "⏳ Not **Ready**: {}",
    Need.RESOLVE: "⏳ Waiting for {} to **Resolve**",
}


def _by_hand(participant: ParticipantView) -> str:
    """The table should know when a player's numbers aren't from their sheet."""
    used = participant.approach
    picks = (used.core_value, used.profession, used.capability) if used and participant.seat_id else ()
    return "scores by hand" if any(pick and pick.score and not pick.name for pick in picks) else ""


def approach(participant: ParticipantView, most: int = _NAME) -> str:
    if participant.helper or not participant.ready:
        return ""
    if participant.approach is None:
        return esc(participant.profession or "", most)
    picks = (participant.approach.core_value, participant.approach.profession, participant.approach.capability)
    named = (esc(pick.name, most) for pick in picks if pick and pick.name)
    return ", ".join(text.lines(named, _by_hand(participant)))


def _crowd(participant: ParticipantView) -> str:
    return f" ×{participant.headcount:,}" if participant.headcount > 1 else ""


def name(view: ConflictView, participant: ParticipantView, most: int = _NAME) -> str:
    """The line that heads a participant's block."""
    head = f"{stakes.mark(participant)} **{esc(participant.who, most)}**{_crowd(participant)}"
    is_ready = view.by_post and view.state is ConflictState.OPEN and participant.id in view.accepted
    return dots(
        head, "helps" if participant.helper else stakes.total(view, participant), "✅ Ready" if is_ready else ""
    )


def _goals(view: ConflictView, participant: ParticipantView, most: int) -> list[str]:
    """Their goal unless a teammate above has the same, and under a side's first also those of its helpers."""
    side = [mate for mate in view.participants if mate.side == participant.side]
    fighting = [mate for mate in side if not mate.helper]
    above = fighting[: fighting.index(participant)]
    speaking = [participant] if above else [participant, *(mate for mate in side if mate.helper)]
    shown = {str(mate.goal) for mate in above if mate.goal}
    goals = dict.fromkeys(str(mate.goal) for mate in speaking if mate.goal and str(mate.goal) not in shown)
    return [f"🎯 {esc(goal, 3 * most + 10)}" for goal in goals]


def _helpers(view: ConflictView, participant: ParticipantView, most: int) -> str:
    """Helpers are named once, under the first of their side who fights."""
    side = [mate for mate in view.participants if mate.side == participant.side]
    helpers = [f"{mate.who}{_crowd(mate)}" if _crowd(mate) else mate.who for mate in side if mate.helper]
    first = next(mate for mate in side if not mate.helper)
    return f"helped by {text.names(helpers, most)}" if helpers and participant is first else ""


def _block(view: ConflictView, participant: ParticipantView, most: int, *, prompting: bool, brief: bool) -> list[str]:
    if participant.helper:
        return [name(view, participant, most)]
    # A resolved card has the goals at its top.
    goals = [] if view.story else _goals(view, participant, most)
    if prompting and view.pairings and participant in view.aimless and not view.clashed:
        goals = [small("No goal yet" if view.by_post else "No goal yet: aloud is fine")]
    own, helpers = view.pairings_of(participant), small(_helpers(view, participant, most))
    if len(view.pairings) <= 1:
        sums = map(small, stakes.workings(*own[0]) if own else [])
        return text.lines(name(view, participant, most), goals, sums, small(approach(participant, most)), helpers)
    blows = brawl.tallies(view, participant) if brief else brawl.lines(view, participant, most)
    counted = f"{text.count(len(participant.counted), 'Effect')} counted" if participant.counted else ""
    # A single blow names their Profession. With none listed, or several, it gets a line.
    named = len(own) == 1 and blows and not brief
    profession = f"via {esc(participant.profession, most)}" if participant.profession and not named else ""
    small_print = map(small, (profession, counted, _by_hand(participant)))
    return text.lines(name(view, participant, most), goals, blows, small_print, helpers)


def _body(view: ConflictView, most: int, *, prompting: bool, brief: bool) -> Iterator[str]:
    """Side by side. Helpers have a line of their own only where nobody on their side fights."""
    fighting = {participant.side for participant in view.opposed}
    shown = [one for one in view.participants if not one.helper or one.side not in fighting]
    in_order = sorted(shown, key=lambda participant: participant.side)
    separator = [RULE] if len(view.pairings) > 1 and len(shown) <= _MOST_SEPARATED else []
    for participant in in_order:
        yield from (*separator, *_block(view, participant, most, prompting=prompting, brief=brief))
    yield from _duel(view, most)
    if brief:
        yield small("**Details** has every pairing")


def _duel(view: ConflictView, most: int) -> list[str]:
    """What the two in a conflict's only pairing do to each other."""
    if len(view.pairings) != 1:
        return []
    there, back = view.pairings[0]
    recorded = view.state is ConflictState.RESOLVED
    return [stakes.blow(strike, alone=True, most=most, naming_profession=recorded) for strike in (back, there)]


def _gauge(view: ConflictView) -> str:
    return stakes.gauge(view.deciding) if view.deciding else ""


def _heading(view: ConflictView, most: int) -> list[str]:
    secret = small("🔒 Secret: only GMs see this") if view.gm_only else ""
    if view.story:
        told = story.tell(view.story, most)
        resolved = small("Resolved", told.verdict)
        return text.lines(f"### 🏁 {told.title}", secret, told.outcome, told.escalation, told.narration, resolved)
    verdict = small(f"So far: {stakes.verdict(view.deciding)}") if view.deciding else ""
    return text.lines(f"### ⚔️ {story.title(view.title, sides(view), most)}", secret, verdict, _gauge(view))


def _awaiting(view: ConflictView, most: int) -> list[str]:
    needed, lines = awaited(view), []
    for need in dict.fromkeys(need for need, _ in needed):
        everyone = [participant for their_need, participant in needed if their_need is need]
        players = [esc(one.who, most) for one in everyone if one.seat_id and not one.away]
        if need is Need.READY and len(players) > _NAMED_AS_NOT_READY:
            players = [text.count(len(players), "character")]
        run_by_gm = [one.who for one in everyone if one.away or not one.seat_id]
        gm = [f"the GM ({text.names(run_by_gm, most)})"] if run_by_gm else []
        lines.append(_WAITING[need].format(", ".join([*players, *gm])))
    if any(need is Need.APPROACH and participant.helper for need, participant in needed):
        lines.append(small("On a team, whoever chooses first leads"))
    return lines or [_WAITING[Need.RESOLVE].format("the GM")]


def _price_of_escalating(view: ConflictView) -> list[str]:
    """It gives up its row once someone has escalated, so that the card grows no taller."""
    in_use = (one.approach.core_value for one in view.opposed if one.seat_id and one.approach)
    possible = any(pick and pick.score >= STRONG_CORE_VALUE for pick in in_use)
    shown = possible and view.pairings and not any(one.escalated for one in view.participants)
    return [small("**Escalate**: 1 Reserve, and all suffer more")] if shown else []


def _notes(view: ConflictView, most: int) -> list[str]:
    """Why the blows aren't what the outcome's name would suggest, and what else the table should bear in mind."""
    is_open = view.state is ConflictState.OPEN
    escalating = [participant.who for participant in view.participants if participant.escalated]
    shielded = dict.fromkeys(strike.on.who for strike in view.strikes if strike.shielded)
    away = [participant.who for participant in view.participants if participant.away]
    return text.lines(
        f"🔥 {text.names(escalating, most)} escalated" if escalating and is_open else "",
        small(f"Infrastructure softens blows on {text.names(shielded, most)}") if shielded else "",
        small("Highly parallel") if view.parallel else "",
        small(_SUBTLE) if view.subtle and is_open else "",
        f"💤 Away: {text.names(away, most)}" if away and is_open else "",
    )


def _within(lines: Iterable[str], room: int) -> list[str] | None:
    """The lines, if they fit. It stops at the first that doesn't, since a brawl's are slow to write."""
    found = []
    for line in lines:
        room -= text.size([line])
        if room < 0:
            return None
        found.append(line)
    return found


def _fullest(draw: Callable[[int, bool], Iterable[str]], room: int) -> list[str]:
    """The fullest drawing that fits. `draw` takes the room for a name, and whether a brawl's stakes are to be brief."""
    for brief in (False, True):
        for most in _NAME_ROOMS:
            if lines := _within(draw(most, brief), room):
                return lines
    return text.fit(list(draw(_NAME_ROOMS[-1], True)), room)


def lines_of(view: ConflictView, room: int = text.ROOM, *, prompting: bool = True) -> list[str]:
    """The card's lines, with names and words cut only as far as it takes to fit."""
    if view.state is ConflictState.CANCELLED:
        refund = small("Nobody suffers, and Reserve paid this session is back.")
        return ["⚔️ **Conflict cancelled**", esc(view.title) if view.title else display.sides(sides(view)), refund]
    prompting = prompting and view.state is ConflictState.OPEN

    def draw(most: int, brief: bool) -> Iterable[str]:
        body = _body(view, most, prompting=prompting, brief=brief)
        prompts = [*_price_of_escalating(view), *_awaiting(view, most)] if prompting else []
        return chain(_heading(view, most), body, _notes(view, most), prompts)

    return _fullest(draw, room)


def quick(view: ConflictView, heading: str = "") -> list[str]:
    """An answer that is no card. It names its own outcome and no other, so that a glance can't mistake one."""
    verdict = stakes.verdict(view.deciding) if view.deciding else ""
    top = text.lines(f"### ⚔️ {dots(heading, verdict)}", f"**{esc(view.title)}**" if view.title else "", _gauge(view))
    distance = text.lines(small(stakes.distance(view.deciding, naming_next=False)) if view.deciding else "")

    def draw(most: int, brief: bool) -> Iterable[str]:
        return chain(top, _body(view, most, prompting=False, brief=brief), _notes(view, most), distance)

    return _fullest(draw, _QUICK_ROOM)


def details(view: ConflictView) -> list[str]:
    """A block for each participant, and one for each pairing."""
    blocks = []
    for participant in view.participants:
        goal = f"🎯 {esc(participant.goal)}" if participant.goal else ""
        counted = [
            small(f"{text.signed(one.size)} {esc(one.name or one.kind.title(), 80)}") for one in participant.counted
        ]
        lines = text.lines(name(view, participant), goal, small(approach(participant)), counted)
        blocks.append("\n".join(text.fit(lines, 3_000)))
    if steps := len({participant.side for participant in view.participants if participant.escalated}):
        blocks.append(f"🔥 Escalation makes every Complication {text.count(steps, 'step')} worse")
    for both in view.pairings:
        lines = ["", *stakes.outcomes(both)]
        if even(both) and view.state is ConflictState.OPEN:
            lines += text.lines(small(stakes.distance(both[0])))
        for strike, other in (both, both[::-1]):
            sums = stakes.workings(strike, other) or [f"total {stakes.span([strike.attack, other.defence])}"]
            lines += [f"{stakes.mark(strike.by)} {esc(strike.by.who, 120)}: {working}" for working in sums]
        blocks.append("\n".join([*lines, *(stakes.blow(strike, alone=False) for strike in both[::-1])]))
    return blocks
