"""A notice as a plain message, in words that make sense on a lock screen."""

import re
from collections.abc import Iterable

from bot.cogs.board import needs
from bot.cogs.conflicts import story
from bot.cogs.effects import EffectAction
from bot.cogs.shared import call_up_button
from bot.cogs.shared.event_text import AnyReceipt, event_text
from bot.cogs.shared.live import link
from bot.ui import Button, CustomId
from bot.ui.escaping import as_inert, inert
from bot.ui.plain import MOST_CHARACTERS, Plain
from engine.play.notices._awaited import Request
from engine.play.notices._planning import Notice
from engine.play.notices._told import News, is_escalation
from engine.play.shared.waits import Need
from engine.records import events
from engine.records.events.projects import ProjectChanged, ProjectEnded, ProjectTimed
from engine.records.rows import Seat
from engine.records.subjects import AWAITING, Posted

_NAME, _WORDS = 32, 60
# Discord lets one message notify at most so many users.
_MOST_PINGS = 100


def message(notice: Notice) -> Plain:
    groups = _grouped(notice.requests)
    told = [seat for seat in notice.told if seat.user_id]
    lines = ["⏰ Still waiting after a day:"] if notice.is_reminder and groups else []
    if notice.news:
        lines.append(_line(told, _news(notice.news), notice.guild_id, notice.news.card))
    for group in groups:
        lines.append(_line([request.seat for request in group], _ask(group), notice.guild_id, group[0].waits[0].card))
    seats = [*told, *(request.seat for request in notice.requests)]
    pings = list(dict.fromkeys(seat.user_id for seat in seats if seat.user_id))[:_MOST_PINGS]
    return Plain(_fitted(lines, pings) or _over(notice), pings, _buttons(notice))


def _over(notice: Notice) -> str:
    """It names nobody, because the message is forgotten after this and an erasure couldn't reach it."""
    what = " or ".join(needs.NEEDS[need].on_the_board for need in notice.asked_for)
    request = f"request {what}" if what else "notice"
    return f"-# ↪️ This {request} has a newer notice." if notice.is_replaced else f"-# ✓ This {request} is over."


def _grouped(requests: list[Request]) -> list[list[Request]]:
    """Those who are asked for the same thing share a line."""
    groups: dict[object, list[Request]] = {}
    for request in requests:
        wait = request.waits[0]
        about = () if wait.need in (Need.GOAL, Need.RESOLVE) else wait.about
        groups.setdefault((wait.need, wait.subject, about, request.absent, wait.seat_id is None), []).append(request)
    return list(groups.values())


def _mentions(user_ids: Iterable[int | None]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in dict.fromkeys(user_ids) if user_id)


def _line(seats: list[Seat], said: str, guild_id: int, card: Posted | None) -> str:
    mentions = _mentions(seat.user_id for seat in seats)
    addressed = f"{mentions}, {re.sub('^The GM', 'the GM', said)}" if mentions else said[:1].upper() + said[1:]
    return f"{addressed} {link('Open', guild_id, card)}" if card else addressed


def _fitted(lines: list[str], pings: list[int]) -> str:
    """If there is too much to say, everyone is still mentioned, and **Me** has the rest."""
    content = "\n".join(lines)
    if len(content) <= MOST_CHARACTERS:
        return content
    return f"{_mentions(pings[:80])}, the game has something for you. `/twists` shows what."


def _listed(things: Iterable[object], most: int) -> str:
    names = list(dict.fromkeys(map(str, things)))
    shown = [inert(name, most) for name in names[:2]]
    rest = len(names) - len(shown)
    return f"{', '.join(shown)} and {rest} more" if rest else " and ".join(shown)


def _sentence(words: str) -> str:
    return words if words.endswith((".", "?", "!", "…")) else f"{words}."


def _ask(group: list[Request]) -> str:
    request, wait = group[0], group[0].waits[0]
    who = _listed((one.who for one in request.waits), _NAME)
    about = _listed(wait.about, _WORDS if len(wait.about) == 1 else _NAME)
    several = wait.seat_id is not None and not request.absent and len(group) > 1
    characters = len({one.who for one in request.waits})
    asked = _sentence(needs.sentence(wait, who, about, several=several, characters=characters))
    return f"{inert(request.absent.name, _NAME)} is away: {asked}" if request.absent else asked


def _news(news: News) -> str:
    receipt = news.receipt
    if receipt.undone:
        return f"this was undone: ~~{_headline(receipt)}~~"
    if news.taken_back:
        undoer = inert(receipt.name(receipt.action.seat_id), _NAME)
        return _sentence(f"{undoer} undid {_undone(news.taken_back)}")
    return " ".join(filter(None, [_sentence(_without_its_card(receipt)), _stakes(news)]))


def _undone(receipt: AnyReceipt) -> str:
    match event := receipt.event:
        case events.ConflictOpened():
            return f"the start of a conflict: {as_inert(story.title(event.title, event.sides), 2 * _WORDS)}"
        case events.ConflictResolved():
            return f"the result of a conflict: {_headline(receipt)}"
        case events.SceneOpened():
            return f"the move to {_headline(receipt)}"
    return f"this: {_headline(receipt) if events.completed_plot(event) else _without_its_card(receipt)}"


def _headline(receipt: AnyReceipt) -> str:
    return as_inert(event_text(receipt.event, receipt).in_brief, 2 * _WORDS)


def _without_its_card(receipt: AnyReceipt) -> str:
    """Most headlines can be read alone. These lean on the rest of their card, so they are said another way."""
    event, headline = receipt.event, _headline(receipt)
    if plot := events.completed_plot(event):
        return f"a Plot was completed: {inert(plot.name, _WORDS)}"
    match event:
        case events.SessionStarted(number=number, title=title):
            return f"session {number} has begun{f': {inert(title, _WORDS)}' if title else ''}"
        case events.AwayChanged(away=False):
            return f"{inert(receipt.name(receipt.action.seat_id), _NAME)} marked you as back"
        case events.SceneOpened():
            return f"you go to {headline}"
        case events.ConflictOpened():
            return f"you are in a conflict: {as_inert(story.title(event.title, event.sides), 2 * _WORDS)}"
        case events.ConflictResolved():
            return f"a conflict is resolved: {headline}"
        case events.ThemeUsed() | events.ImmunityBought() if event.counters:
            return f"{inert(event.who, _NAME)} softens “{inert(event.counters, _WORDS)}”"
        case ProjectChanged() | ProjectTimed() | ProjectEnded():
            return f"{headline}: {inert(event.project.name, _WORDS)}"
    return headline


def _stakes(news: News) -> str:
    """They are as that action left them, so a later change doesn't make them false."""
    levels = {inert(who, _NAME): level.title() if level else "nothing" for who, level in news.stakes.items()}
    if len(levels) == 1:
        ((who, level),) = levels.items()
        if not news.no_worse:
            return f"After that, {who} would suffer {level}."
        if is_escalation(news.receipt.event):
            return f"{who} would still suffer {level}."
        return f"After that, {who} would inflict less."
    listed = ", ".join(f"{who} {level}" for who, level in levels.items())
    return f"The stakes after that: {listed}." if levels else ""


def _buttons(notice: Notice) -> list[Button]:
    """For the GM to rule on a softened Complication, and for the first wait that has no card to link to."""
    buttons = []
    if wait := next((request.waits[0] for request in notice.requests if request.waits[0].card is None), None):
        has_a_card = wait.subject.kind in AWAITING
        buttons = [call_up_button(wait.subject)] if has_a_card else needs.NEEDS[wait.need].buttons(wait)
    news = notice.news
    effect = news.softened if news and not news.receipt.undone else None
    if effect and (lower := effect.level.stepped(-1)):
        buttons.append(Button("Step it down", CustomId(EffectAction.STEP, effect.id, detail=lower)))
        buttons.append(Button("Clear it", CustomId(EffectAction.CLEAR, effect.id)))
    return buttons
