"""The card of an instant death cutscene."""

from bot.cogs.cutscenes.events import cutscene_buttons, immune_line
from bot.cogs.shared import receipts
from bot.cogs.shared.live import draw
from bot.ui import RULE, Card, Tone, esc, text
from engine.play.cutscenes.perils import Cutscene, Opened
from engine.records.base import Who
from engine.records.rows import Fate, Peril
from engine.records.subjects import Shown, Subject

_FATES = {Fate.IN_PERIL: "⏳ {} is in peril", Fate.SAVED: "✅ {} is safe", Fate.ACCEPTED: "💀 {} accepts their fate"}


def _part(cutscene: Cutscene, who: Who, peril: Peril) -> str:
    fate = _FATES[peril.fate]
    if peril.fate is Fate.IN_PERIL and peril.character_id in cutscene.retired:
        fate = "🪪 {} has retired"
    elif peril.fate is Fate.IN_PERIL and cutscene.over:
        fate = "⌛ The session ended before {} answered"
    return fate.format(f"**{esc(who)}**")


@draw.register
def _card(cutscene: Cutscene) -> Card:
    first = cutscene.parts[0][1]
    in_peril = [peril for _, peril in cutscene.parts if peril.fate is Fate.IN_PERIL]
    running = not cutscene.over and any(peril.character_id not in cutscene.retired for peril in in_peril)
    terms = [
        f"**Save:** a {first.level.title()} Effect, {text.count(first.level.price, 'Twist')}",
        "**Fate:** a Critical Complication",
    ]
    heading = ["### 💀 Instant death cutscene", text.quote(first.hazard), *(terms if running else []), RULE]
    immune = text.lines(immune_line(cutscene.receipt.event))
    parts = text.fit([_part(cutscene, *part) for part in cutscene.parts], text.ROOM - text.size(heading + immune))
    undo = receipts.undo_button(cutscene.receipt) if len(in_peril) == len(cutscene.parts) else []
    buttons = [*cutscene_buttons(first.cutscene_id), *undo] if running else []
    return Card([*heading, *parts, *immune], Tone.CONFLICT, [buttons], shows=Subject(Shown.CUTSCENE, first.cutscene_id))


def opened(result: Opened) -> list[Card]:
    return [_card(result.cutscene)]


def settled(cutscene: Cutscene) -> Card:
    return receipts.card(cutscene.receipt)
