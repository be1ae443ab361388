"""Instant death cutscenes: their card, form and log lines."""

from bot.cogs.shared import display, receipts
from bot.cogs.shared.event_text import AnyReceipt, EventText, event_text
from bot.runtime.routing import on_click, on_submit
from bot.ui import (
    Button,
    Card,
    ComponentAction,
    CustomId,
    Form,
    Option,
    Place,
    SelectField,
    Style,
    TextField,
    Tone,
    note,
    text,
)
from bot.ui.text import esc, small
from engine.play import cutscenes, limits
from engine.play.cutscenes import Cutscene, Escape, Means, Opened, Way
from engine.records import events
from engine.records.rows import Fate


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


def _card(cutscene: Cutscene, place: Place, pings: tuple[int, ...] = ()) -> Card:
    first = cutscene.parts[0][1]
    lines = text.lines(
        "### 💀 Instant death cutscene",
        text.quote(first.hazard),
        f"Getting out takes a **{first.level.title()}** Effect ({text.count(first.level.price, 'Twist')}).",
        small("Your Theme, an ally's, or Plot Immunity. Accepting your fate is a Critical Complication."),
        (
            text.dots(_FATES[peril.fate].format(f"**{esc(who)}**"), esc(peril.how or "", 120))
            for who, peril in cutscene.parts
        ),
    )
    in_peril = any(peril.fate is Fate.IN_PERIL for _, peril in cutscene.parts)
    buttons = cutscene_buttons(first.cutscene_id) if in_peril else []
    undo = receipts.undo_button(cutscene.receipt) if place is Place.NEW else []
    return Card(lines, Tone.CONFLICT, [[*buttons, *undo]], place=place, pings=pings)


def opened(result: Opened) -> list[Card]:
    left_out = [f"🛡️ {esc(who)} has Plot Immunity to this, and was left out." for who in result.immune]
    aside = [*left_out, *receipts.immunity_warnings(result.warnings)]
    return [_card(result.cutscene, Place.NEW, result.user_ids), *([note(*aside)] if aside else [])]


def settled(cutscene: Cutscene) -> list[Card]:
    return [receipts.card(cutscene.receipt), _card(cutscene, Place.REFRESH)]


def _way(way: Way) -> Option:
    return Option(way.value, f"{_MEANS[way.means]} {text.cut(way.through, 60)} · {way.cost or 'free'}")


def escape_form(found: Escape) -> Form:
    ways = [_way(way) for way in found.ways]
    hint = text.cut(found.saviour.name, 60) + f" has {display.of_ten(found.twists)}."
    how = SelectField("how", "How", ways, [ways[0].value], hint)
    description = TextField("description", "What happens", limits.DESCRIPTION, required=False, long=True)
    custom_id = CustomId(CutsceneAction.SAVE, found.peril.cutscene_id, found.victim.id)
    return Form(f"Save {found.victim.name}", custom_id, [how, description])


on_click(CutsceneAction.SAVE, lambda click: (cutscenes.escape(click.ref, click.who), escape_form))
on_submit(
    CutsceneAction.SAVE,
    lambda click, form: (cutscenes.save(click.ref, click.who, form["how"], form["description"]), settled),
)
on_click(CutsceneAction.FATE, lambda click: (cutscenes.accept_fate(click.ref, click.who), settled))


def cutscene_buttons(cutscene_id: str) -> list[Button]:
    return [
        Button("Save", CustomId(CutsceneAction.SAVE, cutscene_id), Style.MAIN),
        Button("Accept fate", CustomId(CutsceneAction.FATE, cutscene_id), Style.DANGER),
    ]


@event_text.register
def _cutscene(event: events.CutsceneOpened, receipt: AnyReceipt) -> EventText:
    story = [f"In peril: {text.names(event.in_peril)}. It takes a {event.level.title()} Effect to get out."]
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
