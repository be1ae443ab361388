"""Instant death cutscenes: their card, form and log lines."""

from dataclasses import replace

from bot.cogs.shared import display, receipts
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.cogs.shared.live import draw
from bot.runtime.routing import on_click, on_submit
from bot.ui import (
    RULE,
    Button,
    Card,
    ComponentAction,
    CustomId,
    Form,
    Option,
    SelectField,
    Style,
    TextField,
    Tone,
    dots,
    note,
    text,
)
from bot.ui.text import esc, small
from engine.play import cutscenes, limits
from engine.play.cutscenes import Cutscene, Escape, Means, Opened, Way
from engine.records import events
from engine.records.base import Who
from engine.records.rows import Fate, Peril
from engine.records.subjects import Shown, Subject


class CutsceneAction(ComponentAction):
    SAVE = "save"
    FATE = "fate"


_FATES = {Fate.IN_PERIL: "⏳ {} is in peril", Fate.SAVED: "✅ {} is safe", Fate.ACCEPTED: "💀 {} accepts their fate"}
_MEANS = {
    Means.THEME: "Theme",
    Means.IMMUNITY: "Plot Immunity through",
    Means.IMMUNITY_HELD: "Already immune to",
    Means.ADVANTAGE_HELD: "Advantage in hand:",
}


def _part(cutscene: Cutscene, who: Who, peril: Peril) -> str:
    fate = _FATES[peril.fate]
    if peril.fate is Fate.IN_PERIL and peril.character_id in cutscene.retired:
        fate = "🪪 {} has retired"
    elif peril.fate is Fate.IN_PERIL and cutscene.over:
        fate = "⌛ The session ended before {} answered"
    return text.dots(fate.format(f"**{esc(who)}**"), esc(peril.how or "", 120))


@draw.register
def _card(cutscene: Cutscene) -> Card:
    first = cutscene.parts[0][1]
    in_peril = [peril for _, peril in cutscene.parts if peril.fate is Fate.IN_PERIL]
    running = not cutscene.over and any(peril.character_id not in cutscene.retired for peril in in_peril)
    terms = [
        f"Getting out takes a **{first.level.title()}** Effect ({text.count(first.level.price, 'Twist')}).",
        small("Your Theme, an ally's, or Plot Immunity. Accepting your fate is a Critical Complication."),
    ]
    parts = [_part(cutscene, *part) for part in cutscene.parts]
    lines = ["### 💀 Instant death cutscene", text.quote(first.hazard), *(terms if running else []), RULE, *parts]
    lines += text.lines(_immune(cutscene.receipt.event))
    undo = receipts.undo_button(cutscene.receipt) if len(in_peril) == len(parts) else []
    buttons = [*cutscene_buttons(first.cutscene_id), *undo] if running else []
    return Card(lines, Tone.CONFLICT, [buttons], shows=Subject(Shown.CUTSCENE, first.cutscene_id))


def opened(result: Opened) -> list[Card]:
    aside = receipts.immunity_warnings(result.warnings)
    return [replace(_card(result.cutscene), pings=result.user_ids), *([note(*aside)] if aside else [])]


def settled(cutscene: Cutscene) -> Card:
    return receipts.card(cutscene.receipt)


def _way(way: Way) -> Option:
    return Option(way.value, f"{_MEANS[way.means]} {text.cut(way.through, 60)} · {way.cost or 'free'}")


def escape_form(found: Escape) -> Form:
    ways = [_way(way) for way in found.ways]
    hint = (
        text.cut(found.saviour.name, 60)
        + f" has {dots(display.of_ten(found.twists), display.bound_twists(found.bound))}."
    )
    taken = ", ".join(f"“{esc(words, 200)}”" for words in found.willing[-10:])
    warning = [f"🍳 Frying Pan Rule: your own Twists can't soften {taken}. An ally's can."] if taken else []
    in_peril = [Option(character.id, character.name) for character in (found.victim, *found.allies)]
    whom = [SelectField("whom", "Whom", in_peril, [found.victim.id], "An ally takes a Theme.")] if found.allies else []
    how = SelectField("how", "How", ways, [ways[0].value], hint)
    story = TextField("description", "What happens", limits.DESCRIPTION, required=False, long=True)
    custom_id = CustomId(CutsceneAction.SAVE, found.peril.cutscene_id, found.victim.id)
    fields: list[TextField | SelectField | str] = [*warning, *whom, how, story]
    return Form("Save" if found.allies else f"Save {found.victim.name}", custom_id, fields)


on_click(CutsceneAction.SAVE, lambda click: (cutscenes.escape(click.ref, click.who), escape_form))
on_submit(
    CutsceneAction.SAVE,
    lambda click, form: (
        cutscenes.save(click.ref, form["whom"] or click.who, form["how"], form["description"]),
        settled,
    ),
)
on_click(CutsceneAction.FATE, lambda click: (cutscenes.accept_fate(click.ref, click.who), settled))


def _immune(event: events.Event) -> str:
    immune = event.immune[:12] if isinstance(event, events.CutsceneOpened) else ()
    return f"🛡️ Safe by Plot Immunity: {text.names(immune, 60)}" if immune else ""


def cutscene_buttons(cutscene_id: str) -> list[Button]:
    return [
        Button("Save", CustomId(CutsceneAction.SAVE, cutscene_id), Style.MAIN),
        Button("Accept fate", CustomId(CutsceneAction.FATE, cutscene_id), Style.DANGER),
    ]


@event_text.register
def _cutscene(event: events.CutsceneOpened, receipt: AnyReceipt) -> EventText:
    story = [
        f"In peril: {text.names(event.in_peril)}. It takes a {event.level.title()} Effect to get out.",
        _immune(event),
    ]
    buttons = cutscene_buttons(event.cutscene_id)
    return EventText("💀", "Instant death cutscene", event.hazard, story, tone=Tone.CONFLICT, buttons=buttons)


def _price(event: events.Saved) -> str:
    return f"costs {-event.twists.amount}" if event.twists and event.twists.amount else "free"


@event_text.register
def _saved(event: events.Saved, receipt: AnyReceipt) -> EventText:
    deed = f"{esc(event.who)} escapes" if event.by == event.who else f"{esc(event.by)} saves {esc(event.who)} from"
    icon, means = ("🛡️", "Plot Immunity") if event.immunity else ("✨", "")
    details = [small(means, esc(event.through or "", 200), _price(event))]
    balances = [display.purse(event.twists)] if event.twists else []
    return EventText(icon, f"{deed} “{esc(event.hazard)}”", event.description, (), details, balances, Tone.SPEND)


@event_text.register
def _fate(event: events.FateAccepted, receipt: AnyReceipt) -> EventText:
    story = ["A Critical Complication, which pays no Twists."]
    details = [small("If this is the end: `/character retire`.")]
    return EventText("💀", f"{esc(event.who)} accepts their fate", event.hazard, story, details, tone=Tone.CONFLICT)
