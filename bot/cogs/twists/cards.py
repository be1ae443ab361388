"""An offer of Bad Luck, and the way on from a spend that the rules refuse."""

from dataclasses import replace

from bot.cogs.shared import receipts
from bot.runtime.errors import cause, explain
from bot.ui import Card, CustomId, note
from engine.play.complications import Offered
from engine.rules.refusals import CannotAfford, DirectHit, NoReserve, Refusal

_ADVICE: dict[type[Refusal], str] = {
    CannotAfford: "`/take-complication` earns more.",
    NoReserve: "`/gm reserve` does that.",
    DirectHit: "Leave `target` empty for that.",
}


def offer(offered: Offered) -> list[Card]:
    card = replace(receipts.card(offered.receipt), pings=[offered.user_id] if offered.user_id else [])
    return [card, note(*receipts.immunity_warnings(offered.warnings))] if offered.warnings else [card]


@explain.register(CannotAfford | NoReserve | DirectHit)
def _with_advice(refusal: Refusal, custom_id: CustomId | None) -> list[Card]:
    return [cause(refusal, _ADVICE[type(refusal)])]
