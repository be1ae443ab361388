"""How Twists, Reserve, Effects, Plots and outcomes look on every card."""

from collections.abc import Iterable, Sequence

from bot.ui import Option, esc, small
from bot.ui.cards import options_of
from bot.ui.text import lines, names
from engine.play.shared import sheet_lines
from engine.records.events import Balance, EffectNote, Progress
from engine.records.rows import PlotState, Scene, Session
from engine.rules import MOST_TWISTS, Change, Kind, Level, Outcome, Payout, Sheet, gain

SIGNS = {Kind.ADVANTAGE: "▲", Kind.COMPLICATION: "▼"}
TABLE_READS = "The table reads this."


def pips(twists: int, bound: int = 0, bound_to: object = None) -> str:
    """`●●●●●●●●○○ 8/10`, and on a second line any that are bound."""
    return "\n".join(lines(_pips(twists), small(bound_twists(bound, bound_to))))


def _pips(twists: int) -> str:
    return f"{'●' * twists}{'○' * (MOST_TWISTS - twists)}\xa0**{of_ten(twists)}**"


def bound_twists(bound: int, theme: object = None) -> str:
    return f"{bound} bound{f' to {esc(theme, 60)}' if theme else ''}" if bound else ""


def purse(change: Change) -> str:
    """A balance after a change, with a line each for what was lost to the cap and what is bound."""
    was = f" (was {change.before})" if change.amount else ""
    lost = f"{change.lost} lost to the cap" if change.after else "None left to take"
    return "\n".join(lines(_pips(change.after) + was, lost if change.lost else "", small(bound_twists(change.bound))))


def purses(balances: Sequence[Balance]) -> list[str]:
    """A line for each of several players. Pips and a name don't fit on one row of a phone, so these have none."""
    lost = {balance: balance.change.lost if balance.change.after else 0 for balance in balances}
    each = [
        f"{esc(balance.who, 60)} **{of_ten(balance.change.after)}**{f' ({over} lost)' if over else ''}"
        for balance, over in lost.items()
    ]
    total = sum(lost.values())
    return lines(each, small(f"{total} lost to the cap") if total else "")


def shortfall(balances: Sequence[Balance]) -> str:
    """How much of an amount that was given, or taken, didn't change hands."""
    lost = sum(balance.change.lost for balance in balances)
    capped = any(balance.change.lost and balance.change.after for balance in balances)
    return f"{lost} {'lost to the cap' if capped else 'not there to take'}" if lost else ""


def cap_warning(twists: int | None, amount: int) -> str:
    """What a gain would really come to, if the cap would eat some of it."""
    change = gain(twists or 0, amount)
    if twists is None or not change.lost:
        return ""
    return f"⚠️ At {of_ten(twists)}, it gains {f'only {change.amount}' if change.amount else 'nothing'}."


def spent_through(means: str, change: Change) -> list[str]:
    """What a spend went through, which is escaped already. The balance shows the price, unless it was free."""
    return lines(small(means), "" if change.amount else small("This scene's free Effect"))


def reserve(left: int, most: int) -> str:
    """`Reserve ◆◇ 1 of 2`. The number is for screen readers too."""
    return f"Reserve {'◆' * left}{'◇' * (most - left)} {left} of {most}" if most else "No Reserve"


def effect_name(level: Level, kind: Kind) -> str:
    return f"{level.title()} {kind.title()}"


def effect(note: EffectNote, most: int = 1_000, *, whose: bool = True, secret: bool = False) -> str:
    """Its level and kind on one line, and its words on the next."""
    holder = f"{esc(note.on or 'The world')}: " if whose else ""
    head = f"{SIGNS[note.kind]} {holder}**{effect_name(note.level, note.kind)}**{' 🔒' if secret else ''}"
    return "\n".join(lines(head, esc(effect_words(note), most)))


def effect_in_brief(note: EffectNote) -> str:
    """`▼ Bo: a crushed hand (Major)`"""
    words, level = esc(effect_words(note), 110), note.level.title()
    what = f"{words} ({level})" if note.description else f"{level} {note.kind.title()} {words}".rstrip()
    return f"{SIGNS[note.kind]} {esc(note.on or 'The world', 40)}: {what}"


def faded(note: EffectNote, *, ended: bool, mark: str = "") -> str:
    """An Effect that has `ended`, or else has stepped down to the level of its note. Its words are on a second line."""
    before = note.level if ended else note.level.stepped(1) or note.level
    change = f"{before.title()} → **{'over' if ended else note.level.title()}**"
    head = f"{mark or SIGNS[note.kind]} {esc(note.on or 'The world', 60)}: {change}"
    return "\n".join(lines(head, small(esc(effect_words(note), 120))))


def effect_words(note: EffectNote) -> str:
    """An Effect that nobody has described is named after the opponent and the goal in its conflict."""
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


def offered(paid: Payout, core_value: object) -> str:
    """An offer has no balance beside it, so its working ends in the unit."""
    return f"{payout(paid, core_value)}\xa0Twist{'' if paid.amount == 1 else 's'}"


def progress(plot: Progress) -> str:
    if not plot.price:
        return f"**{plot.state}**"
    filled = 10 * plot.twists // plot.price or int(plot.twists > 0)
    state = "" if plot.state is PlotState.OPEN else f", **{plot.state}**"
    return f"{'▰' * filled}{'▱' * (10 - filled)} {plot.twists} of {plot.price}{state}"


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
    return options_of(sheet_lines.theme_choices(sheet)) or [Option("none", "No Themes on this sheet")]
