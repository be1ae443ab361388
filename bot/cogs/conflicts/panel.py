"""The GM panel: the private side of a conflict's card, and its forms."""

from bot.cogs.conflicts import ConflictAction, cards, layout, stakes
from bot.cogs.shared import display
from bot.ui import (
    Button,
    Card,
    ComponentAction,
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
from engine.play.conflicts.refereeing import GmPanel, ParticipantDetails, Refereed
from engine.rules.conflict import ADJUST_RANGE, COMPETITIVE_ADVANTAGE_BONUS, PENALTY_RANGE, SUBTLE_PENALTY
from engine.rules.sheet import CORE_VALUE_RANGE

_INFRASTRUCTURE = ("None", "I: a ship or city", "II: a nation", "III: a civilization")


def _facts(details: ParticipantDetails, most: int) -> list[str]:
    own, modifiers = details.own, details.modifiers
    picks = (own.approach.core_value, own.approach.profession, own.approach.capability)
    gear = modifiers.gear
    applied = dots(
        f"{signed(modifiers.adjust)} adjustment" if modifiers.adjust else "",
        f"−{modifiers.penalty} Complication" if modifiers.penalty else "",
        "Competitive Advantage" if modifiers.competitive_advantage or own.approach.competitive_advantage else "",
        f"subtle −{SUBTLE_PENALTY}" if modifiers.subtle else "",
        f"resists an appeal to {modifiers.appeal}" if modifiers.appeal else "",
        f"gear {gear.offensive} and {gear.defensive}" if gear else "",
        f"Infrastructure {'I' * modifiers.infrastructure}" if modifiers.infrastructure else "",
    )
    return text.lines(
        dots(
            layout.name(own.participant, most, own.name),
            stakes.total_range(own.view, own.participant),
            "*hidden*" if details.hidden else "",
        ),
        small(*(f"{esc(pick.name or '', most)} {pick.score}".strip() for pick in picks if pick)),
        applied,
        (display.effect(note, most, whose=False) for note in details.effects),
        (f"🛡️ Immune to {esc(hazard, most)}" for hazard in details.immunities),
    )


def card(found: GmPanel) -> Card:
    view, share = found.view, (text.ROOM - 100) // len(found.participants)
    lines = [line for details in found.participants for line in text.fit(_facts(details, min(120, share // 8)), share)]
    everyone = [Option(details.own.participant.id, details.own.name) for details in found.participants]
    parallel = Button(
        "Not parallel" if view.parallel else "Highly parallel",
        CustomId(ConflictAction.PARALLEL, view.id, detail="no" if view.parallel else "yes"),
    )
    controls: list[Menu | list[Button]] = [
        Menu("Modifiers for…", CustomId(ConflictAction.MODIFY, view.id), everyone),
        Menu("Gear, size and role of…", CustomId(ConflictAction.EQUIP, view.id), everyone),
        Menu("Act for, reveal or remove…", CustomId(ConflictAction.ACT_FOR, view.id), everyone),
        [
            Button("Add", CustomId(ConflictAction.ADD, view.id)),
            Button("Clashing goals", CustomId(ConflictAction.CLASH, view.id)),
            parallel,
        ],
    ]
    return Card(["### 🎩 GM panel", *lines], Tone.CONFLICT, controls, private=True, place=Place.HERE)


def refereed(result: Refereed) -> list[Card]:
    return [card(result.panel), cards.card(result.updated.view, Place.HOME)]


def act_for(details: ParticipantDetails) -> Card:
    def button(label: str, action: ComponentAction, style: Style = Style.PLAIN) -> Button:
        return Button(label, CustomId(action, details.own.view.id, details.own.participant.id), style)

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
    return Card(_facts(details, 300), Tone.CONFLICT, [theirs, gms], private=True, place=Place.HERE)


def modify(details: ParticipantDetails) -> Form:
    own, modifiers = details.own, details.modifiers
    values = own.sheet.core_values if own.sheet else ()
    appeals = [
        Option(
            str(n),
            f"+{n} to opponents" if n else "None",
            ", ".join(rating.name for rating in values if n and rating.score == n),
        )
        for n in CORE_VALUE_RANGE
    ]
    switches = {"subtle": modifiers.subtle, "competitive_advantage": modifiers.competitive_advantage}
    extras = [
        Option("subtle", f"Subtle conflict: −{SUBTLE_PENALTY} Capability"),
        Option(
            "competitive_advantage",
            f"Competitive Advantage: +{COMPETITIVE_ADVANTAGE_BONUS}",
            "A sheet's applies anyway.",
        ),
    ]
    return Form(
        f"Modifiers: {own.name}",
        CustomId(ConflictAction.MODIFY, own.view.id, own.participant.id),
        [
            "\n".join(text.fit(_facts(details, 200), 3_000)),
            SelectField(
                "adjust",
                "Adjustment",
                [Option(str(n), signed(n) if n else "None") for n in ADJUST_RANGE],
                [str(modifiers.adjust)],
            ),
            SelectField(
                "penalty",
                "Penalty for Complications",
                [Option(str(n), f"−{n}" if n else "None") for n in PENALTY_RANGE],
                [str(modifiers.penalty)],
            ),
            SelectField(
                "appeal",
                "Appeal to their Core Value",
                appeals,
                [str(modifiers.appeal)],
                "If they resist an appeal that fits one of their own.",
            ),
            SelectField(
                "extras", "Also", extras, [key for key, on in switches.items() if on], required=False, several=True
            ),
        ],
    )


def equip(details: ParticipantDetails) -> Form:
    own, modifiers = details.own, details.modifiers
    gear = f"{modifiers.gear.offensive} {modifiers.gear.defensive}" if modifiers.gear else ""
    roles = [Option("participant", "Takes part"), Option("helper", "Only helps", "Counts for Teamwork, in no pairing")]
    return Form(
        f"Gear and size: {own.name}",
        CustomId(ConflictAction.EQUIP, own.view.id, own.participant.id),
        [
            TextField(
                "gear",
                "Gear",
                40,
                gear,
                "Offensive and defensive scores in place of the Capability, as in 5 2.",
                required=False,
            ),
            TextField("headcount", "Headcount", 13, str(modifiers.headcount), required=False),
            SelectField(
                "infrastructure",
                "Infrastructure",
                [Option(str(n), label) for n, label in enumerate(_INFRASTRUCTURE)],
                [str(modifiers.infrastructure)],
            ),
            SelectField("role", "Role", roles, ["helper" if own.participant.helper else "participant"]),
        ],
    )


def clash(found: GmPanel) -> Form:
    participants = [participant for participant in found.view.participants if participant.goal] or list(
        found.view.participants
    )
    goals = [Option(participant.id, str(participant.who), str(participant.goal or "")) for participant in participants]
    chosen = [participant.id for participant in participants if participant.seat_id]
    return Form(
        "Clashing goals",
        CustomId(ConflictAction.CLASH, found.view.id),
        [SelectField("goals", "Whose goals clash", goals, chosen, "They drop them and pick new ones.", several=True)],
    )
