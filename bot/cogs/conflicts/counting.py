"""Where the GM counts Effects: a field of the Resolve form, a menu on the panel, and a form for one on the world."""

from collections.abc import Sequence

from bot.cogs.conflicts import ConflictAction
from bot.cogs.conflicts.forms import Fields
from bot.cogs.shared import display
from bot.ui import Answers, Controls, CustomId, Form, Menu, Option, SelectField, cut, text
from bot.ui.cards import MOST_OPTIONS
from bot.ui.paging import paginate
from engine.play.conflicts.counting import AGAINST, DOUBLE, FOR, Countable, choice
from engine.play.conflicts.view import ConflictView
from engine.rules import Kind
from engine.rules.refusals import BadInput

# A value in the panel's menu is an Effect's id. Unless it is to count as usual, one of these comes first.
UNCOUNT, TWICE, ON_WORLD = "-", "+", "*"
_WORLD_FIELDS = {FOR: "It helps: +1", DOUBLE: "It helps greatly: +2", AGAINST: "It hinders: −1"}


def _label(offer: Countable) -> str:
    note = offer.note
    return f"{display.SIGNS[note.kind]} {cut(note.on or 'The world', 30)}: {display.effect_words(note)}"


def _note(offer: Countable, counts: str) -> str:
    origin = "bought in this conflict" if offer.new else "from the last round" if offer.from_last_round else ""
    name = display.effect_name(offer.note.level, offer.note.kind)
    return ", ".join(text.lines(name, counts, origin, "secret" if offer.secret else ""))


def _held_options(offer: Countable) -> dict[Option, bool]:
    """The ways to count an Effect for whoever has it, and whether each is in use."""
    usual, now = offer.for_holder()[offer.participant_id], offer.sizes.get(offer.participant_id)
    found = {Option(offer.effect_id, _label(offer), _note(offer, text.signed(usual))): now == usual}
    if offer.note.kind is Kind.ADVANTAGE:
        twice = choice(offer.effect_id, offer.participant_id, DOUBLE)
        found[Option(twice, f"+2 {_label(offer)}", _note(offer, "counted twice"))] = now == DOUBLE
    return found


def _world_options(view: ConflictView, offer: Countable) -> dict[Option, bool]:
    """For and against each participant, and +2 where the panel has set that."""
    found = {}
    for participant in view.participants:
        now = offer.sizes.get(participant.id)
        for size in (FOR, AGAINST, DOUBLE):
            if size == now or not (size == DOUBLE or participant.helper):
                whom = f"{'Against' if size == AGAINST else 'For'} {cut(participant.who, 30)}"
                label = f"{whom}: {display.effect_words(offer.note)}"
                note = _note(offer, f"on the world, {text.signed(size)}")
                found[Option(choice(offer.effect_id, participant.id, size), label, note)] = size == now
    return found


def fields(view: ConflictView, offers: Sequence[Countable]) -> Fields:
    """The Resolve form's field, if it can open with all that is counted ticked."""
    held: dict[Option, bool] = {}
    on_world: dict[Option, bool] = {}
    for offer in offers:
        if offer.participant_id:
            held |= _held_options(offer)
        else:
            on_world |= _world_options(view, offer)
    hint = "Each changes the Profession in use."
    if on_world and len(held) + len(on_world) > MOST_OPTIONS:
        on_world = {option: counted for option, counted in on_world.items() if counted}
        hint = "To count an Effect on the world, press More."
    options = held | on_world
    ticked = [option.value for option, counted in options.items() if counted]
    if not options or len(ticked) >= MOST_OPTIONS:
        return []
    return [SelectField("counted", "Effects that count", list(options), ticked, hint, required=False, several=True)]


def _menu_options(offer: Countable) -> list[Option]:
    """Choosing one ticks or unticks it. An Advantage that counts is offered at its other size too."""
    box, label = "☑" if offer.counted else "☐", _label(offer)
    if not offer.participant_id:
        return [Option(ON_WORLD + offer.effect_id, f"{box} {label}", _note(offer, "for or against anyone"))]
    size = (offer.sizes or offer.for_holder())[offer.participant_id]
    tick = Option(
        (UNCOUNT if offer.counted else "") + offer.effect_id, f"{box} {label}", _note(offer, text.signed(size))
    )
    if not offer.counted or size == AGAINST:
        return [tick]
    way, other = (TWICE, DOUBLE) if size == FOR else ("", FOR)
    return [tick, Option(way + offer.effect_id, f"Make it {text.signed(other)}: {display.effect_words(offer.note)}")]


def menu(view: ConflictView, offers: Sequence[Countable], number: int) -> Controls:
    """Page `number` of the panel's menu, and the buttons that turn it."""
    options = [option for offer in offers for option in _menu_options(offer)]
    page = paginate(options, CustomId(ConflictAction.PANEL, view.id), number, lambda _: "")
    others = len(options) - len(page.items)
    placeholder = f"Count an Effect ({others:,} more on other pages)…" if others else "Count an Effect…"
    pressed = CustomId(ConflictAction.COUNT, view.id, detail=str(number) if number else "")
    return [Menu(placeholder, pressed, page.items), page.buttons]


def read_menu(value: str) -> tuple[str, str]:
    """How the Effect is to count, and its id."""
    effect_id = value.lstrip(UNCOUNT + TWICE + ON_WORLD)
    return value.removesuffix(effect_id), effect_id


def world_form(view: ConflictView, offer: Countable) -> Form:
    everyone = [Option(one.id, str(one.who)) for one in view.participants if not one.helper or one.id in offer.sizes]
    found: Fields = [display.effect(offer.note, 500)]
    for size, label in _WORLD_FIELDS.items():
        ticked = [participant_id for participant_id, now in offer.sizes.items() if now == size]
        found.append(SelectField(f"size{size}", label, everyone, ticked, required=False, several=True))
    return Form(
        "Count an Effect on the world", CustomId(ConflictAction.COUNT_ON_WORLD, view.id, offer.effect_id), found
    )


def read_world_form(form: Answers) -> dict[str, int]:
    ticked = [(participant_id, size) for size in _WORLD_FIELDS for participant_id in form.several(f"size{size}")]
    if len(dict(ticked)) < len(ticked):
        raise BadInput("Someone is ticked in two lists. An Effect counts in only one way for each participant.")
    return dict(ticked)
