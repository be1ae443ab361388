"""Behind **More**: a player's rarer buttons, or the GM panel and its forms."""

from dataclasses import replace
from itertools import starmap

from bot.cogs.conflicts import ConflictAction, cards, layout, ruling, stakes
from bot.cogs.conflicts.forms import Fields, id_for
from bot.cogs.shared import display
from bot.ui import Button, Card, CustomId, Form, Menu, Option, Place, SelectField, Style, TextField, Tone, text
from bot.ui.text import dots, esc, signed, small
from engine.play.conflicts.refereeing import GmPanel, More, ParticipantDetails, Refereed
from engine.play.conflicts.view import ConflictView, ParticipantView, sides
from engine.rules.conflict import ADJUST_RANGE, COMPETITIVE_ADVANTAGE_BONUS, PENALTY_RANGE, SUBTLE_PENALTY
from engine.rules.sheet import CORE_VALUE_RANGE

UNCOUNT = "-"
_INFRASTRUCTURE = ("None", "I: a ship or city", "II: a nation", "III: a civilization")


def _facts(details: ParticipantDetails, most: int) -> list[str]:
    own, modifiers = details.own, details.modifiers
    picks = (own.approach.core_value, own.approach.profession, own.approach.capability)
    gear = modifiers.gear
    applied = dots(
        f"{signed(modifiers.adjust)} adjustment" if modifiers.adjust else "",
        f"−{modifiers.penalty} Complication" if modifiers.penalty else "",
        f"{text.count(len(own.participant.counted), 'Effect')} counted" if own.participant.counted else "",
        "Competitive Advantage" if modifiers.competitive_advantage or own.approach.competitive_advantage else "",
        f"subtle −{SUBTLE_PENALTY}" if modifiers.subtle else "",
        f"resists an appeal to {modifiers.appeal}" if modifiers.appeal else "",
        f"gear {gear.offensive} and {gear.defensive}" if gear else "",
        f"Infrastructure {'I' * modifiers.infrastructure}" if modifiers.infrastructure else "",
    )
    name, total = layout.name(own.participant, most), stakes.total(own.view, own.participant)
    return text.lines(
        dots(name, total, "*hidden*" if details.hidden else ""),
        small(*(f"{esc(pick.name or '', most)} {pick.score}".strip() for pick in picks if pick)),
        applied,
        (display.effect(note, most, whose=False) for note in details.effects),
        (f"🛡️ Immune to {esc(hazard, most)}" for hazard in details.immunities),
    )


def _buttons(conflict_id: str, actions: dict[str, ConflictAction]) -> list[Button]:
    return [Button(label, CustomId(action, conflict_id)) for label, action in actions.items()]


def _rarer(view: ConflictView, *, may_cancel: bool = True) -> list[Button]:
    details = {"Details": ConflictAction.DETAILS} if view.pairings else {}
    cancel = {"Cancel": ConflictAction.CANCEL} if may_cancel else {}
    return _buttons(view.id, details | {"Nudge": ConflictAction.NUDGE} | cancel)


def _roles(view: ConflictView, participant: ParticipantView) -> dict[str, ConflictAction]:
    mates = [mate for mate in view.participants if mate.side == participant.side and mate.id != participant.id]
    if participant.team:
        return ({"Take the lead": ConflictAction.TEAM} if participant.helper else {}) | {
            "Each for themselves": ConflictAction.SPLIT
        }
    helping = {"Only help": ConflictAction.HELP} if not participant.helper else {}
    return {"Fight as one": ConflictAction.TEAM} | helping if mates else {}


def more(found: More) -> Card:
    if found.panel:
        return card(found.panel)
    view = found.view
    own = {"Goal": ConflictAction.GOAL} | _roles(view, found.own[0]) if found.own else {"Join": ConflictAction.JOIN}
    controls = [_buttons(view.id, own), _rarer(view, may_cancel=found.may_cancel)]
    again = CustomId(ConflictAction.MORE, view.id)
    return Card(
        [f"⚔️ {display.sides(sides(view))}"], Tone.CONFLICT, controls, private=True, place=Place.HERE, again=again
    )


def _counting(found: GmPanel) -> list[Menu]:
    """Choosing one ticks or unticks it."""
    options = []
    for offer in found.countable:
        option, (box, verb) = ruling.count_option(offer), ("☑", UNCOUNT) if offer.counted else ("☐", "")
        options.append(Option(verb + option.value, f"{box} {option.label}", option.note))
    return [Menu("Count an Effect…", CustomId(ConflictAction.COUNT, found.view.id), options)] if options else []


def card(found: GmPanel) -> Card:
    view, share = found.view, (text.ROOM - 100) // len(found.participants)
    lines = [line for details in found.participants for line in text.fit(_facts(details, min(120, share // 8)), share)]
    everyone = [Option(details.own.participant.id, details.own.name) for details in found.participants]
    label, answer = ("Not parallel", "no") if view.parallel else ("Highly parallel", "yes")
    controls: list[Menu | list[Button]] = [
        *_counting(found),
        Menu("Modifiers for…", CustomId(ConflictAction.MODIFY, view.id), everyone),
        Menu("Gear, size and role of…", CustomId(ConflictAction.EQUIP, view.id), everyone),
        Menu("Act for, reveal or remove…", CustomId(ConflictAction.ACT_FOR, view.id), everyone),
        [
            Button("Add", CustomId(ConflictAction.ADD, view.id)),
            Button("Goal", CustomId(ConflictAction.GOAL, view.id)),
            Button("Clashing goals", CustomId(ConflictAction.CLASH, view.id)),
            Button(label, CustomId(ConflictAction.PARALLEL, view.id, detail=answer)),
        ],
        _rarer(view),
    ]
    return Card(
        ["### 🎩 GM panel", *lines],
        Tone.CONFLICT,
        controls,
        private=True,
        place=Place.HERE,
        again=CustomId(ConflictAction.PANEL, view.id),
    )


def refereed(result: Refereed) -> list[Card]:
    return [card(result.panel), cards.updated(result.updated)]


def act_for(details: ParticipantDetails) -> Card:
    def button(label: str, action: ConflictAction, style: Style = Style.PLAIN) -> Button:
        return Button(label, id_for(action, details.own), style)

    theirs = [
        button("Approach", ConflictAction.APPROACH),
        button("Goal", ConflictAction.GOAL),
        button("Escalate", ConflictAction.ESCALATE),
        button("Declare", ConflictAction.DECLARE),
    ]
    reveal = [button("Reveal", ConflictAction.REVEAL)] if details.hidden else []
    gms = [
        button("Reopen approach", ConflictAction.REOPEN),
        *reveal,
        button("Remove", ConflictAction.REMOVE, Style.DANGER),
        button("Back", ConflictAction.PANEL),
    ]
    return Card(
        _facts(details, 300),
        Tone.CONFLICT,
        [theirs, list(starmap(button, _roles(details.own.view, details.own.participant).items())), gms],
        private=True,
        place=Place.HERE,
        again=CustomId(ConflictAction.ACT_FOR, details.own.view.id, details.own.participant.id),
    )


def _number(key: str, label: str, labels: dict[int, str], chosen: int) -> SelectField:
    options = [Option(str(number), name if number else "None") for number, name in labels.items()]
    return SelectField(key, label, options, [str(chosen)])


def _appeal(details: ParticipantDetails) -> SelectField:
    def rated(score: int) -> str:
        return ", ".join(rating.name for rating in values if rating.score == score)

    values = details.own.sheet.core_values if details.own.sheet else ()
    options = [Option(str(n), f"+{n} to opponents", rated(n)) if n else Option("0", "None") for n in CORE_VALUE_RANGE]
    hint = "If they resist an appeal that fits one of their own."
    return SelectField("appeal", "Appeal to their Core Value", options, [str(details.modifiers.appeal)], hint)


def modify(details: ParticipantDetails) -> Form:
    own, modifiers = details.own, details.modifiers
    edge = f"Competitive Advantage: +{COMPETITIVE_ADVANTAGE_BONUS}"
    extras = {
        Option("subtle", f"Subtle conflict: −{SUBTLE_PENALTY} Capability"): modifiers.subtle,
        Option("competitive_advantage", edge, "A sheet's applies anyway."): modifiers.competitive_advantage,
    }
    ticked = [option.value for option, on in extras.items() if on]
    penalty = _number("penalty", "Penalty for Complications", {n: f"−{n}" for n in PENALTY_RANGE}, modifiers.penalty)
    fields: Fields = [
        "\n".join(text.fit(_facts(details, 200), 3_000)),
        _number("adjust", "Adjustment", {n: signed(n) for n in ADJUST_RANGE}, modifiers.adjust),
        replace(penalty, hint="In place of −1 for each that you count."),
        _appeal(details),
        SelectField("extras", "Also", list(extras), ticked, required=False, several=True),
    ]
    return Form(f"Modifiers: {own.name}", id_for(ConflictAction.MODIFY, own), fields)


def equip(details: ParticipantDetails) -> Form:
    own, modifiers = details.own, details.modifiers
    gear = f"{modifiers.gear.offensive} {modifiers.gear.defensive}" if modifiers.gear else ""
    hint = "Offensive and defensive scores in place of the Capability, as in 5 2."
    roles = [Option("participant", "Takes part"), Option("helper", "Only helps", "Counts for Teamwork, in no pairing")]
    fields: Fields = [
        TextField("gear", "Gear", 40, gear, hint, required=False),
        TextField("headcount", "Headcount", 13, str(modifiers.headcount), required=False),
        _number("infrastructure", "Infrastructure", dict(enumerate(_INFRASTRUCTURE)), modifiers.infrastructure),
        SelectField("role", "Role", roles, ["helper" if own.participant.helper else "participant"]),
    ]
    return Form(f"Gear and size: {own.name}", id_for(ConflictAction.EQUIP, own), fields)


def clash(found: GmPanel) -> Form:
    everyone = found.view.participants
    aiming = [participant for participant in everyone if participant.goal] or everyone
    goals = [Option(participant.id, str(participant.who), str(participant.goal or "")) for participant in aiming]
    players = [participant.id for participant in aiming if participant.seat_id]
    field = SelectField("goals", "Whose goals clash", goals, players, "They drop them and pick new ones.", several=True)
    return Form("Clashing goals", CustomId(ConflictAction.CLASH, found.view.id), [field])
