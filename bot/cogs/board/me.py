"""`/twists` and **Me**: what one person has missed, what they hold, and what waits for them."""

from bot.cogs.board import BoardAction, needs
from bot.cogs.board.cards import BETWEEN_SESSIONS, resources, spending
from bot.cogs.characters import keep_building, ways_in
from bot.cogs.conflicts import story
from bot.cogs.effects import EffectAction
from bot.cogs.shared import display
from bot.cogs.shared.event_text import event_text
from bot.cogs.shared.live import link
from bot.ui import RULE, Button, Card, CustomId, Item, Tone, esc, small, text
from engine.play.board import Me
from engine.play.shared.open_effects import EffectView
from engine.play.shared.waits import Wait
from engine.play.twists.hands import Hand
from engine.records.events import ConflictResolved, Event

# Each takes up to four of a message's 40 components, and together they have to fit a phone's screen.
_MOST_WAITS = 4
_WILLING = "🍳 Your own Twists can't soften it"


def _terms(wait: Wait, hand: Hand | None) -> list[str]:
    """What answering costs or pays."""
    if offer := wait.offer:
        twists = hand.twists if hand and hand.character.id == offer.character_id else None
        return [display.offered(offer.payout, offer.core_value), display.cap_warning(twists, offer.payout.amount)]
    if peril := wait.peril:
        return [f"It takes a {peril.level.title()} Effect ({text.count(peril.level.price, 'Twist')})."]
    return []


def _item(wait: Wait, me: Me) -> Item:
    # Words that someone must answer are shown whole.
    about = esc(wait.about[0]) if len(wait.about) == 1 else text.names(wait.about, 40, first=3)
    asked = needs.sentence(wait, esc(wait.who, 60), about)
    wording = needs.NEEDS[wait.need]
    card = link("Open", me.guild_id, wait.card) if wait.card else ""
    line = f"{wording.icon} {asked[0].upper()}{asked[1:]} {card}".rstrip()
    return Item("\n".join(text.lines(line, map(small, _terms(wait, me.hand)))), *wording.buttons(wait))


def _waiting(me: Me) -> list[str]:
    items = [_item(wait, me) for wait in me.waits[:_MOST_WAITS]]
    shown = text.fit(items, text.ROOM - 1_500, total=len(me.waits))
    return ["### ⏳ Waiting for you", *shown] if shown else []


def _missed(me: Me) -> list[str]:
    if not (me.missed and me.missed.latest):
        return []
    lines = ["### Since you last acted"]
    if others := me.missed.total - len(me.missed.latest):
        lines.append(small(f"`/log` has {others:,} more."))
    for receipt, card in me.missed.latest:
        wording = event_text(receipt.event, receipt)
        line = f"{wording.icon} {wording.in_brief} {link('Open', me.guild_id, card) if card else ''}".rstrip()
        asked_again = "Your stakes changed: be **Ready** again" if receipt.action.id in me.missed.took_ready else ""
        lines.append("\n".join(text.lines(line, small(_how_it_ended(receipt.event)), small(asked_again))))
    return text.fit(lines, 1_200)


def _how_it_ended(event: Event) -> str:
    """A resolved conflict's headline is only its title."""
    if not isinstance(event, ConflictResolved):
        return ""
    told = story.tell(event, 20)
    return next(iter(told.outcome), told.verdict or "Resolved")


def _effect(view: EffectView, hand: Hand) -> str:
    line = display.effect(view.note, 120, whose=view.effect.character_id != hand.character.id)
    through = view.effect.through if view.effect.conflict_id else None
    asides = filter(None, (f"via {esc(through, 60)}" if through else "", _WILLING * view.effect.willing))
    return "\n".join(text.lines(line, small(", ".join(asides))))


def _holding(me: Me, hand: Hand) -> list[str]:
    purse = [BETWEEN_SESSIONS] if hand.twists is None else [display.pips(hand.twists), *resources(hand)]
    immunities = [f"🛡️ Immune to {esc(hazard, 120)}" for hazard in hand.immunities]
    effects = [_effect(view, hand) for view in me.effects]
    return text.lines(
        f"### {esc(hand.character.name)}",
        small("Away: left out of `party`, and not pinged.") if me.seat and me.seat.away else "",
        purse,
        text.fit(immunities, 800),
        text.fit(effects, total=len(effects) + me.more_effects),
    )


def _button_rows(me: Me) -> list[list[Button]]:
    """Each row fits a phone's width, the last with its ↻."""
    more = Button("More", CustomId(BoardAction.MORE))
    if not (me.hand or me.gm):
        # A draft has its own button, which does what one of these does.
        return [[*(way for way in ways_in() if not me.has_draft or way.custom_id != keep_building().custom_id), more]]
    last = [more]
    if me.seat:
        last.insert(0, Button("Back" if me.seat.away else "Away", away_id(me.seat.id, away=not me.seat.away)))
    if not me.hand:
        return [last]
    own = me.hand.character.id
    pages = [Button("Sheet", CustomId(BoardAction.SHEET, own)), Button("Effects", CustomId(EffectAction.PAGE, own))]
    if me.hand.twists is None:
        return [pages, last]
    theme, complication, immunity = spending(own)
    return [[theme, complication], [immunity, *pages], last]


def away_id(seat_id: str, *, away: bool) -> CustomId:
    return CustomId(BoardAction.AWAY, who=f"{'away' if away else 'back'}.{seat_id}")


def card(me: Me, asked_for: str = "") -> Card:
    """`asked_for` is the character that was named, if one was."""
    # A phone shows the end of a tall message, so what waits comes last.
    missed, waiting = _missed(me), _waiting(me)
    holding = []
    if me.hand:
        holding = text.fit(_holding(me, me.hand), text.ROOM - text.size([*missed, *waiting]) - 20)
    elif not me.gm:
        holding = ["You have no character in this game yet. Get one here, or with `/character create`."]
    if me.has_draft:
        holding.append(Item("🛠️ You have a half-built character.", keep_building()))
    lines = [line for part in (missed, holding, waiting) if part for line in (RULE, *part)][1:]
    controls = _button_rows(me)
    again = CustomId(BoardAction.ME, me.hand.character.id if me.hand and asked_for else "")
    return Card(lines or ["✓ Nothing is waiting for you."], Tone.SPEND, controls, private=True, again=again)
