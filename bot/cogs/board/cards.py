"""The board: the whole table at a glance, with buttons that act for whoever presses them."""

from itertools import groupby

from bot.cogs.board import BoardAction
from bot.cogs.shared import display
from bot.cogs.shared.live import draw, link
from bot.cogs.twists import TwistAction
from bot.ui import RULE, Button, Card, CustomId, Place, Style, Tone, dots, esc, small, text
from bot.ui.cards import paged
from engine.play.board.views import Board, SessionOver
from engine.play.shared.waits import Need, Wait
from engine.play.twists.hands import Hand
from engine.records.subjects import Shown, Subject

BETWEEN_SESSIONS = "Between sessions. Twists are dealt at `/session start`."
ICONS = {Need.APPROACH: "⚔️", Need.RESOLVE: "⚔️", Need.ANSWER: "🍀", Need.SAVE: "💀", Need.GOAL: "⚔️", Need.READY: "⚔️"}
_NEEDS = {
    Need.APPROACH: "to choose an approach",
    Need.RESOLVE: "to resolve",
    Need.ANSWER: "to answer Bad Luck",
    Need.SAVE: "to escape peril",
    Need.GOAL: "to give a new goal",
    Need.READY: "to be ready",
}
MOST_PLAYERS, _MOST_WAITS = 8, 3


def spending(character_id: str = "") -> list[Button]:
    actions = {"Theme": TwistAction.THEME, "Complication": TwistAction.COMPLICATION, "Immunity": TwistAction.IMMUNITY}
    return [Button(label, CustomId(action, character_id)) for label, action in actions.items()]


def bonus_reserve(hand: Hand) -> str:
    return f"+{hand.bonus_reserve} for {esc(hand.character.sheet.bonus_reserve, 60)}" if hand.bonus_reserve else ""


def _hand(hand: Hand) -> str:
    name, player = f"**{esc(hand.character.name)}**", esc(hand.player, 32)
    if hand.twists is None:
        return dots(name, player)
    immunities = f"🛡️ Immune to {text.names(hand.immunities[:2], 40)}" if hand.immunities else ""
    bound = display.bound_twists(hand.bound, hand.bound_to)
    reserve = display.reserve_pips(hand.reserve, hand.character.sheet.most_reserve)
    rest = small(player, bound, reserve, bonus_reserve(hand), "free Effect" * hand.free_effect, immunities)
    return f"{name} {display.pips(hand.twists)}\n{rest}"


def _hands(board: Board) -> list[str]:
    """The first of each scene comes under its heading."""
    lines, last = [], None
    for hand in board.hands:
        scene, heading = board.apart.get(hand.character.seat_id), ""
        if scene and scene != last:
            home = f"<#{scene.channel_id}>" if scene.channel_id else ""
            heading = dots(f"🎬 **{display.titled('Scene', scene)}**", home) + "\n"
        lines.append(heading + _hand(hand))
        last = scene
    return lines


def _awaited(board: Board) -> list[str]:
    """A line for each thing that waits."""
    lines = []
    for _, group in groupby(board.waits, lambda wait: wait.subject):
        waits: list[Wait] = list(group)
        whom = dict.fromkeys(str(wait.who) if wait.seat_id else "the GM" for wait in waits)
        need = link(_NEEDS[waits[0].need], board.guild_id, waits[0].card)
        lines.append(f"{ICONS[waits[0].need]} Waiting for {text.names(list(whom)[:6], 40)} {need}")
    return lines[:_MOST_WAITS]


@draw.register
def card(board: Board) -> Card:
    when = BETWEEN_SESSIONS
    if board.session and board.scene:
        scene = "the party is split" if board.apart else display.titled("Scene", board.scene)
        when = dots(display.titled("Session", board.session), scene)
    hands = _hands(board) or ["Nobody has a character yet. **Me** makes one."]
    unlisted = f"…and {len(hands) - MOST_PLAYERS} more, under **More**" * (len(hands) > MOST_PLAYERS)
    awaited, still_open = _awaited(board), board.open
    counted = {"open Effect": still_open.effects, "open conflict": still_open.conflicts, "Plot": still_open.plots}
    waiting = len({wait.subject for wait in board.waits}) > len(awaited)
    rest = text.lines(
        awaited, small(*(text.count(count, noun) for noun, count in counted.items() if count), "more waiting" * waiting)
    )
    lines = [
        f"### 🌌 {esc(board.game)}",
        small(when),
        RULE,
        *hands[:MOST_PLAYERS],
        *text.lines(small(unlisted)),
        *([RULE, *rest] if rest else []),
    ]
    own = [
        Button("Me", CustomId(BoardAction.ME), Style.MAIN),
        Button("More", CustomId(BoardAction.MORE, detail=_session_of(board))),
    ]
    controls = [[*(spending() if board.session else []), *own]]
    return Card(lines, Tone.STORY, controls, shows=board.subject, pin=board.subject.kind is Shown.BOARD)


def _session_of(board: Board) -> str:
    """On the button, so that a press can tell a session's board from a channel's."""
    return board.subject.ref if board.subject.kind is Shown.BOARD else ""


def players(board: Board, page: int) -> Card:
    """For a party too big for the board."""
    lines, buttons = paged(["### Players"], _hands(board), CustomId(BoardAction.PLAYERS), page)
    again = CustomId(BoardAction.PLAYERS, detail=str(page))
    return Card(lines, Tone.STORY, [buttons], private=True, place=Place.HERE, again=again)


@draw.register
def _over(view: SessionOver) -> Card:
    lines = [
        f"🎬 **{display.titled('Session', view.session)}** is over.",
        small("`/session recap` retells it, and `/status` shows the table."),
    ]
    return Card(lines, shows=Subject(Shown.BOARD, str(view.session.number)))
