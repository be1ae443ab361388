"""What is said when something can't be done. Always private."""

from dataclasses import replace

from bot.cards import conflict, conflict_text, receipts, text
from bot.cards.model import Answers, Button, Card, Option, Place, Style, menus, note
from bot.cards.presses import Do, Press
from bot.cards.text import esc
from engine.formats.sheets import SheetMistakes
from engine.play.conflicts.clicks import OutOfDate, StakesChanged
from engine.play.plots import Untied
from engine.play.refusals import WhichOne
from engine.play.sessions import StillRunning
from engine.play.undo import Blocked, CannotUndo
from engine.rules import Refusal

# A message holds 6,000 characters, of which a refused form's text can take over 4,000.
_ROOM = 1_700


def refused(refusal: Refusal, press: Press | None, typed: Answers) -> list[Card]:
    """`typed` is the form that was refused, if it was one."""
    card = note(f"🚫 {refusal.template.format(*(esc(value, 400) for value in refusal.values))}")
    match refusal:
        case SheetMistakes():
            card = note(
                "🚫 **Nothing was saved.** Please mend this:", *(f"- {esc(one, 400)}" for one in refusal.mistakes)
            )
        case WhichOne() if press:
            options = [Option(*option) for option in refusal.options]
            return [replace(note(str(refusal)), controls=menus(str(refusal), press, options))]
        case Untied():
            ties = Press(Do.PLOT_TIES, refusal.plot_id, refusal.character_id, str(refusal.amount))
            card = replace(card, controls=[[Button("Choose them", ties, Style.MAIN)]])
        case StillRunning():
            ask = note(f"🎬 {refusal}")
            button = Button("End it and start the next", Press(Do.NEXT_SESSION, str(refusal.number)), Style.MAIN)
            return [
                replace(ask, controls=[[button]], kept=Answers({"title": refusal.title}, {}) if refusal.title else None)
            ]
        case CannotUndo():
            card = note("🚫 **This can't be undone:**", receipts.summary(refusal.wanted)[0], str(refusal))
            if isinstance(refusal, Blocked):
                later = receipts.summary(refusal.later) if refusal.later else ["Something that the GM did."]
                card = note(*card.text, *later)
        case StakesChanged() if press:
            stakes, _ = conflict_text.layout(refusal.view, _ROOM - 200, prompting=False)
            again = Button("Resolve", replace(press, detail=refusal.view.stakes), Style.MAIN)
            card = replace(card, text=[*card.text, *stakes], controls=[[again]])
    others = [conflict.card(refusal.view, Place.REFRESH)] if isinstance(refusal, OutOfDate) else []
    return [_with_typing(card, press, typed), *others]


def fault(reference: str, press: Press | None, typed: Answers) -> Card:
    card = note(
        "⚠️ Sorry: something went wrong on our side. If a change was saved, its receipt follows, and is in `/log`.",
        text.small(f"For whoever hosts the bot, the reference in its log is `{reference}`."),
    )
    return _with_typing(card, press, typed)


def _with_typing(card: Card, press: Press | None, typed: Answers) -> Card:
    if not (press and (typed.texts or typed.choices)):
        return card
    controls = card.controls or [[Button("Fix", press, Style.MAIN)]]
    return replace(card, text=text.fit(card.text, _ROOM), controls=controls, kept=typed)
