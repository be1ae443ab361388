"""What **More** opens: a player's rarer buttons, or the GM panel and its forms."""

from dataclasses import replace
from itertools import starmap

from bot.cogs.conflicts import ConflictAction, cards, counting, layout, story
from bot.cogs.conflicts.forms import Fields, id_for
from bot.cogs.shared import display
from bot.ui import (
    Button,
    Card,
    Controls,
    CustomId,
    Form,
    Menu,
    Option,
    Place,
    SelectField,
    Style,
    TextField,
    Tone,
    text,
)
from bot.ui.text import dots, esc, signed, small
from engine.play.conflicts.refereeing import GmPanel, More, ParticipantDetails, Refereed
from engine.play.conflicts.view import ConflictView, ParticipantView, sides
from engine.records.conflicts import ConflictState
from engine.rules.conflict import ADJUST_RANGE, COMPETITIVE_ADVANTAGE_BONUS, PENALTY_RANGE, SUBTLE_PENALTY
from engine.rules.sheet import CORE_VALUE_RANGE

_INFRASTRUCTURE = ("None", "I: a ship or city", "II: a nation", "III: a civilization")


def _facts(details: ParticipantDetails, most: int) -> list[str]:
    own, modifiers = details.own, details.modifiers
    picks = (own.approach.core_value, own.approach.profession, own.approach.capability)
    gear = modifiers.gear
    applied = (
        f"{signed(modifiers.adjust)} adjustment" if modifiers.adjust else "",
        f"−{modifiers.penalty} Complication" if modifiers.penalty else "",
        f"{text.count(len(own.participant.counted), 'Effect')} counted" if own.participant.counted else "",
        "Competitive Advantage" if modifiers.competitive_advantage or own.approach.competitive_advantage else "",
        f"Subtle −{SUBTLE_PENALTY}" if modifiers.subtle else "",
        f"Resists an appeal to {modifiers.appeal}" if modifiers.appeal else "",
        f"Gear {gear.offensive} and {gear.defensive}" if gear else "",
        f"Infrastructure {'I' * modifiers.infrastructure}" if modifiers.infrastructure else "",
    )
    return text.lines(
        dots(layout.name(own.view, own.participant, most), "*hidden*" if details.hidden else ""),
        small(", ".join(f"{esc(pick.name or '', most)} {pick.score}".strip() for pick in picks if pick)),
        map(small, applied),
        (f"🛡️ Immune to {esc(hazard, most)}" for hazard in details.immunities),
        (
            display.effect(note, most, whose=False, secret=place in details.secret_effects)
            for place, note in enumerate(details.effects)
        ),
    )


def _private(lines: list[str], controls: Controls, again: CustomId) -> Card:
    return Card(lines, Tone.CONFLICT, controls, private=True, place=Place.HERE, again=again)


def _result(view: ConflictView, again: CustomId) -> Card:
    """What a private card shows once its conflict has ended. If that is undone, `again` brings the card back."""
    return _private(layout.lines_of(view), [cards.back_to_card(view)], again)


def _buttons(conflict_id: str, actions: dict[str, ConflictAction]) -> list[Button]:
    return [Button(label, CustomId(action, conflict_id)) for label, action in actions.items()]


def _rarer(view: ConflictView, *, may_cancel: bool = True) -> list[Button]:
    details = {"Details": ConflictAction.DETAILS} if view.pairings else {}
    repost = {"Show the table": ConflictAction.SHOW_THE_TABLE} if view.gm_only else {"Nudge": ConflictAction.NUDGE}
    cancel = {"Cancel": ConflictAction.CANCEL} if may_cancel else {}
    return [*_buttons(view.id, details | repost | cancel), *cards.back_to_card(view)]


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
    view, again = found.view, CustomId(ConflictAction.MORE, found.view.id)
    if view.state is not ConflictState.OPEN:
        return _result(view, again)
    if found.own:
        words = _buttons(view.id, {"Goal": ConflictAction.GOAL, "Title": ConflictAction.TITLE})
        leave = {"Leave": ConflictAction.LEAVE} if found.own[0].helper else {}
        own = [*words, *_buttons(view.id, _roles(view, found.own[0]) | leave)]
    else:
        own = _buttons(view.id, {"Join": ConflictAction.JOIN})
    heading = f"⚔️ {story.title(view.title, sides(view))}"
    return _private([heading], [own, _rarer(view, may_cancel=found.may_cancel)], again)


def card(found: GmPanel, page: int = 0) -> Card:
    """`page` is that of the Effects that can be counted."""
    view, again = found.view, CustomId(ConflictAction.PANEL, found.view.id, detail=str(page) if page else "")
    if view.state is not ConflictState.OPEN:
        return _result(view, again)
    share = (text.ROOM - 100) // len(found.participants)
    lines = [line for details in found.participants for line in text.fit(_facts(details, min(120, share // 8)), share)]
    everyone = [Option(details.own.participant.id, details.own.name) for details in found.participants]
    label, answer = ("Not parallel", "no") if view.parallel else ("Highly parallel", "yes")
    rulings = {
        "Add": ConflictAction.ADD,
        "Title": ConflictAction.TITLE,
        "Goal": ConflictAction.GOAL,
        "Clashing goals": ConflictAction.CLASH,
    }
    controls = [
        *counting.menu(view, found.countable, page),
        Menu("Modifiers for…", CustomId(ConflictAction.MODIFY, view.id), everyone),
        Menu("Gear, size and role of…", CustomId(ConflictAction.EQUIP, view.id), everyone),
        Menu("Act for, reveal or remove…", CustomId(ConflictAction.ACT_FOR, view.id), everyone),
        [*_buttons(view.id, rulings), Button(label, CustomId(ConflictAction.PARALLEL, view.id, detail=answer))],
        _rarer(view),
    ]
    return _private(["### 🎩 GM panel", *lines], controls, again)


def refereed(result: Refereed, page: int = 0) -> list[Card]:
    panel, view = card(result.panel, page), result.updated.view
    if view.gm_only:
        return [panel]
    return [panel, cards.card(view) if result.newly_public else cards.updated(result.updated)]


def act_for(details: ParticipantDetails) -> Card:
    def button(label: str, action: ConflictAction, style: Style = Style.PLAIN) -> Button:
        return Button(label, id_for(action, details.own), style)

    view, participant = details.own.view, details.own.participant
    again = id_for(ConflictAction.ACT_FOR, details.own)
    if view.state is not ConflictState.OPEN:
        return _result(view, again)
    theirs = [
        button("Approach", ConflictAction.APPROACH),
        button("Goal", ConflictAction.GOAL),
        cards.escalate_button(view, participant.id),
    ]
    at_the_stakes = [button("Declare", ConflictAction.DECLARE)]
    if view.pairings and participant in view.considering:
        at_the_stakes.append(Button("Ready", CustomId(ConflictAction.READY, view.id, participant.id, view.stakes)))
    at_the_stakes.append(button("Reopen approach", ConflictAction.REOPEN))
    reveal = [button("Reveal", ConflictAction.REVEAL)] if details.hidden else []
    gms = [
        *reveal,
        button("Remove", ConflictAction.REMOVE, Style.DANGER),
        button("Back", ConflictAction.PANEL),
    ]
    roles = list(starmap(button, _roles(view, participant).items()))
    return _private(text.fit(_facts(details, 300)), [theirs, at_the_stakes, roles, gms], again)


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
