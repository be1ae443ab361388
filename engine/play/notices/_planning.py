"""Comparing who should have a notice with who has one: which messages to post, and which to edit."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import timedelta

from engine.play.board.links import SCROLLED_AFTER
from engine.play.notices._awaited import Request, need_of, requests
from engine.play.notices._places import Places
from engine.play.notices._told import News, is_escalation, news_of
from engine.play.shared.table import Table
from engine.play.shared.waits import Need
from engine.records import events
from engine.records.events.downtime import TimePassed
from engine.records.rows import Pace, Seat
from engine.store import log, notices
from engine.store.notices import Standing
from engine.store.outbox import Pending

REMIND_AFTER = timedelta(days=1)
# For so long a notice of something done is struck through if that is undone, and blanked by an erasure.
_KEPT_FOR = timedelta(days=14)
# **Step it down** carries the level that it sets, so its notice is drawn again after any of these, or its undo.
_CHANGING_EFFECTS = (events.EffectChanged, events.EffectsCleared, TimePassed)


@dataclass
class Notice:
    """What one message says: the `news`, to those `told` of it, and a line for each request."""

    guild_id: int
    news: News | None = None
    told: list[Seat] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    is_reminder: bool = False
    # What a posted message asked for, and whether a newer one asks for some of that now.
    asked_for: list[Need] = field(default_factory=list)
    is_replaced: bool = False


@dataclass
class Post:
    """A new message. If its channel refuses it, `fallback_id` is one that is just as safe for all whom it mentions."""

    notice: Notice
    channel_id: int
    fallback_id: int | None
    rows: list[Standing] = field(default_factory=list)


@dataclass(frozen=True)
class Edit:
    notice: Notice
    channel_id: int
    message_id: int


@dataclass
class Plan:
    edits: list[Edit] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)
    # Waits of which nobody needs a message, and the keys of the rows that are finished with.
    silent: list[Standing] = field(default_factory=list)
    ended: set[str] = field(default_factory=set)


class Planner:
    """For one look at one game. `table` has no secrets, and `nudgers` are the users who have just nudged."""

    def __init__(self, table: Table, untold: list[Pending], nudgers: Collection[int]) -> None:
        self._table, self._now, self._nudgers = table, table.caller.at, nudgers
        self._guild_id = table.caller.guild_id or 0
        self._places = Places(table)
        self._standing = notices.standing(table.ledger)
        self._wanted = requests(table)
        self._origins = {pending.action_id: pending.channel_id for pending in untold}
        logged = filter(None, (log.get(table.ledger, pending.action_id) for pending in untold))
        self._news = [news_of(table, one, self._origins[one.action.id]) for one in logged]
        self._posts: dict[tuple[str, int], Post] = {}
        self._plan = Plan()

    def plan(self) -> Plan:
        due = {key: request for key, request in self._wanted.items() if self._is_due(key)}
        new = {key: request for key, request in self._wanted.items() if key not in due and self._is_new(key, request)}
        for news in self._news:
            self._tell(news, awaited={request.seat.id for request in new.values() if self._cause(request) is news})
        for key, request in new.items():
            self._ask(key, request)
        self._remind(due)
        self._plan.posts = list(self._posts.values())
        self._bring_up_to_date(replaced={*due, *new})
        return self._plan

    def _is_new(self, key: str, request: Request) -> bool:
        row = self._standing.get(key)
        return row is None or request.nudged_at not in (None, row.nudged_at)

    def _is_due(self, key: str) -> bool:
        row = self._standing.get(key)
        by_post = self._table.game.pace is Pace.BY_POST
        return bool(row and by_post and row.to_remind and self._now - row.since >= REMIND_AFTER)

    def _cause(self, request: Request) -> News | None:
        """The last action on the awaited thing or, failing that, the last of all."""
        on_it = [news for news in self._news if news.subject == request.waits[0].subject]
        return next(reversed(on_it or self._news), None)

    def _can_be_pinged(self, seat: Seat) -> bool:
        return self._table.game.pings and not seat.absent

    def _post(self, action_id: str, channel_id: int, seat: Seat | None) -> Post:
        """One message serves everyone who is told of one change in one channel."""
        fresh = Post(Notice(self._guild_id), channel_id, fallback_id=self._origins.get(action_id))
        post = self._posts.setdefault((action_id, channel_id), fresh)
        if seat and post.fallback_id and not self._places.is_open_to(post.fallback_id, seat):
            post.fallback_id = None
        return post

    def _tell(self, news: News, awaited: set[str]) -> None:
        action = news.receipt.action
        if news.receipt.undone or f"{action.id}/" in self._standing:
            return
        origin, placed = self._origins[action.id], False
        for seat in self._table.seated_at(news.seat_ids):
            # A request says enough by itself, unless the stakes changed too.
            concerned = seat.id not in awaited or bool(news.stakes) or is_escalation(action.event)
            row = Standing(f"{action.id}/{seat.id}", seat.id, news.subject.ref, action.id, self._now, is_wait=False)
            if not concerned or not self._can_be_pinged(seat) or self._knows_the_stakes(seat, news):
                continue
            placed = True
            if row.key not in self._standing and (channel_id := self._places.to_tell(seat, origin)):
                post = self._post(action.id, channel_id, seat)
                post.notice.news = news
                post.notice.told.append(seat)
                post.rows.append(row)
        if news.out_of_view and origin and not placed:
            post = self._post(action.id, origin, None)
            post.notice.news = news
            post.rows.append(Standing(f"{action.id}/", "", news.subject.ref, action.id, self._now, is_wait=False))

    def _knows_the_stakes(self, seat: Seat, news: News) -> bool:
        """At a live table, someone who was told of a conflict's stakes a moment ago is still watching its card."""
        event = news.receipt.event
        if self._table.game.pace is Pace.BY_POST or news.out_of_view:
            return False
        if not isinstance(event, events.ConflictStep | events.ConflictResolved):
            return False
        if is_escalation(event):
            return False
        earlier = [*self._standing.values(), *(row for post in self._posts.values() for row in post.rows)]
        recent = (row for row in earlier if not row.is_wait and self._now - row.since < SCROLLED_AFTER)
        return any((row.seat_id, row.ref) == (seat.id, news.subject.ref) for row in recent)

    def _ask(self, key: str, request: Request) -> None:
        wait, seat, earlier = request.waits[0], request.seat, self._standing.get(key)
        cause = None if earlier else self._cause(request)
        action_id = cause.receipt.action.id if cause else wait.subject.ref
        row = Standing(
            key=key,
            seat_id=seat.id,
            ref=wait.subject.ref,
            action_id=action_id,
            since=earlier.since if earlier else self._now,
            is_wait=True,
            to_remind=earlier.to_remind if earlier else True,
            nudged_at=request.nudged_at,
        )
        # Whoever made the wait has just seen it. A GM still has to be told that its player is away.
        made_it = cause.receipt.action.seat_id == seat.id if cause else seat.user_id in self._nudgers
        channel_id = self._places.to_tell(
            seat, wait.card.channel_id if wait.card else None, self._origins.get(action_id)
        )
        if channel_id and self._can_be_pinged(seat) and (request.absent or not made_it):
            post = self._post(action_id, channel_id, seat)
            post.notice.requests.append(request)
            post.rows.append(row)
        else:
            self._plan.silent.append(row)

    def _remind(self, due: dict[str, Request]) -> None:
        rows = {key: replace(self._standing[key], action_id="", to_remind=False) for key in due}
        reachable = {key: request for key, request in due.items() if self._can_be_pinged(request.seat)}
        cards = [request.waits[0].card for request in reachable.values()]
        nearby = {card.channel_id for card in cards if card}
        seats = [request.seat for request in reachable.values()]
        channel_id = self._places.to_tell_all(seats, *(nearby if len(nearby) == 1 else ())) if seats else None
        for key, request in due.items():
            if channel_id and key in reachable:
                post = self._post("", channel_id, request.seat)
                post.notice.is_reminder = True
                post.notice.requests.append(request)
                post.rows.append(rows[key])
            else:
                self._plan.silent.append(replace(rows[key], channel_id=None, message_id=None))

    def _bring_up_to_date(self, replaced: set[str]) -> None:
        """Draw again each message that asks for something, or whose news may no longer be true."""
        by_message: defaultdict[tuple[int, int], list[Standing]] = defaultdict(list)
        for row in self._standing.values():
            is_over = row.key not in self._wanted if row.is_wait else self._now - row.since > _KEPT_FOR
            if is_over:
                self._plan.ended.add(row.key)
            if row.channel_id and row.message_id:
                by_message[row.channel_id, row.message_id].append(row)
        actions = [news.receipt.action for news in self._news]
        undone = {action.undoes for action in actions}
        erased = any(isinstance(action.event, events.Erased) for action in actions)
        done_or_undone = [(news.taken_back or news.receipt).event for news in self._news]
        effects_changed = any(isinstance(event, _CHANGING_EFFECTS) for event in done_or_undone)
        for (channel_id, message_id), rows in by_message.items():
            tells_a_gm = any(self._table.need(Seat, row.seat_id).gm for row in rows if row.seat_id)
            if (
                erased
                or rows[0].action_id in undone
                or any(row.is_wait for row in rows)
                or (effects_changed and tells_a_gm)
            ):
                self._plan.edits.append(Edit(self._as_it_stands(rows, replaced), channel_id, message_id))

    def _as_it_stands(self, rows: list[Standing], replaced: set[str]) -> Notice:
        told = [row for row in rows if not row.is_wait]
        logged = log.get(self._table.ledger, told[0].action_id) if told else None
        return Notice(
            guild_id=self._guild_id,
            news=news_of(self._table, logged, None) if logged else None,
            told=[self._table.need(Seat, row.seat_id) for row in told if row.seat_id],
            requests=[
                request
                for key, request in self._wanted.items()
                if key not in replaced and any(row.key == key for row in rows)
            ],
            is_reminder=not rows[0].action_id,
            asked_for=sorted({need_of(row.key) for row in rows if row.is_wait}, key=lambda need: need.value),
            is_replaced=any(row.key in replaced for row in rows),
        )
