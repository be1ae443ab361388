"""How Twists, Reserve, Effects, Plots and outcomes look on every card."""

from collections.abc import Iterable

from bot.ui import Option, dots, esc
from bot.ui.cards import options_of
from bot.ui.text import names
from engine.play.shared import naming
from engine.records.events import Balance, EffectNote, Progress
from engine.records.rows import PlotState, Scene, Session
from engine.rules import MOST_TWISTS, Change, Kind, Level, Outcome, Payout, Sheet

SIGNS = {Kind.ADVANTAGE: "▲", Kind.COMPLICATION: "▼"}


def pips(twists: int, bound: int = 0, bound_to: object = None) -> str:
    return dots(f"{'●' * twists}{'○' * (MOST_TWISTS - twists)}\xa0**{of_ten(twists)}**", bound_twists(bound, bound_to))


def bound_twists(bound: int, theme: object = None) -> str:
    return f"{bound} bound{f' to {esc(theme, 60)}' if theme else ''}" if bound else ""


def purse(change: Change) -> str:
    lost = "" if not change.lost else f"{change.lost} lost to the cap" if change.after else "none left to take"
    return dots(pips(change.after, change.bound), f"was {change.before}" if change.amount else "", lost)


def reserve_pips(left: int, most: int) -> str:
    return f"Reserve {'◆' * left}{'◇' * (most - left)}" if most else "No Reserve"


def reserve(left: int, most: int) -> str:
    return f"{reserve_pips(left, most)} {left} of {most}" if most else reserve_pips(left, most)


def named_purse(balance: Balance) -> str:
    return f"**{esc(balance.who)}**\n{purse(balance.change)}"


def effect_name(level: Level, kind: Kind) -> str:
    return f"{level.title()} {kind.title()}"


def effect(note: EffectNote, most: int = 1_000, *, whose: bool = True) -> str:
    holder = f"{esc(note.on or 'The world')}: " if whose else ""
    head = f"{SIGNS[note.kind]} {holder}**{effect_name(note.level, note.kind)}**"
    return dots(head, esc(effect_words(note), most))


def effect_words(note: EffectNote) -> str:
    """One that nobody has described is known by its conflict, and the goal in it."""
    if note.description or not note.opponent:
        return str(note.description or "")
    return f"{'over' if note.kind is Kind.ADVANTAGE else 'from'} {note.opponent}" + (
        f" (“{note.goal}”)" if note.goal else ""
    )


def payout(paid: Payout, core_value: object) -> str:
    """`Moderate 5 − Tech 2 + Freedom 1 = +4`"""
    working = f"{paid.level.title()} {paid.level.price} − Tech {paid.tech}"
    if paid.held:
        working = f"({working}, at least {paid.floor})"
    return f"{working}{f' + {esc(core_value)} {paid.bonus}' if paid.bonus else ''} = +{paid.amount}"


def progress(plot: Progress) -> str:
    if not plot.price:
        return f"**{plot.state}**"
    filled = 10 * plot.twists // plot.price or int(plot.twists > 0)
    state = "" if plot.state is PlotState.OPEN else f"**{plot.state}**"
    return dots(f"{'▰' * filled}{'▱' * (10 - filled)} {plot.twists} of {plot.price}", state)


def verdict(outcome: Outcome, winner: object) -> str:
    wording = "{} for {}" if outcome in (Outcome.NARROW, Outcome.DECISIVE) else "{}: {} wins"
    return wording.format(outcome.label, esc(winner, 120)) if winner else outcome.label


def of_ten(twists: int | None) -> str:
    return f"{twists}/{MOST_TWISTS}"


def sides(lineup: Iterable[Iterable[object]], most: int = 60) -> str:
    return " vs ".join(names(side, most) for side in lineup)


def titled(word: str, row: Session | Scene) -> str:
    """`Scene 2: The vault`"""
    return f"{word} {row.number}{f': {esc(row.title)}' if row.title else ''}"


def json_file(name: str, data: bytes, compressed: bool) -> tuple[str, bytes]:
    return f"{name}.json{'.gz' if compressed else ''}", data


def theme_options(sheet: Sheet) -> list[Option]:
    return options_of(naming.theme_choices(sheet)) or [Option("none", "No Themes on this sheet")]
