"""The tables. Every key begins with the game, so no query can reach into another."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text
from sqlalchemy.sql.schema import SchemaItem

from engine.records import rows
from engine.records.actions import Move
from engine.records.base import Row, Who, Words
from engine.records.conflicts import Conflict, ConflictState, Participant
from engine.records.events import Undo
from engine.rules import MOST_TWISTS, Kind, Level, Payout, Sheet, ThemeComplications
from engine.store.columns import Json, Key, Moment, one_of

# Alembic's batch mode on SQLite drops constraints that have no name.
metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)
TABLES: dict[type[Row], Table] = {}


def _required(**types: Any) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name, kind in types.items()]


def _defaulted(default: str, **types: Any) -> list[Column[Any]]:
    """Required, and added after there were rows."""
    return [Column(name, kind, nullable=False, server_default=sa.text(default)) for name, kind in types.items()]


def _optional(**types: Any) -> list[Column[Any]]:
    return [Column(name, kind) for name, kind in types.items()]


def _of_game() -> list[SchemaItem]:
    return [*_required(game_id=Key), sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], ondelete="CASCADE")]


def _refers(column: str, target: str) -> sa.ForeignKeyConstraint:
    """No cascade: the log must see every row that goes, or undo couldn't bring it back."""
    return sa.ForeignKeyConstraint(["game_id", column], [f"{target.split('.')[0]}.game_id", target])


def _partial(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    return Index(name, *columns, unique=unique, sqlite_where=sa.text(where), postgresql_where=sa.text(where))


def _table(name: str, kind: type[Row], *items: SchemaItem) -> Table:
    TABLES[kind] = Table(name, metadata, *_of_game(), *items, sa.PrimaryKeyConstraint("game_id", *kind.KEY))
    return TABLES[kind]


installation = Table("installation", metadata, *_required(key=Key, value=Text), sa.PrimaryKeyConstraint("key"))

# `turn` counts the game's writes. `removed_at` is when the bot was found to have left the server.
# `seen_by` is the application that was in the server, and `checked_at` when its absence was last confirmed.
# `arriving_since` marks an import that is still being written. The live cards show every write up to `drawn_turn`,
# and `warned` says that a GM was told which permission they lack.
game = TABLES[rows.Game] = Table(
    "game",
    metadata,
    *_required(game_id=Key, guild_id=BigInteger, turn=Integer, name=Json(Words)),
    *_required(theme_complications=one_of(ThemeComplications)),
    *_optional(removed_at=Moment, arriving_since=Moment, seen_by=BigInteger, checked_at=Moment),
    *_defaulted("true", pings=Boolean),
    *_defaulted("0", drawn_turn=Integer),
    *_defaulted("false", warned=Boolean),
    _partial("ix_game_undrawn", "guild_id", where="turn > drawn_turn"),
    sa.PrimaryKeyConstraint("game_id"),
    Index("ix_game_guild", "guild_id"),
)
channel = TABLES[rows.Channel] = Table(
    "channel",
    metadata,
    *_of_game(),
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Index("ix_channel_game", "game_id"),
)
seat = _table(
    "seat",
    rows.Seat,
    *_required(id=Key, name=Text, turn=Integer, gm=Boolean),
    *_optional(user_id=BigInteger, active_id=Key),
    sa.UniqueConstraint("user_id", "game_id"),
)
character = _table(
    "character",
    rows.Character,
    *_required(id=Key, seat_id=Key, npc=Boolean, name=Text, name_key=Key, hidden=Boolean, retired=Boolean),
    *_required(sheet=Json(Sheet)),
    *_defaulted("false", offered=Boolean),
    *_optional(ready_made=Text),
    *_defaulted("'[]'", typed=Json(tuple[Words, ...])),
    _refers("seat_id", "seat.id"),
    sa.UniqueConstraint("game_id", "npc", "name_key"),
    Index("ix_character_seat", "game_id", "seat_id", "npc"),
)
session = _table(
    "session",
    rows.Session,
    *_required(number=Integer, started_at=Moment, scene=Integer),
    *_optional(title=Json(Words), ended_at=Moment),
    _partial("one_running_session", "game_id", where="ended_at IS NULL", unique=True),
)
scene = _table(
    "scene",
    rows.Scene,
    *_required(session=Integer, number=Integer),
    *_optional(title=Json(Words), channel_id=BigInteger),
    _refers("session", "session.number"),
)
presence = _table(
    "presence",
    rows.Presence,
    *_required(session=Integer, seat_id=Key, scene=Integer),
    _refers("session", "session.number"),
    _refers("seat_id", "seat.id"),
)
purse = _table(
    "purse",
    rows.Purse,
    *_required(session=Integer, seat_id=Key, twists=Integer),
    sa.CheckConstraint(f"twists BETWEEN 0 AND {MOST_TWISTS}", name="purse_holds_0_to_10"),
    *_defaulted("0", bound=Integer),
    *_optional(bound_to=Json(Words)),
    sa.CheckConstraint("bound BETWEEN 0 AND twists", name="bound_twists_are_in_the_purse"),
    _refers("session", "session.number"),
    _refers("seat_id", "seat.id"),
)
# The keys of the next two are rules: one free Effect a scene, one overrule Twist a session.
free_effect = _table(
    "free_effect",
    rows.FreeEffect,
    *_required(session=Integer, scene=Integer, seat_id=Key),
    _refers("session", "session.number"),
    _refers("seat_id", "seat.id"),
)
overrule_twist = _table(
    "overrule_twist",
    rows.OverruleTwist,
    *_required(session=Integer, seat_id=Key),
    _refers("session", "session.number"),
    _refers("seat_id", "seat.id"),
)
reserve = _table(
    "reserve",
    rows.Reserve,
    *_required(session=Integer, character_id=Key, spent=Integer),
    *_defaulted("0", bonus_spent=Integer),
    sa.CheckConstraint("spent >= 0", name="reserve_never_above_full"),
    _refers("character_id", "character.id"),
    Index("ix_reserve_character", "game_id", "character_id"),
)
conflict = _table(
    "conflict",
    Conflict,
    *_required(id=Key, turn=Integer, opened_by=Key, participants=Json(tuple[Participant, ...])),
    *_required(state=one_of(ConflictState), parallel=Boolean, clashed=Boolean),
    *_optional(narration=Json(Words), nudged_at=Moment),
    _refers("opened_by", "seat.id"),
    Index("ix_conflict_state", "game_id", "state", "turn"),
)
effect = _table(
    "effect",
    rows.Effect,
    *_required(id=Key, turn=Integer, kind=one_of(Kind), level=one_of(Level), origin=one_of(rows.Origin)),
    *_required(state=one_of(rows.EffectState), willing=Boolean, paid=Integer, plot_bonus=Boolean),
    *_optional(session=Integer, scene=Integer, character_id=Key, seat_id=Key, conflict_id=Key, counters_id=Key),
    *_optional(description=Json(Words), through=Json(Words), source=Json(Who), details=Json(Words)),
    _refers("character_id", "character.id"),
    _refers("seat_id", "seat.id"),
    *_defaulted("0", paid_bound=Integer),
    Index("ix_effect_state", "game_id", "state", "turn"),
    Index("ix_effect_character", "game_id", "character_id", "turn"),
)
immunity = _table(
    "immunity",
    rows.Immunity,
    *_required(id=Key, turn=Integer, session=Integer, character_id=Key, hazard=Json(Words), through=Json(Words)),
    _refers("character_id", "character.id"),
    Index("ix_immunity_session", "game_id", "session", "turn"),
)
offer = _table(
    "offer",
    rows.Offer,
    *_required(id=Key, turn=Integer, session=Integer, character_id=Key, description=Json(Words)),
    *_required(payout=Json(Payout), open=Boolean),
    *_optional(core_value=Json(Words)),
    _refers("character_id", "character.id"),
    Index("ix_offer_session", "game_id", "session"),
)
peril = _table(
    "peril",
    rows.Peril,
    *_required(cutscene_id=Key, character_id=Key, turn=Integer, session=Integer, hazard=Json(Words)),
    *_required(level=one_of(Level), fate=one_of(rows.Fate)),
    *_optional(how=Json(Words)),
    _refers("character_id", "character.id"),
    Index("ix_peril_session", "game_id", "session"),
)
plot = _table(
    "plot",
    rows.Plot,
    *_required(id=Key, turn=Integer, name=Json(Words), price=Integer, twists=Integer, state=one_of(rows.PlotState)),
    *_defaulted("false", hidden=Boolean),
    sa.CheckConstraint("twists BETWEEN 0 AND price", name="plot_holds_0_to_its_price"),
    Index("ix_plot_state", "game_id", "state", "turn"),
)
contribution = _table(
    "contribution",
    rows.Contribution,
    *_required(session=Integer, plot_id=Key, seat_id=Key, paid=Integer),
    *_optional(theme=Json(Words), core_value=Json(Words)),
    *_defaulted("0", paid_bound=Integer),
    Index("ix_contribution_plot", "game_id", "plot_id", "seat_id"),
    _refers("plot_id", "plot.id"),
    _refers("seat_id", "seat.id"),
)
# `changes` holds each row's before and after, and `marks` what was changed or relied on.
# `unsent_in` is the channel that is still owed a receipt.
action = Table(
    "action",
    metadata,
    *_of_game(),
    *_required(number=Integer, id=Key, at=Moment, seat_id=Key, as_gm=Boolean, secret=Boolean, undo=one_of(Undo)),
    *_required(kind=Text, event=Text, moves=Json(tuple[Move, ...])),
    *_defaulted("false", private=Boolean),
    *_optional(session=Integer, scene=Integer, for_seat_id=Key, undoes=Key),
    *_optional(interaction_id=BigInteger, unsent_in=BigInteger, marks=Text, changes=Text),
    sa.PrimaryKeyConstraint("game_id", "number"),
    sa.UniqueConstraint("game_id", "id"),
    sa.UniqueConstraint("interaction_id", "game_id"),
    _refers("seat_id", "seat.id"),
    Index("ix_action_session", "game_id", "session", "number"),
    _partial("undone_once", "game_id", "undoes", where="undoes IS NOT NULL", unique=True),
    _partial("ix_action_unsent", "unsent_in", where="unsent_in IS NOT NULL"),
)
# The log's index: see `terms`.
term = Table(
    "term",
    metadata,
    *_of_game(),
    *_required(term=Key, number=Integer, words=Text),
    sa.PrimaryKeyConstraint("game_id", "term", "number"),
    sqlite_with_rowid=False,
)
# A private thread that has been told that the game's log is shared.
warned_thread = Table(
    "warned_thread", metadata, *_of_game(), *_required(id=BigInteger), sa.PrimaryKeyConstraint("game_id", "id")
)

# A public message, and the thing that it shows. `watch` is another row whose change shows on it, and `turn` the game's
# when it was posted. `pinned` is empty where the bot may not pin. `missed`: it couldn't be reached for a change.
card = Table(
    "card",
    metadata,
    *_of_game(),
    *_required(message_id=BigInteger, channel_id=BigInteger, kind=Text, ref=Key, watch=Key, turn=Integer),
    *_required(missed=Boolean),
    *_optional(pinned=Boolean),
    sa.PrimaryKeyConstraint("game_id", "message_id"),
    Index("ix_card_ref", "game_id", "ref"),
    _partial("ix_card_watch", "game_id", "watch", where="watch <> ''"),
    _partial("ix_card_standing", "game_id", where="kind <> 'receipt' OR missed"),
)
# What someone has typed and not finished. It belongs to no game, since they may have no seat yet.
draft = Table(
    "draft",
    metadata,
    *_required(user_id=BigInteger, id=Key, text=Text, expires_at=Moment),
    sa.PrimaryKeyConstraint("user_id", "id"),
    Index("ix_draft_expiry", "expires_at"),
)
# An erasure that has been asked for and isn't finished.
erasure = Table(
    "erasure", metadata, *_of_game(), *_required(seat_id=Key), sa.PrimaryKeyConstraint("game_id", "seat_id")
)
