"""What a GM has chosen on the Downtime page. It is stored as a draft, and nothing changes until they let time pass."""

import zlib
from dataclasses import dataclass, field
from enum import StrEnum

from engine.play.shared.table import Table
from engine.records.base import adapter
from engine.records.rows import Effect
from engine.rules.refusals import NotNow
from engine.store import drafts
from engine.store.effects import Outline

DOING = "let time pass"


class Fate(StrEnum):
    """What the passing time does to one Effect."""

    KEEP = "keep"
    STEP = "step"
    END = "end"


@dataclass(frozen=True)
class Result:
    """The action that carried a plan out, and what its public receipt doesn't say."""

    action_id: str
    secret_effects: int
    # How many Effects were spared because they had come or changed since the GM saw them.
    left_alone: int


@dataclass(frozen=True)
class Plan:
    """The page's buttons carry `id`, so that those of an earlier page do nothing."""

    id: str
    time: str
    # By id, the `version` of each Effect as the GM was shown it.
    seen: dict[str, str]
    fates: dict[str, Fate] = field(default_factory=dict)
    # The ids of the Projects to finish.
    finishing: frozenset[str] = frozenset()
    result: Result | None = None

    def has_seen(self, effect: Effect | Outline) -> bool:
        return self.seen.get(effect.id) == version(effect)

    def chosen_for(self, effect: Effect | Outline) -> Fate | None:
        """A choice lapses when its Effect changes."""
        return self.fates.get(effect.id) if self.has_seen(effect) else None


def version(effect: Effect | Outline) -> str:
    """A checksum of what a GM judges an Effect by."""
    return f"{zlib.crc32(f'{effect.level} {effect.description} {effect.details}'.encode()):08x}"


def _draft_id(table: Table) -> str:
    return f"downtime:{table.ledger.game_id}"


def save(table: Table, plan: Plan) -> None:
    """Each GM has one plan in each game."""
    text = adapter(Plan).dump_json(plan).decode()
    drafts.put(table.ledger.connection, table.caller.person.user_id, _draft_id(table), text, table.caller.at)


def load(table: Table, plan_id: str) -> Plan:
    table.require_gm(DOING)
    text = drafts.get(table.ledger.connection, table.caller.person.user_id, _draft_id(table), table.caller.at)
    plan = adapter(Plan).validate_json(text) if text else None
    if plan is None or plan.id != plan_id:
        raise NotNow("That page has expired, or you have opened a newer one. `/session downtime` opens another.")
    return plan
