"""The board: the whole table at a glance, with buttons that act for whoever presses them."""

from itertools import groupby

from bot.cogs.board import BoardAction
from bot.cogs.board.needs import NEEDS
from bot.cogs.shared import display
from bot.cogs.shared.live import draw, link
from bot.cogs.twists import TwistAction
from bot.ui import RULE, Button, Card, CustomId, Place, Style, Tone, esc, small, text
from bot.ui.paging import paginate
from engine.play.board.views import MOST_PLAYERS, Board, SessionOver
from engine.play.twists.hands import Hand
from engine.records.subjects import Shown, Subject

BETWEEN_SESSIONS = "Between sessions. Twists are dealt at `/session start`."
_MOST_WAITS = 3


def spending(character_id: str = "") -> list[Button]:
    actions = {"Theme": TwistAction.THEME, "Complication": TwistAction.COMPLICATION, "Immunity": TwistAction.IMMUNITY}
    return [Button(label, CustomId(action, character_id)) for label, action in actions.items()]


def resources(hand: Hand) -> list[str]:
    """What a player holds beside their Twists, a line for each."""
    sheet = hand.character.sheet
    free_effect = "free Effect ready" if hand.free_effect else "free Effect used"
    return text.lines(
        display.bound_twists(hand.bound, hand.bound_to),
        f"Reserve {hand.reserve} of {sheet.most_reserve}, {free_effect}",
        f"+{hand.bonus_reserve} Reserve for {esc(sheet.bonus_reserve, 60)}" if hand.bonus_reserve else "",
    )


def _hand(hand: Hand, *, away: bool) -> str:
    name = f"**{esc(hand.character.name)}** ({esc(hand.player, 32)}{', away' if away else ''})"
    if hand.twists is None:
        return name
    immunities = f"🛡️ Immune to {text.names(hand.immunities, 30, first=2)}" if hand.immunities else ""
    twists = f"{display.pips(hand.twists)} Twists"
    return "\n".join(text.lines(name, twists, map(small, [*resources(hand), immunities])))


def _hands(board: Board) -> list[str]:
    """The first of each scene comes under its heading."""
    lines, last = [], None
    for hand in board.hands:
        scene, heading = board.apart.get(hand.character.seat_id), ""
        if scene and scene != last:
            home = f"<#{scene.channel_id}>" if scene.channel_id else ""
            heading = "\n".join([*text.lines(f"🎬 **{display.titled('Scene', scene)}**", small(home)), ""])
        lines.append(heading + _hand(hand, away=hand.character.seat_id in board.away))
        last = scene
    return lines


def _awaited(board: Board) -> list[str]:
    """A line for each thing that waits."""
    lines = []
    for _, group in groupby(board.waits, lambda wait: (wait.subject, wait.need)):
        waits = list(group)
        wording = NEEDS[waits[0].need]
        whom = dict.fromkeys(str(wait.who) if wait.seat_id else "the GM" for wait in waits)
        need = link(wording.on_the_board, board.guild_id, waits[0].card)
        lines.append(f"{wording.icon} Waiting for {text.names(whom, 40, first=4)} {need}")
    # The board looks into only the newest conflicts, and each of the others waits for something too.
    looked_into = {wait.subject for wait in board.waits if wait.subject.kind is Shown.CONFLICT}
    return text.fit(lines, first=_MOST_WAITS, total=len(lines) + board.open.conflicts - len(looked_into))


def _when(board: Board) -> list[str]:
    if not (board.session and board.scene):
        return [small(BETWEEN_SESSIONS)]
    scene = "The party is split" if board.apart else display.titled("Scene", board.scene)
    return [small(display.titled("Session", board.session)), small(scene)]


def _still_open(board: Board) -> str:
    counted = {"open Effect": board.open.effects, "open conflict": board.open.conflicts, "Plot": board.open.plots}
    listed = ", ".join(text.count(count, noun) for noun, count in counted.items() if count)
    return small(listed)


@draw.register
def card(board: Board) -> Card:
    head = [f"### 🌌 {esc(board.game)}", *_when(board), RULE]
    gms_away = [f"💤 {esc(name, 32)} (GM) is away" for name in board.gms_away]
    foot = text.lines(text.fit(gms_away, first=_MOST_WAITS), _awaited(board), _still_open(board))
    hands = _hands(board) or ["Nobody has a character yet. **Me** makes one."]
    room = text.ROOM - text.size([*head, *foot]) - 60
    shown = text.fit(hands, room, first=MOST_PLAYERS, total=len(hands) + board.more_players)
    if shown != hands:
        shown.append(small("**More** lists all the players."))
    own = [
        Button("Me", CustomId(BoardAction.ME), Style.MAIN),
        Button("More", CustomId(BoardAction.MORE, detail=_session_of(board))),
    ]
    controls = [[*(spending() if board.session else []), *own]]
    lines = [*head, *shown, *([RULE, *foot] if foot else [])]
    return Card(lines, Tone.STORY, controls, shows=board.subject, pin=board.subject.kind is Shown.BOARD)


def _session_of(board: Board) -> str:
    """On the button, so that a press can tell a session's board from a channel's."""
    return board.subject.ref if board.subject.kind is Shown.BOARD else ""


def players(board: Board, number: int) -> Card:
    """For a party too big for the board."""
    page = paginate(_hands(board), CustomId(BoardAction.PLAYERS), number)
    again = CustomId(BoardAction.PLAYERS, detail=str(number))
    return Card(["### Players", *page.lines], Tone.STORY, [page.buttons], private=True, place=Place.HERE, again=again)


@draw.register
def _over(view: SessionOver) -> Card:
    lines = [
        f"🎬 **{display.titled('Session', view.session)}** is over.",
        small("`/session recap` retells it, and `/status` shows the table."),
    ]
    return Card(lines, shows=Subject(Shown.BOARD, str(view.session.number)))
