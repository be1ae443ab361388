"""`/twists` and **Me**: what waits for one person, and what they hold."""

from bot.cogs.board import BoardAction
from bot.cogs.board.cards import BETWEEN_SESSIONS, ICONS, bonus_reserve, spending
from bot.cogs.characters import ways_in
from bot.cogs.conflicts import ConflictAction
from bot.cogs.cutscenes import CutsceneAction
from bot.cogs.effects import EffectAction
from bot.cogs.plots.events import proposal_buttons
from bot.cogs.shared import call_up_button, display
from bot.cogs.shared.live import link
from bot.cogs.twists.events import offer_buttons
from bot.ui import RULE, Button, Card, CustomId, Item, Style, Tone, dots, esc, small, text
from engine.play.board.views import Me
from engine.play.shared.waits import Need, Wait
from engine.play.twists.hands import Hand

# Each takes up to four of a message's 40 components.
_MOST_WAITS = 5


def _item(wait: Wait, guild_id: int) -> Item:
    who, about, ref = esc(wait.who, 60), text.names(wait.about[:4], 60), wait.subject.ref
    match wait.need:
        case Need.APPROACH:
            line = f"{who} needs an approach against {about}"
            buttons = [Button("Approach", CustomId(ConflictAction.APPROACH, ref, wait.part), Style.MAIN)]
        case Need.RESOLVE:
            line = f"The stakes are ready: {f'{who} against {about}' if wait.who else about}"
            # A player's press agrees to stakes, which they must have seen.
            resolve = Button("Resolve", CustomId(ConflictAction.RESOLVE, ref), Style.MAIN)
            buttons = [resolve if wait.who is None else call_up_button(wait.subject, "See them")]
        case Need.GOAL:
            line = f"{who} needs a new goal against {about}"
            buttons = [Button("Goal", CustomId(ConflictAction.GOAL, ref, wait.part), Style.MAIN)]
        case Need.READY:
            line, buttons = f"Is {who} ready against {about}?", [call_up_button(wait.subject, "See the stakes")]
        case Need.ANSWER:
            pays = small(display.payout(wait.offer.payout, wait.offer.core_value)) if wait.offer else ""
            line, buttons = f"Bad Luck for {who}: {about}\n{pays}", offer_buttons(ref)
        case Need.SAVE:
            line = f"{who} is in peril: {about}"
            buttons = [
                Button("Save", CustomId(CutsceneAction.SAVE, ref, wait.part), Style.MAIN),
                Button("Accept fate", CustomId(CutsceneAction.FATE, ref, wait.part), Style.DANGER),
            ]
    first, *rest = line.split("\n")
    return Item(
        "\n".join([dots(f"{ICONS[wait.need]} {first}", link("card", guild_id, wait.card) if wait.card else ""), *rest]),
        *buttons,
    )


def _holding(me: Me, hand: Hand) -> list[str]:
    character = hand.character
    reserve = display.reserve(hand.reserve, character.sheet.most_reserve)
    resources = dots(reserve, bonus_reserve(hand), "free Effect ready" if hand.free_effect else "free Effect used")
    purse = (
        [BETWEEN_SESSIONS] if hand.twists is None else [display.pips(hand.twists, hand.bound, hand.bound_to), resources]
    )
    effects = [
        dots(
            display.effect(view.note, 200, whose=view.effect.character_id != character.id),
            f"via {esc(view.effect.through, 60)}" * bool(view.effect.conflict_id and view.effect.through),
            "🍳 willing" * view.effect.willing,
        )
        for view in me.effects
    ]
    immunities = [f"🛡️ Immune to {esc(hazard, 200)}" for hazard in hand.immunities[:5]]
    older = small("**Effects** has the older ones.") if me.more_effects else ""
    return text.lines(f"### {esc(character.name)}", purse, immunities, effects, older)


def card(me: Me, asked_for: str = "") -> Card:
    """`asked_for` is the character that was named, if one was."""
    lines: list[str] = []
    if me.waits or me.proposals:
        more = len(me.waits) + len(me.proposals) - _MOST_WAITS
        items = [_item(wait, me.guild_id) for wait in me.waits[:_MOST_WAITS]]
        items += [
            Item(f"🧩 A Plot is proposed: {esc(plot.name, 100)}", *proposal_buttons(plot.id))
            for plot in me.proposals[: _MOST_WAITS - len(items)]
        ]
        lines = text.lines("### ⏳ Waiting for you", items, small(f"…and {more} more after these") if more > 0 else "")
    buttons = [Button("More", CustomId(BoardAction.MORE))]
    if me.hand:
        own = me.hand.character.id
        lines += [*([RULE] if lines else []), *_holding(me, me.hand)]
        buttons = [
            Button("Sheet", CustomId(BoardAction.SHEET, own)),
            Button("Effects", CustomId(EffectAction.PAGE, own)),
            *buttons,
        ]
    elif not me.gm:
        lines = ["You have no character in this game yet. Get one here, or with `/character create`."]
        buttons[:0] = ways_in()
    controls = [spending(me.hand.character.id) if me.hand and me.hand.twists is not None else [], buttons]
    again = CustomId(BoardAction.ME, me.hand.character.id if me.hand and asked_for else "")
    return Card(lines or ["✓ Nothing is waiting for you."], Tone.SPEND, controls, private=True, again=again)
