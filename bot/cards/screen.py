"""The GM's screen: the private side of a conflict's card, and its forms."""

from bot.cards import conflict, conflict_text, stakes, text
from bot.cards.model import Button, Card, Choose, Form, Menu, Option, Place, Style, Tone, Write
from bot.cards.presses import Do, Press
from bot.cards.text import dots, esc, signed, small
from engine.play.conflicts.refereeing import Dossier, Refereed, Screen
from engine.rules.conflict import ADJUST_RANGE, PENALTY_RANGE
from engine.rules.sheet import CORE_VALUE_RANGE

_INFRASTRUCTURE = ("None", "I: a ship or city", "II: a nation", "III: a civilization")


def _facts(dossier: Dossier, most: int) -> list[str]:
    part, modifiers = dossier.part, dossier.modifiers
    picks = (part.approach.core_value, part.approach.profession, part.approach.capability)
    gear = modifiers.gear
    applied = dots(
        f"{signed(modifiers.adjust)} adjustment" if modifiers.adjust else "",
        f"−{modifiers.penalty} Complication" if modifiers.penalty else "",
        "Competitive Advantage" if modifiers.competitive_advantage or part.approach.competitive_advantage else "",
        "subtle −1" if modifiers.subtle else "",
        f"resists an appeal to {modifiers.appeal}" if modifiers.appeal else "",
        f"gear {gear.offensive} and {gear.defensive}" if gear else "",
        f"Infrastructure {'I' * modifiers.infrastructure}" if modifiers.infrastructure else "",
    )
    return text.lines(
        dots(
            conflict_text.name(part.fighter, most, part.name),
            stakes.total_range(part.view, part.fighter),
            "*hidden*" if dossier.hidden else "",
        ),
        small(*(f"{esc(pick.name or '', most)} {pick.score}".strip() for pick in picks if pick)),
        applied,
        (text.effect(one, most, whose=False) for one in dossier.effects),
        (f"🛡️ Immune to {esc(hazard, most)}" for hazard in dossier.immunities),
    )


def screen(found: Screen) -> Card:
    view, share = found.view, (text.ROOM - 100) // len(found.dossiers)
    lines = [line for one in found.dossiers for line in text.fit(_facts(one, min(120, share // 8)), share)]
    everyone = [Option(one.part.fighter.id, one.part.name) for one in found.dossiers]
    parallel = Button(
        "Not parallel" if view.parallel else "Highly parallel",
        Press(Do.PARALLEL, view.id, detail="no" if view.parallel else "yes"),
    )
    controls: list[Menu | list[Button]] = [
        Menu("Modifiers for…", Press(Do.MODIFY, view.id), everyone),
        Menu("Gear, size and role of…", Press(Do.EQUIP, view.id), everyone),
        Menu("Act for, reveal or remove…", Press(Do.ACT_FOR, view.id), everyone),
        [Button("Add", Press(Do.ADD, view.id)), Button("Clashing goals", Press(Do.CLASH, view.id)), parallel],
    ]
    return Card(["### 🎩 Behind the screen", *lines], Tone.CONFLICT, controls, private=True, place=Place.HERE)


def refereed(result: Refereed) -> list[Card]:
    return [screen(result.screen), conflict.card(result.updated.view, Place.HOME)]


def act_for(dossier: Dossier) -> Card:
    def button(label: str, do: Do, style: Style = Style.PLAIN) -> Button:
        return Button(label, Press(do, dossier.part.view.id, dossier.part.fighter.id), style)

    theirs = [
        button("Approach", Do.APPROACH),
        button("Goal", Do.GOAL),
        button("Escalate", Do.ESCALATE),
        button("Declare", Do.DECLARE),
    ]
    reveal = [button("Reveal", Do.REVEAL)] if dossier.hidden else []
    gms = [
        button("Reopen approach", Do.REOPEN),
        *reveal,
        button("Remove", Do.REMOVE, Style.DANGER),
        button("Back", Do.SCREEN),
    ]
    return Card(_facts(dossier, 300), Tone.CONFLICT, [theirs, gms], private=True, place=Place.HERE)


def modify(dossier: Dossier) -> Form:
    part, modifiers = dossier.part, dossier.modifiers
    values = part.sheet.core_values if part.sheet else ()
    appeals = [
        Option(
            str(n), f"+{n} to opponents" if n else "None", ", ".join(one.name for one in values if n and one.score == n)
        )
        for n in CORE_VALUE_RANGE
    ]
    switches = {"subtle": modifiers.subtle, "competitive_advantage": modifiers.competitive_advantage}
    extras = [
        Option("subtle", "Subtle conflict: −1 Capability"),
        Option("competitive_advantage", "Competitive Advantage: +1", "One on the sheet applies by itself."),
    ]
    return Form(
        f"Modifiers: {part.name}",
        Press(Do.MODIFY, part.view.id, part.fighter.id),
        [
            "\n".join(text.fit(_facts(dossier, 200), 3_000)),
            Choose(
                "adjust",
                "Adjustment",
                [Option(str(n), signed(n) if n else "None") for n in ADJUST_RANGE],
                [str(modifiers.adjust)],
            ),
            Choose(
                "penalty",
                "Penalty for Complications",
                [Option(str(n), f"−{n}" if n else "None") for n in PENALTY_RANGE],
                [str(modifiers.penalty)],
            ),
            Choose(
                "appeal",
                "Appeal to their Core Value",
                appeals,
                [str(modifiers.appeal)],
                "If they resist an appeal that fits one of their own.",
            ),
            Choose("extras", "Also", extras, [key for key, on in switches.items() if on], required=False, several=True),
        ],
    )


def equip(dossier: Dossier) -> Form:
    part, modifiers = dossier.part, dossier.modifiers
    gear = f"{modifiers.gear.offensive} {modifiers.gear.defensive}" if modifiers.gear else ""
    roles = [Option("participant", "Takes part"), Option("helper", "Only helps", "Counts for Teamwork, in no pairing")]
    return Form(
        f"Gear and size: {part.name}",
        Press(Do.EQUIP, part.view.id, part.fighter.id),
        [
            Write(
                "gear",
                "Gear",
                40,
                gear,
                "Offensive and defensive scores in place of the Capability, as in 5 2.",
                required=False,
            ),
            Write("headcount", "Headcount", 13, str(modifiers.headcount), required=False),
            Choose(
                "infrastructure",
                "Infrastructure",
                [Option(str(n), label) for n, label in enumerate(_INFRASTRUCTURE)],
                [str(modifiers.infrastructure)],
            ),
            Choose("role", "Role", roles, ["helper" if part.fighter.helper else "participant"]),
        ],
    )


def clash(found: Screen) -> Form:
    fighters = [one for one in found.view.fighters if one.goal] or list(found.view.fighters)
    goals = [Option(one.id, str(one.who), str(one.goal or "")) for one in fighters]
    chosen = [one.id for one in fighters if one.seat_id]
    return Form(
        "Clashing goals",
        Press(Do.CLASH, found.view.id),
        [Choose("goals", "Whose goals clash", goals, chosen, "They drop them and pick new ones.", several=True)],
    )
