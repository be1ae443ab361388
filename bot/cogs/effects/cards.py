"""The list of open Effects, one Effect's own card, and the receipt for a change that included secret ones."""

from dataclasses import replace

from bot.cogs.effects import EffectAction, menus
from bot.cogs.shared import display, receipts
from bot.cogs.shared.event_text import AnyReceipt
from bot.ui import Button, Card, CustomId, Menu, esc, note, small, text
from engine.play.effects.clearing import PartlySecret
from engine.play.effects.pages import PAGE, EffectList
from engine.play.shared.open_effects import EffectView
from engine.records.rows import Origin

# **Clear all** carries this much of the id of each Effect that its list showed.
ID_START = 5


def receipt(done: AnyReceipt) -> list[Card]:
    """The table's receipt and, if that leaves secret Effects out, a private word to the GM about them."""
    if not isinstance(done, PartlySecret):
        return [receipts.card(done)]
    also = f"🔒 That also changed {text.count(done.secret_effects, 'secret Effect')}, and the table wasn't told."
    return [receipts.card(done), note(also)]


def _origin(view: EffectView) -> str:
    effect = view.effect
    through = f", via {esc(effect.through, 100)}" if effect.through else ""
    opponent = f" with {esc(view.source, 60)}" if effect.description else ""
    return {
        Origin.THEME: f"Theme of {esc(view.source, 60)}{through}",
        Origin.TAKEN: "Taken willingly",
        Origin.BAD_LUCK: "Bad Luck, accepted",
        Origin.CONFLICT: f"Conflict{opponent}{through}",
        Origin.CUTSCENE: "A cutscene",
        Origin.GM: "From the GM",
        Origin.PROJECT: f"Project: {esc(effect.through, 100)}",
    }[effect.origin]


def _secrecy(view: EffectView) -> str:
    if view.effect.secret:
        return small("🔒 Secret")
    return small("🔒 Secret: a hidden NPC") if view.hidden else ""


def _entry(view: EffectView, *, whose: bool) -> str:
    """The list gives an origin only where a rule needs it: the Frying Pan Rule, or a conflict's Profession."""
    effect = view.effect
    origin = small(_origin(view)) if effect.willing or effect.origin is Origin.CONFLICT else ""
    lines = text.lines(display.effect(view.note, whose=whose), text.quote(effect.details), origin, _secrecy(view))
    return "\n".join(lines)


def listing(found: EffectList) -> Card:
    """A page of the list. It holds fewer than `PAGE` Effects if they are long."""
    entries = text.pages([_entry(view, whose=not found.of) for view in found.effects], text.ROOM - 250)[0]
    shown = found.effects[: len(entries)]
    start, end = found.start, found.start + len(shown)
    whole = len(shown) == found.total
    heading = f"### Effects on {esc(shown[0].note.on or 'the world', 60)}" if found.of and shown else "### Open Effects"
    lines = text.lines(heading, entries or "None.", "" if whole else small(f"{start + 1}–{end} of {found.total:,}"))

    page = CustomId(EffectAction.PAGE, found.of or "", detail=str(start))
    buttons = [Button("Previous", replace(page, detail=str(max(0, start - PAGE))))] if start else []
    if end < found.total:
        buttons.append(Button("Next", replace(page, detail=str(end))))
    options = menus.options([view for view in shown if view.may_clear])
    choosing = [Menu("Clear Effects", CustomId(EffectAction.CLEAR), options, several=True)]
    if found.for_gm:
        changes = "Heal, reword or reveal…" if any(view.effect.secret for view in shown) else "Heal, worsen or reword…"
        choosing.append(Menu(changes, CustomId(EffectAction.OPEN), options))
    if found.for_gm and found.of and shown and shown[0].note.on:
        ids = "".join(view.effect.id[:ID_START] for view in shown)
        label = "Clear all" if whole else "Clear this page"
        buttons.append(Button(label, CustomId(EffectAction.CLEAR_ALL, found.of, detail=ids)))
    return Card(lines, controls=[*choosing, buttons], private=True, again=page)


def single(found: EffectView) -> Card:
    effect = found.effect
    when = f"Since session {effect.session}" if effect.session else ""
    lines = text.lines(
        display.effect(found.note), text.quote(effect.details), small(_origin(found)), small(when), _secrecy(found)
    )
    # A step's button names the level that it leads to, so a second press goes no further.
    levels = {"Step down": effect.level.stepped(-1), "Step up": effect.level.stepped(1)}
    usual = [
        Button(label, CustomId(EffectAction.STEP, effect.id, detail=to))
        for label, to in levels.items()
        if to and to is not effect.level
    ]
    usual.append(Button("Reword", CustomId(EffectAction.REWORD, effect.id)))
    others = [Button("Clear", CustomId(EffectAction.CLEAR, effect.id))]
    if effect.secret:
        others.append(Button("Reveal", CustomId(EffectAction.REVEAL, effect.id)))
    if effect.conflict_id:
        others.append(Button("Clear all of that conflict's", CustomId(EffectAction.CLEAR_CONFLICT, effect.conflict_id)))
    return Card(lines, controls=[usual, others], private=True, again=CustomId(EffectAction.OPEN, who=effect.id))
