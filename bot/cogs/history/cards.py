"""The log's pages."""

from collections.abc import Sequence
from datetime import timedelta

from bot.cogs.history import HistoryAction, matches
from bot.cogs.shared import display, receipts
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.ui import Button, Card, CustomId, Menu, Option, esc, small, text
from engine.play.history.log_pages import LogPage
from engine.play.shared.secret_changes import SecretChange
from engine.records.events import Noted

# On a page button, ahead of the session's number and the search.
NEWER, OLDER = "N", "O"
_NOT_FOUND = "No entry has all of that. Try fewer words, or just the first four letters of one."
# Entries this close together share one time. They can't be grouped by day, since a day is the reader's own.
_SAME_TIME = timedelta(hours=1)
# The title, and each entry's scene and time, are added once the entries are fitted.
_ROOM_FOR_ENTRIES = text.ROOM - 700
_ROOM_FOR_STORY = 600
_MOST_BALANCES = 12


def struck(wording: EventText) -> str:
    return f"{wording.icon} ~~{wording.headline}~~"


def entry(
    receipt: AnyReceipt, taken_back: AnyReceipt | None = None, in_secret: Sequence[SecretChange] = (), search: str = ""
) -> str:
    """One action's lines. For an undo, `taken_back` is the action that it undid."""
    wording, action = event_text(receipt.event, receipt), receipt.action
    head = f"{struck(wording)} (undone)" if receipt.undone else receipts.headline(wording)
    story = [struck(event_text(taken_back.event, taken_back))] if taken_back else text.lines(wording.story)
    # A private note's headline says that it is private.
    audience = small("GM only") if action.secret and not action.private else ""
    secret = [display.faded(change.note, ended=change.ended, mark="🔒") for change in in_secret]
    told = text.lines(head, text.quote(wording.quote), text.fit(story, _ROOM_FOR_STORY))
    matched = matches.lines(receipt, wording, "\n".join(told), search) if search else []
    body = text.lines(told, matched, text.fit(secret, _ROOM_FOR_STORY))
    return "\n".join(text.lines(body, _by(receipt, wording), _balances(receipt), small(wording.shortfall), audience))


def _by(receipt: AnyReceipt, wording: EventText) -> str:
    """Who did it, unless the headline or a balance has their name already."""
    action, by = receipt.action, receipts.acted_by(receipt)
    own_twists = [move.seat_id for move in action.moves] == [action.seat_id] and not action.for_seat_id
    return "" if own_twists or wording.headline.startswith((f"{by} ", f"{by}'s ")) else small(f"By {by}")


def _balances(receipt: AnyReceipt) -> list[str]:
    lines = [
        small(f"{esc(receipt.name(move.seat_id), 32)}: {move.before} → {display.of_ten(move.after)}")
        for move in receipt.action.moves
    ]
    return text.fit(lines, first=_MOST_BALANCES)


def log(page: LogPage, *, newer: bool = False) -> Card:
    """Long entries make a shorter page. It keeps those nearest to the page that the reader came from."""
    nearest_first = page.entries[::-1] if newer else page.entries
    every_entry = [
        entry(
            receipt,
            page.taken_back.get(receipt.action.undoes or ""),
            page.in_secret.get(receipt.action.id, ()),
            page.search,
        )
        for receipt in nearest_first
    ]
    entries = text.pages(every_entry, _ROOM_FOR_ENTRIES)[0]
    shown = nearest_first[: len(entries)]
    left_out = len(shown) < len(nearest_first)
    if newer:
        entries, shown = entries[::-1], shown[::-1]
    title = f"### 📜 Log: “{esc(page.search)}”" if page.search else "### 📜 Log"
    buttons = []
    if page.only_notes:
        title, buttons = "### 📝 Notes", [Button("Make a note", CustomId(HistoryAction.NOTE))]
    if not shown:
        return Card([title, _NOT_FOUND if page.search else "Nothing here yet."], controls=[buttons], private=True)
    if page.newer or (left_out and newer):
        buttons.append(_turn("Newer", NEWER, page, shown[0]))
    if page.older or (left_out and not newer):
        buttons.append(_turn("Older", OLDER, page, shown[-1]))
    return Card([title, *_under_headings(shown, entries)], controls=[_own_notes(page, shown), buttons], private=True)


def _turn(label: str, direction: str, page: LogPage, edge: AnyReceipt) -> Button:
    detail = f"{direction}{page.session or ''} {page.search}".strip()
    action = HistoryAction.NOTES_PAGE if page.only_notes else HistoryAction.LOG_PAGE
    return Button(label, CustomId(action, edge.action.id, page.character_id or "", detail))


def _under_headings(shown: Sequence[AnyReceipt], entries: Sequence[str]) -> list[str]:
    lines, last_scene, last_time = [], "", None
    for receipt, entry_text in zip(shown, entries, strict=True):
        action = receipt.action
        scene = f"Session {action.session}, scene {action.scene}" if action.session else "Between sessions"
        if scene != last_scene:
            lines.append(f"__{scene}__")
            last_scene = scene
        if last_time is None or abs(action.at - last_time) > _SAME_TIME:
            # Discord shows a timestamp in each reader's own zone.
            lines.append(small(f"<t:{int(action.at.timestamp())}:f>"))
            last_time = action.at
        lines.append(f"{entry_text}\n")
    return lines


def _own_notes(page: LogPage, shown: Sequence[AnyReceipt]) -> Menu:
    options = [
        Option(receipt.action.id, str(receipt.event.text), "Private" if receipt.action.private else "")
        for receipt in shown
        if isinstance(receipt.event, Noted)
        and receipt.event.has_words
        and not receipt.undone
        and receipt.action.seat_id == page.reader_id
    ]
    return Menu("Change a note of yours", CustomId(HistoryAction.SHOW_NOTE), options)
